#include "exchange/obj_parts.h"

/* It may end in LF, CR LF or CR. */
static xr_text take_line(xr_statements *text)
{
    const char *const start = text->rest.data, *const end = start + text->rest.size, *at = start;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    const char *next = at + (at < end);
    next += next < end && *at == '\r' && *next == '\n';
    text->rest = xr_between(next, end);
    text->lines_taken++;
    return xr_trim(xr_between(start, at));
}

/* A comment may end in a Windows folder, and does not go on. */
static bool is_continued(xr_text line)
{
    return line.size > 0 && line.data[line.size - 1] == '\\' && !memchr(line.data, '#', line.size);
}

static xr_text join_lines(xr_statements *text, xr_text line)
{
    text->joined.size = 0;
    for (; is_continued(line); line = take_line(text)) {
        xr_put(&text->joined, line.data, line.size - 1);
        xr_put_byte(&text->joined, ' ');
    }
    xr_put(&text->joined, line.data, line.size);
    const char *const whole = xr_buffer_string(&text->joined);
    return xr_trim((xr_text){whole, text->joined.failed ? 0 : text->joined.size});
}

bool xr_next_statement(xr_statements *text)
{
    xr_text line = {0};
    while (line.size == 0) {
        if (text->rest.size == 0)
            return false;
        line = take_line(text);
        text->line = text->lines_taken;
        if (is_continued(line))
            line = join_lines(text, line);
    }
    text->keyword = xr_next_word(&line);
    if (text->keyword.data[0] == '#') {
        line = xr_between(text->keyword.data + 1, line.data + line.size);
        text->keyword.size = 1;
    }
    text->values = xr_trim(line);
    return true;
}
