/* The lines of LTX text. */
#include "formats/ltx.h"

#include "compress/crc32.h"
#include "record/io.h"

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

bool xr_is_ltx(xr_bytes bytes)
{
    xr_text text = {(const char *)bytes.data, bytes.size};
    if (bytes.size == 0 || memchr(bytes.data, '\0', bytes.size))
        return false;
    xr_ltx_gap(&text);
    return text.size > 0 && xr_ltx_next(&text).is_header;
}

bool xr_ltx_has(xr_bytes bytes, const char *header)
{
    xr_text rest = {xr_is_ltx(bytes) ? (const char *)bytes.data : NULL, bytes.size};
    while (rest.data) {
        xr_text line = xr_next_piece(&rest, '[');
        line = (xr_text){line.data, xr_min(line.size, strlen(header) - 1)};
        if (xr_is_any_case(line, header + 1))
            return true;
    }
    return false;
}

/* Only a byte order mark tells, and it matters only if there is more than ASCII. */
static bool is_utf8(xr_bytes text)
{
    size_t at = 3;
    while (at < text.size && text.data[at] < 0x80)
        at++;
    return at < text.size && memcmp(text.data, "\xef\xbb\xbf", 3) == 0;
}

void xr_ltx(xr_io *io)
{
    const xr_bytes text = xr_ahead(io);
    const uint8_t *const end = memchr(text.data, '\n', text.size);
    const bool bare =
        xr_choice(io, "newline", "crlf,lf", end && (end == text.data || end[-1] != '\r'));
    if (!end && memchr(text.data, '\r', text.size))
        xr_reject(io, "its lines end in CR alone; save it with CRLF or LF");
    if (is_utf8(text))
        xr_problem(io, "it is saved as UTF-8, and the editor reads Windows-1251; convert it with "
                       "iconv -f utf-8 -t cp1251, without the byte order mark");
    if (io->decoding)
        xr_decode_ltx(io, bare ? "\n" : "\r\n");
    else
        xr_encode_ltx(io, bare ? "\n" : "\r\n");
}
