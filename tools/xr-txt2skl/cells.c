/* Cuts a row of text into cells, as awk or a spreadsheet separates and quotes them. */
#include "table.h"

/* A comma may be a decimal comma, so it is the separator only if spaces do not separate first. */
char separator_of(xr_text line)
{
    const char *comma = NULL, *space = NULL, *semicolon = NULL;
    bool is_quoted = false;
    if (memchr(line.data, '\t', line.size))
        return '\t';
    line = xr_trim(line);
    for (const char *at = line.data; at < line.data + line.size; at++) {
        is_quoted ^= *at == '"';
        semicolon = !is_quoted && *at == ';' ? at : semicolon;
        comma = !is_quoted && !comma && *at == ',' ? at : comma;
        space = !is_quoted && !space && *at == ' ' ? at : space;
    }
    if (semicolon)
        return ';';
    return comma && (!space || comma < space || comma[-1] == ' ') ? ',' : ' ';
}

static bool separates(char c, char separator)
{
    return separator == ' ' ? xr_is_blank(c) : c == separator;
}

/* Skips the blanks around a cell, and the CR of a line end. */
static const char *past_padding(const char *at, const char *end, char separator)
{
    while (at < end && (*at == ' ' || *at == '\r' || (*at == '\t' && separator != '\t')))
        at++;
    return at;
}

/* Returns the quote that ends the cell at `open`, or NULL if the cell is not quoted. A quoted note
 * may run over several lines, but a quote that would swallow a whole row is plain text. */
static const char *closing_quote(const char *open, const char *end, char separator,
                                 size_t table_width)
{
    size_t separators = 0;
    bool has_lines = false;
    for (const char *at = open + 1; *open == '"' && at < end; at++) {
        separators += separates(*at, separator);
        has_lines |= *at == '\n';
        if (has_lines && separators + 1 >= table_width)
            break;
        if (*at == '"' && (at + 1 == end || at[1] != '"'))
            return at;
        at += *at == '"';
    }
    return NULL;
}

/* Leaves `*next` at the separator or line end that follows the cell. */
static xr_text take_cell(const char **next, const char *end, char separator, size_t table_width)
{
    const char *const start = past_padding(*next, end, separator);
    const char *const close =
        start < end ? closing_quote(start, end, separator, table_width) : NULL;
    const char *at = close ? close : start;
    while (at < end && *at != '\n' && !separates(*at, separator))
        at++;
    *next = at;
    while (at > start && (xr_is_blank(at[-1]) || at[-1] == '\r'))
        at--;
    return close && at == close + 1 ? xr_trim(xr_between(start + 1, close)) : xr_between(start, at);
}

void split_row(xr_text text, char separator, size_t table_width, cells *row)
{
    const char *at = text.data, *const end = at + text.size;
    row->count = row->width = 0;
    row->separator = separator;
    for (;; at++) {
        const xr_text cell = take_cell(&at, end, separator, table_width);
        if (row->width < MOST_CELLS)
            row->items[row->width] = cell;
        row->width++;
        row->count = cell.size > 0 ? row->width : row->count;
        if (at == end || *at == '\n')
            break;
    }
    row->width = separator == ' ' ? row->count : row->width;
    row->all = xr_between(text.data, at);
}
