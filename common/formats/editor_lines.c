#include "formats/editor_lines.h"

#include "compress/crc32.h"
#include "config/line.h"

const xr_editor_list xr_editor_lists[] = {
    {"objects", "object_", "objects_count"},
    {"objects", "_ingroup_", "ingroup_count"},
    {"attached", "_attached_", "attached_count"},
};

/* It ends after a line end, so that the next line keeps its indentation. */
xr_text xr_editor_gap(xr_text *rest)
{
    const char *const start = rest->data;
    xr_ltx_text text = {&xr_editor_dialect, xr_skip_bom(*rest), 0};
    *rest = text.rest;
    for (xr_ltx_line line; xr_next_ltx_line(&text, &line) && line.kind == XR_LTX_BLANK;)
        *rest = text.rest;
    return start ? xr_between(start, rest->data) : xr_text_of("");
}

xr_editor_line xr_next_editor_line(xr_text *rest)
{
    xr_ltx_text text = {&xr_editor_dialect, *rest, 0};
    xr_ltx_line line = {.whole = *rest, .name = *rest};
    xr_next_ltx_line(&text, &line);
    *rest = text.rest;
    xr_editor_gap(rest);
    return (xr_editor_line){
        xr_between(line.whole.data, rest->data), line.kind == XR_LTX_HEADER, xr_trim(line.name),
        line.kind == XR_LTX_KEY && line.value.data ? line.value : xr_text_of("")};
}

void xr_put_editor_line(xr_buffer *out, const xr_editor_line *line, const char *newline,
                        bool is_last)
{
    static const char after_key[] = "                                 =";
    enum { KEY_WIDTH = sizeof after_key - sizeof " =" };
    xr_puts(out, line->is_header ? "[" : "        ");
    xr_put(out, line->name.data, line->name.size);
    xr_puts(out, line->is_header ? "]" : after_key + xr_min(line->name.size, KEY_WIDTH));
    xr_puts(out, line->value.size ? " " : "");
    xr_put(out, line->value.data, line->value.size);
    xr_puts(out, newline);
    if (is_last)
        xr_putf(out, " %s", newline);
}

bool xr_is_plain_editor_line(const xr_editor_line *line)
{
    xr_buffer text = {0};
    xr_put_editor_line(&text, line, "\n\"", false); /* an odd quote would swallow this one */
    xr_text rest = xr_text_of(xr_buffer_string(&text));
    bool plain = rest.size > 0 && xr_editor_gap(&rest).size == 0;
    if (plain) {
        const xr_editor_line again = xr_next_editor_line(&rest);
        plain = rest.size == 1 && again.is_header == line->is_header &&
                again.name.size == line->name.size && again.value.size == line->value.size;
    }
    xr_buffer_free(&text);
    return plain;
}

uint32_t xr_text_checksum(const xr_buffer *text)
{
    return xr_crc32(0, xr_contents(text));
}
