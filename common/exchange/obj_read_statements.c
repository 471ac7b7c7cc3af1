/* Splits the text of an OBJ or MTL file into statements. A statement is a keyword and its values,
 * on one line or on several that are joined by backslashes. */
#include "exchange/obj_read_lists.h"

#include <ctype.h>

/* A line may end in LF, CR LF or CR. */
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

/* The backslash must stand alone or follow a number: after a name it ends a Windows folder. */
static bool is_continued(xr_text line)
{
    if (line.size == 0 || line.data[line.size - 1] != '\\' || memchr(line.data, '#', line.size))
        return false;
    const char *at = line.data + line.size - 1;
    while (at > line.data && !xr_is_blank(at[-1]))
        at--;
    return at == line.data || at == line.data + line.size - 1 || isdigit((uint8_t)*at) ||
           *at == '-' || *at == '+';
}

static xr_text join_lines(xr_statements *text, xr_text line)
{
    text->joined.size = 0;
    for (; is_continued(line); line = take_line(text)) {
        xr_put(&text->joined, line.data, line.size - 1);
        xr_put_byte(&text->joined, ' ');
    }
    xr_put(&text->joined, line.data, line.size);
    return xr_trim((xr_text){xr_buffer_string(&text->joined), text->joined.size});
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

static bool ends_in_extension(xr_text text)
{
    const char *const end = text.data + text.size, *at = end;
    while (at > text.data && end - at <= 4 && isalpha((uint8_t)at[-1]))
        at--;
    return (end - at == 3 || end - at == 4) && at > text.data && at[-1] == '.';
}

/* Not every `#` starts a comment: 3ds Max calls its materials `Material #25`. */
xr_text xr_without_comment(xr_text values, bool names_files)
{
    const bool may_be_one_path = names_files && ends_in_extension(values);
    const char *const end = values.data + values.size;
    for (const char *at = values.data; at < end; at++) {
        const char *const quote = *at == '"' ? memchr(at + 1, '"', (size_t)(end - at - 1)) : NULL;
        at = quote ? quote : at;
        if (*at != '#' || at == values.data)
            continue;
        const xr_text before = xr_trim(xr_between(values.data, at));
        const bool is_numbering = at + 1 < end && isdigit((uint8_t)at[1]);
        if ((xr_is_blank(at[-1]) && !is_numbering && !may_be_one_path) || ends_in_extension(before))
            return before;
    }
    return values;
}

xr_text xr_without_quotes(xr_text name)
{
    const bool is_quoted = name.size > 1 && name.data[0] == '"' && name.data[name.size - 1] == '"';
    return is_quoted ? (xr_text){name.data + 1, name.size - 2} : name;
}
