#include "config/line.h"

enum { STRETCH = 256 };

/* The engine trims all control characters along with the blanks. */
static xr_text trimmed(xr_text text)
{
    while (text.size > 0 && (uint8_t)text.data[0] <= ' ')
        text = (xr_text){text.data + 1, text.size - 1};
    while (text.size > 0 && (uint8_t)text.data[text.size - 1] <= ' ')
        text.size--;
    return text;
}

/* Returns where `c` first occurs from `start` on, or else the size of the text. */
static size_t position_of(xr_text text, char c, size_t start)
{
    const char *const at =
        start < text.size ? memchr(text.data + start, c, text.size - start) : NULL;
    return at ? (size_t)(at - text.data) : text.size;
}

static bool has_at(xr_text text, size_t at, const char *word)
{
    return at + strlen(word) <= text.size && memcmp(text.data + at, word, strlen(word)) == 0;
}

bool xr_has_odd_quotes(xr_text text)
{
    bool is_odd = false;
    for (size_t at = 0; (at = position_of(text, '"', at)) < text.size; at++)
        is_odd = !is_odd;
    return is_odd;
}

/* Takes `size` bytes and the line end after them off the text. CR CR LF is one line end, as files
 * that were converted twice are common. Lines are numbered by their LF, as grep does. */
static xr_text take(xr_ltx_text *text, size_t size, xr_text *line_end)
{
    const xr_text rest = text->rest;
    const size_t end = has_at(rest, size, "\r\n")     ? 2
                       : has_at(rest, size, "\r\r\n") ? 3
                                                      : size < rest.size;
    *line_end = (xr_text){rest.data + size, end};
    text->lines_passed += end > 0 && line_end->data[end - 1] == '\n';
    text->rest = xr_between(xr_end_of(*line_end), xr_end_of(rest));
    return (xr_text){rest.data, size};
}

static xr_text take_line(xr_ltx_text *text, xr_text *line_end)
{
    const xr_text rest = text->rest;
    size_t size = 0;
    /* A stretch at a time, so that a file without LF is not searched to its end for each line. */
    for (size_t end = 0; size == end && end < rest.size;) {
        end = xr_min(size + STRETCH, rest.size);
        const size_t feed = position_of((xr_text){rest.data, end}, '\n', size);
        size = position_of((xr_text){rest.data, feed}, '\r', size);
    }
    return take(text, size, line_end);
}

/* The engine looks only at the first slash and the first pair of quotes, and stops at a NUL. */
static size_t comment_start(xr_text line, xr_quote_rule quotes)
{
    line.size = position_of(line, '\0', 0);
    const size_t slash = position_of(line, '/', 0);
    const size_t comment =
        xr_min(position_of(line, ';', 0), has_at(line, slash, "//") ? slash : line.size);
    if (comment == line.size || quotes == XR_QUOTES_ARE_TEXT)
        return comment;
    const size_t opening = position_of(line, '"', 0), closing = position_of(line, '"', opening + 1);
    return opening < comment && comment < closing && closing < line.size ? line.size : comment;
}

static void take_editor_statement(xr_ltx_text *text, xr_ltx_line *line)
{
    const xr_text rest = text->rest;
    size_t at = 0;
    for (;
         at < rest.size && rest.data[at] != '\n' && rest.data[at] != ';' && !has_at(rest, at, "//");
         at++) {
        const size_t closing = rest.data[at] == '"' ? position_of(rest, '"', at + 1) : at;
        at = closing < rest.size ? closing : at;
    }
    line->statement = trimmed((xr_text){rest.data, at});
    line->whole = take(text, position_of(rest, '\n', at), &line->line_end);
}

static bool split_include(const xr_dialect *dialect, xr_ltx_line *line)
{
    xr_text rest = line->statement;
    if (dialect->include_buffer == 0 || rest.data[0] != '#' ||
        !memmem(rest.data, rest.size, "#include", strlen("#include")))
        return false;
    line->kind = XR_LTX_INCLUDE;
    xr_next_piece(&rest, '"');
    line->name =
        rest.data ? trimmed(xr_next_piece(&rest, '"')) : (xr_text){xr_end_of(line->statement), 0};
    return true;
}

static bool split_header(const xr_dialect *dialect, xr_ltx_line *line)
{
    const xr_text text = line->statement;
    if (dialect->has_overrides)
        line->action = has_at(text, 0, "![")    ? XR_LTX_CHANGE
                       : has_at(text, 0, "@[")  ? XR_LTX_ENSURE
                       : has_at(text, 0, "!![") ? XR_LTX_DELETE
                                                : XR_LTX_DEFINE;
    if (line->action == XR_LTX_DEFINE && text.data[0] != '[')
        return false;
    const size_t start = position_of(text, '[', 0) + 1, end = position_of(text, ']', start);
    const char *const colon = memmem(text.data, text.size, "]:", 2);
    line->kind = XR_LTX_HEADER;
    line->name = (xr_text){text.data + start, end - start};
    line->lacks_bracket = end == text.size;
    if (colon)
        line->value = trimmed(xr_between(colon + 2, xr_end_of(text)));
    return true;
}

static void split_key(xr_ltx_line *line)
{
    xr_text rest = line->statement;
    line->kind = XR_LTX_KEY;
    line->name = trimmed(xr_next_piece(&rest, '='));
    line->value = rest.data ? trimmed(rest) : rest;
}

static bool has_brackets(xr_text line)
{
    return position_of(line, ']', position_of(line, '[', 0)) < line.size;
}

static bool has_nul(xr_text line)
{
    return position_of(line, '\0', 0) < line.size;
}

/* Adds lines to a value with an open quote until one closes it. Their comments are not cut. */
static void run_on(xr_ltx_text *text, xr_ltx_line *line, size_t comment)
{
    const bool gives_up = text->dialect->quotes == XR_QUOTES_STOP_AT_HEADER;
    xr_ltx_text ahead = *text;
    size_t size = (size_t)(xr_end_of(line->value) - xr_end_of(line->name)) - 1;
    line->quotes = XR_QUOTE_NEVER_CLOSED;
    while (ahead.rest.size > 0) {
        xr_text line_end;
        const xr_text next = take_line(&ahead, &line_end);
        size += next.size + 1;
        if (size >= XR_LINE_BUFFER || has_nul(line->whole) || has_nul(next) ||
            (gives_up && has_brackets(next))) {
            line->quotes = gives_up ? XR_QUOTE_CUT_SHORT : XR_QUOTE_NEVER_CLOSED;
            return;
        }
        if (xr_has_odd_quotes(next)) {
            line->quotes = XR_QUOTES_PAIR;
            line->inner_comment = xr_between(line->whole.data + comment, xr_end_of(line->whole));
            line->whole = xr_between(line->whole.data, xr_end_of(next));
            line->statement = trimmed(line->whole);
            line->value = xr_between(line->value.data, xr_end_of(line->statement));
            line->line_end = line_end;
            *text = ahead;
            return;
        }
    }
}

bool xr_next_ltx_line(xr_ltx_text *text, xr_ltx_line *line)
{
    const xr_quote_rule quotes = text->dialect->quotes;
    size_t comment = 0;
    if (text->rest.size == 0)
        return false;
    *line = (xr_ltx_line){.number = text->lines_passed + 1};
    if (quotes == XR_QUOTES_HIDE_ALL) {
        take_editor_statement(text, line);
    } else {
        line->whole = take_line(text, &line->line_end);
        comment = comment_start(line->whole, quotes);
        line->statement = trimmed((xr_text){line->whole.data, comment});
    }
    line->name = line->statement;
    if (line->statement.size == 0 || split_include(text->dialect, line) ||
        split_header(text->dialect, line))
        return true;
    split_key(line);
    if ((quotes == XR_QUOTES_RUN_ON || quotes == XR_QUOTES_STOP_AT_HEADER) &&
        xr_has_odd_quotes(line->value))
        run_on(text, line, comment);
    return true;
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

const char *xr_ltx_value(xr_arena *arena, const xr_ltx_line *line)
{
    const xr_text value = line->value;
    const bool runs_on = line->inner_comment.data != NULL;
    char *const copy = xr_alloc(arena, (runs_on ? 2 : 1) * value.size + 1, 1);
    size_t size = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < value.size; i++) {
        if (runs_on && value.data + i == line->inner_comment.data)
            i += line->inner_comment.size;
        const char c = value.data[i];
        is_quoted ^= c == '"';
        if (is_quoted && runs_on && (c == '\r' || c == '\n')) {
            /* Any run of line ends becomes one CR LF, or two if it ends in an empty line. */
            i += strspn(value.data + i, "\r\n") - 1;
            const size_t count = i >= 3 && has_at(value, i - 3, "\r\n\r\n") ? 4 : 2;
            memcpy(copy + size, "\r\n\r\n", count);
            size += count;
        } else if (is_quoted || !is_space(c)) {
            copy[size++] = c;
        }
    }
    /* OpenXRay takes the stray quote off a value that it cuts short. */
    while (line->quotes == XR_QUOTE_CUT_SHORT && size > 0 && copy[size - 1] == '"')
        copy[--size] = '\0';
    return line->quotes == XR_QUOTE_CUT_SHORT ? copy + strspn(copy, "\"") : copy;
}

bool xr_next_ltx_item(xr_text *list, xr_text *item)
{
    if (!list->data || list->size == 0)
        return false;
    *item = trimmed(xr_next_piece(list, ','));
    return true;
}
