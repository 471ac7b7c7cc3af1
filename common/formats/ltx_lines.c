#include "formats/ltx_lines.h"

#include "compress/crc32.h"

const xr_ltx_list xr_ltx_lists[] = {
    {"objects", "object_", "objects_count"},
    {"objects", "_ingroup_", "ingroup_count"},
    {"attached", "_attached_", "attached_count"},
};

static xr_text take(xr_text *rest, size_t size)
{
    *rest = (xr_text){rest->data + size, rest->size - size};
    return (xr_text){rest->data - size, size};
}

static bool is_space(char c)
{
    return xr_is_blank(c) || c == '\r' || c == '\n';
}

static bool at_comment(xr_text text, size_t at)
{
    return text.data[at] == ';' ||
           (text.data[at] == '/' && at + 1 < text.size && text.data[at + 1] == '/');
}

/* It ends after a line end, so that the next line keeps its indentation. */
xr_text xr_ltx_gap(xr_text *rest)
{
    size_t end = rest->size - xr_skip_bom(*rest).size;
    bool in_comment = false;
    for (size_t at = end; at < rest->size; at++) {
        in_comment = (in_comment || at_comment(*rest, at)) && rest->data[at] != '\n';
        if (!in_comment && !is_space(rest->data[at]))
            return take(rest, end);
        if (rest->data[at] == '\n')
            end = at + 1;
    }
    return take(rest, rest->size);
}

/* Up to a comment or line end. Quotes hide both: a spawn's custom data has many lines. */
static size_t content_size(xr_text text)
{
    size_t at = 0;
    for (; at < text.size && text.data[at] != '\n' && !at_comment(text, at); at++) {
        const char *const closing =
            text.data[at] == '"' ? memchr(text.data + at + 1, '"', text.size - at - 1) : NULL;
        at = closing ? (size_t)(closing - text.data) : at;
    }
    while (at > 0 && is_space(text.data[at - 1]))
        at--;
    return at;
}

xr_ltx_line xr_ltx_next(xr_text *rest)
{
    const char *const start = rest->data;
    xr_text content = xr_trim(take(rest, xr_max(content_size(*rest), 1)));
    xr_ltx_gap(rest);
    xr_ltx_line line = {.whole = xr_between(start, rest->data),
                        .is_header = content.size > 0 && content.data[0] == '['};
    take(&content, line.is_header);
    line.name = xr_trim(xr_next_piece(&content, line.is_header ? ']' : '='));
    line.value = content.data && !line.is_header ? xr_trim(content) : xr_text_of("");
    return line;
}

void xr_ltx_put(xr_buffer *out, const xr_ltx_line *line, const char *newline, bool is_last)
{
    xr_putf(out, line->is_header ? "[%.*s]" : "        %-32.*s =", (int)line->name.size,
            line->name.data);
    xr_putf(out, "%s%.*s%s", line->value.size ? " " : "", (int)line->value.size, line->value.data,
            newline);
    if (is_last)
        xr_putf(out, " %s", newline);
}

bool xr_ltx_is_plain(const xr_ltx_line *line)
{
    xr_buffer text = {0};
    xr_ltx_put(&text, line, "\n\"", false); /* an odd quote would swallow this one */
    xr_text rest = xr_text_of(xr_buffer_string(&text));
    bool plain = rest.size > 0 && xr_ltx_gap(&rest).size == 0;
    if (plain) {
        const xr_ltx_line again = xr_ltx_next(&rest);
        plain = rest.size == 1 && again.is_header == line->is_header &&
                again.name.size == line->name.size && again.value.size == line->value.size;
    }
    xr_buffer_free(&text);
    return plain;
}

uint32_t xr_ltx_check(const xr_buffer *text)
{
    return xr_crc32(0, xr_contents(text));
}
