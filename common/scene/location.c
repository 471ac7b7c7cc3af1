/* This builds error messages that show the line and column of a mistake. */
#include "scene/text.h"

/* A message shows at most AROUND characters on each side of the mistake. */
enum { AROUND = 50, LONGEST_NAME = 300 };

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

static size_t character_size(const char *at, const char *end)
{
    return xr_max(xr_utf8_length(xr_between(at, end)), 1);
}

void xr_scene_advance_location(xr_scene_location *place, xr_text passed)
{
    const char *const end = passed.data + passed.size;
    for (const char *at = passed.data; at < end; at += *at & 0x80 ? character_size(at, end) : 1) {
        if (ends_line(*at)) {
            place->line += at == passed.data || *at != '\n' || at[-1] != '\r';
            place->column = 0;
        } else {
            place->column += place->quoted && *at == '"' ? 2 : 1;
        }
    }
}

/* Replaces control characters, which could drive the terminal. Returns the number of characters. */
static size_t put_printable(xr_buffer *out, xr_text text)
{
    size_t count = 0;
    if (text.size == 0)
        return 0;
    const char *const end = text.data + text.size;
    for (const char *at = text.data; at < end; at += character_size(at, end), count++) {
        const size_t size = xr_utf8_length(xr_between(at, end));
        const uint8_t first = (uint8_t)*at;
        if (size == 0 || first == 0x7f || (first == 0xc2 && (uint8_t)at[1] < 0xa0))
            xr_put_byte(out, '?');
        else if (first < ' ')
            xr_put_byte(out, ' ');
        else
            xr_put(out, at, size);
    }
    return count;
}

/* Writes the line around `at`, and returns how many characters it wrote before `at`. */
static size_t put_line(xr_buffer *out, xr_text text, const char *at)
{
    const char *const end = text.data + text.size, *from = at, *to = at;
    for (size_t count = 0; from > text.data && !ends_line(from[-1]) && count < AROUND &&
                           at - from < (ptrdiff_t)4 * AROUND;)
        count += (*--from & 0xc0) != 0x80;
    for (size_t count = 0; to < end && !ends_line(*to) && count < AROUND; count++)
        to += character_size(to, end);
    const char *const cut = from > text.data && !ends_line(from[-1]) ? "..." : "";
    xr_puts(out, cut);
    const size_t before = strlen(cut) + put_printable(out, xr_between(from, at));
    put_printable(out, xr_between(at, to));
    xr_puts(out, to < end && !ends_line(*to) ? "..." : "");
    return before;
}

bool xr_scene_fail_at(xr_error *error, xr_scene_location start, xr_text text, const char *at,
                      const char *message)
{
    xr_buffer out = {0};
    xr_scene_advance_location(&start, xr_between(text.data, at));
    put_printable(&out, (xr_text){start.file.data, xr_min(start.file.size, LONGEST_NAME)});
    xr_putf(&out, start.file.size ? ":%zu:%zu: " : "line %zu, column %zu: ", start.line + 1,
            start.column + 1);
    put_printable(&out, xr_text_of(message));
    xr_puts(&out, start.file.size ? "\n    " : ", in: ");
    const size_t before = put_line(&out, text, at);
    if (start.file.size)
        xr_putf(&out, "\n    %*s^", (int)before, "");
    xr_fail(error, "%s", xr_buffer_string(&out));
    xr_buffer_free(&out);
    return false;
}
