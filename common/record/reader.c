#include "record/reader.h"

#include "base/scan_column.h"

enum { BLOCK = 64 * 1024 };

static bool refill(xr_reader *reader)
{
    xr_buffer *const buffer = &reader->input->buffer;
    const size_t used = reader->limit ? (size_t)(reader->limit - (const char *)buffer->data) : 0;
    if (used > 0)
        memmove(buffer->data, buffer->data + used, buffer->size - used);
    buffer->size -= used;
    reader->next = reader->limit = NULL;

    while (xr_input_fill(reader->input, buffer->size + BLOCK, &reader->error) && buffer->size > 0) {
        if (reader->input->ended && buffer->data[buffer->size - 1] != '\n')
            xr_put_byte(buffer, '\n');
        memset(xr_room(buffer, XR_LINES_PADDING), 0, XR_LINES_PADDING);
        const char *const last = xr_find_last(buffer->data, '\n', buffer->size);
        if (last) {
            const xr_bytes lines = {buffer->data, (size_t)(last + 1 - (const char *)buffer->data)};
            if (!xr_check_piped_bytes(reader->input, lines, &reader->error))
                return false;
            reader->next = (const char *)buffer->data;
            reader->limit = last + 1;
            return true;
        }
        if (buffer->size > XR_LONGEST_LINE)
            return xr_fail(
                &reader->error,
                "line %zu: longer than the limit of 1 MiB; give each record a line of its own",
                reader->number + 1);
    }
    return false;
}

static xr_text take_column(xr_text *rest)
{
    /* Column 1 is long and nearly always ends at a TAB, which memchr finds fastest. */
    const char *const tab = memchr(rest->data, '\t', rest->size);
    if (!tab || tab == rest->data || memchr(rest->data, ' ', (size_t)(tab - rest->data)))
        return xr_next_word(rest);
    const xr_text column = xr_between(rest->data, tab);
    *rest = xr_between(tab, rest->data + rest->size);
    return column;
}

/* Returns false for a line that holds no record. */
static bool split(xr_text text, xr_line *line)
{
    const char *const start = text.data;
    text = xr_skip_bom(text);
    while (text.size > 0 && (text.data[text.size - 1] == '\r' || text.data[text.size - 1] == '\t'))
        text.size--;
    const xr_text column = take_column(&text);
    if (column.size == 0 || column.data[0] == '#')
        return false;
    const char *const colon = xr_find_last(column.data, ':', column.size);
    line->file = xr_between(column.data, colon ? colon : column.data);
    line->path = colon ? xr_between(colon + 1, column.data + column.size) : column;
    line->key = xr_next_word(&text);
    line->tabbed = text.size > 0 && text.data[0] == '\t';
    line->values = text.size > 0 ? (xr_text){text.data + 1, text.size - 1} : text;
    line->head = xr_between(start, line->key.data + line->key.size);
    return !xr_is(line->key, "columns");
}

void xr_reader_advance(xr_reader *reader)
{
    reader->has_line = false;
    while (!reader->has_line && !xr_failed(&reader->error) &&
           (reader->next != reader->limit || refill(reader))) {
        const char *const end = memchr(reader->next, '\n', (size_t)(reader->limit - reader->next));
        reader->has_line = split(xr_between(reader->next, end), &reader->line);
        reader->next = end + 1;
        reader->number++;
    }
}

/* Whether the first line has a CR in its middle, as a whole file with CR line ends would have. */
static bool has_bare_return(xr_text text)
{
    const xr_text line = xr_next_piece(&text, '\n');
    size_t size = line.size;
    while (size > 0 && (line.data[size - 1] == '\r' || xr_is_blank(line.data[size - 1])))
        size--;
    return memchr(line.data, '\r', size) != NULL;
}

void xr_reader_start(xr_reader *reader, xr_input *input)
{
    *reader = (xr_reader){.input = input};
    if (xr_input_fill(input, 2, &reader->error) && xr_is_utf16(xr_contents(&input->buffer)))
        xr_fail(&reader->error,
                "line 1: the text is UTF-16; save it as UTF-8" XR_POWERSHELL_ADVICE);
    else if (refill(reader) && has_bare_return(xr_between(reader->next, reader->limit)))
        xr_fail(&reader->error, "line 1: the lines end in CR alone; save the text with LF or CRLF");
    xr_reader_advance(reader);
}

bool xr_is_record_stream(xr_bytes start)
{
    xr_text rest = {(const char *)start.data, xr_min(start.size, BLOCK)};
    xr_line line;
    if (rest.size == 0 || memchr(rest.data, '\0', xr_min(rest.size, 64)))
        return false;
    while (rest.data)
        if (split(xr_next_piece(&rest, '\n'), &line))
            return xr_is(line.path, ".") && xr_is(line.key, "format");
    return false;
}
