/* Describes the blanks around the keys of a config, so that few records need hold them. */
#include "formats/ltx.h"

#include "compress/crc32.h"

enum { TAB_STOP = 4 };

const xr_ltx_spacing xr_usual_spacing = {{"", 0}, {" = ", 3}, 0};

static size_t column_after(size_t column, xr_text text)
{
    for (size_t i = 0; i < text.size; i++)
        column += text.data[i] == '\t' ? TAB_STOP - column % TAB_STOP : 1;
    return column;
}

/* Returns the separator from the character that is repeated: its first TAB before the `=`, or else
 * its first character. */
static xr_text from_padding(xr_text separator)
{
    size_t at = 0;
    while (at < separator.size && separator.data[at] == ' ')
        at++;
    return at < separator.size && separator.data[at] == '\t'
               ? xr_between(separator.data + at, xr_end_of(separator))
               : separator;
}

void xr_put_spaced_key(xr_buffer *out, const xr_ltx_spacing *spacing, xr_text key)
{
    const xr_text rest = from_padding(spacing->separator), pad = {rest.data, xr_min(rest.size, 1)};
    const xr_text parts[] = {spacing->indent, key, xr_between(spacing->separator.data, rest.data)};
    size_t column = 0;
    for (size_t i = 0; i < XR_COUNT(parts); i++) {
        xr_put(out, parts[i].data, parts[i].size);
        column = column_after(column, parts[i]);
    }
    while (pad.size > 0 && (column = column_after(column, pad)) < spacing->column)
        xr_put(out, pad.data, 1);
    xr_put(out, rest.data, rest.size);
}

/* A blank after the `=` of an empty value stays before a value that is set later. */
const char *xr_end_of_key(const xr_ltx_line *line)
{
    const char *const end = xr_end_of(line->statement);
    return end + (line->value.data && line->value.size == 0 && end < xr_end_of(line->whole) &&
                  xr_is_blank(*end));
}

xr_ltx_spacing xr_spacing_of(xr_arena *arena, const xr_ltx_line *line)
{
    const xr_text separator = xr_between(xr_end_of(line->name),
                                         line->value.size ? line->value.data : xr_end_of_key(line));
    const xr_text rest = from_padding(separator);
    size_t run = 0;
    while (run < rest.size && xr_is_blank(rest.data[run]) && rest.data[run] == rest.data[0])
        run++;
    xr_ltx_spacing spacing = {xr_between(line->whole.data, line->name.data), separator, 0};
    if (run > 1 || (run == 1 && rest.data[0] == '\t')) {
        spacing.column = column_after(0, xr_between(line->whole.data, rest.data + run));
        /* One blank of the run stands for all of it. */
        char *const shorter = xr_copy(arena, separator.data, separator.size - run + 1);
        memcpy(shorter + (rest.data - separator.data), rest.data + run - 1, rest.size - run + 1);
        spacing.separator = (xr_text){shorter, separator.size - run + 1};
    }
    return spacing;
}

bool xr_is_irregular(xr_text value, size_t line_size)
{
    return line_size >= XR_LINE_BUFFER ||
           (value.size > 0 && (xr_has_odd_quotes(value) || memchr(value.data, '\n', value.size) ||
                               memchr(value.data, '\r', value.size)));
}

/* Only a key's name counts, so that a comment stays with a renamed section or included file. */
uint32_t xr_remark_number(const xr_ltx_line *line)
{
    const xr_bytes name = {(const uint8_t *)line->name.data, line->name.size};
    return line->kind == XR_LTX_KEY ? 10 + xr_crc32(0, name) % 9990 : line->kind;
}
