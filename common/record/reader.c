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
        if (buffer->size > XR_LONGEST_LINE && !memchr(buffer->data, '\n', XR_LONGEST_LINE + 1))
            return xr_fail(
                &reader->error,
                "line %zu: longer than the limit of 1 MiB; give each record a line of its own",
                reader->number + 1);
        const char *const last = xr_find_last(buffer->data, '\n', buffer->size);
        if (last) {
            const xr_bytes lines = {buffer->data, (size_t)(last + 1 - (const char *)buffer->data)};
            if (!xr_check_piped_bytes(reader->input, lines, &reader->error))
                return false;
            reader->next = (const char *)buffer->data;
            reader->limit = last + 1;
            return true;
        }
    }
    return false;
}

static inline void set_columns(xr_line *line, xr_text first, const char *colon, xr_text key,
                               xr_text rest)
{
    line->file = xr_between(first.data, colon ? colon : first.data);
    line->path = colon ? xr_between(colon + 1, first.data + first.size) : first;
    line->key = key;
    line->tabbed = rest.size > 0 && rest.data[0] == '\t';
    line->values = rest.size > 0 ? (xr_text){rest.data + 1, rest.size - 1} : rest;
}

bool xr_split_line(xr_text text, xr_line *line)
{
    const char *const start = text.data;
    text = xr_skip_bom(text);
    while (text.size > 0 && (text.data[text.size - 1] == '\r' || text.data[text.size - 1] == '\t'))
        text.size--;
    const xr_text first = xr_next_word(&text), key = xr_next_word(&text);
    if (first.size == 0 || first.data[0] == '#')
        return false;
    set_columns(line, first, xr_find_last(first.data, ':', first.size), key, text);
    line->head = xr_between(start, key.data + key.size);
    return !xr_is(key, "columns");
}

/* Does what xr_split_line does for a line as xr-dump prints it, and returns its end. Otherwise
 * returns NULL. */
static inline const char *split_quickly(const char *start, xr_line *line)
{
    xr_line_ends ends;
    if ((uint8_t)*start <= '#' || *start == '\xef' || !xr_find_line_ends(start, &ends) ||
        (uint8_t)ends.line[-1] < ' ')
        return NULL;
    const xr_text key = xr_between(ends.first_word + 1, ends.second_word);
    set_columns(line, xr_between(start, ends.first_word), ends.colon, key,
                xr_between(ends.second_word, ends.line));
    line->head = xr_between(start, ends.second_word);
    return xr_is(key, "columns") ? NULL : ends.line;
}

void xr_reader_advance(xr_reader *reader)
{
    reader->has_line = false;
    while (!reader->has_line && !xr_failed(&reader->error) &&
           (reader->next != reader->limit || refill(reader))) {
        const char *end = split_quickly(reader->next, &reader->line);
        reader->has_line = end != NULL;
        if (!end) {
            end = memchr(reader->next, '\n', (size_t)(reader->limit - reader->next));
            reader->has_line = xr_split_line(xr_between(reader->next, end), &reader->line);
        }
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

static bool is_binary(xr_text start)
{
    return memchr(start.data, '\0', xr_min(start.size, 64)) != NULL;
}

void xr_reader_start(xr_reader *reader, xr_input *input)
{
    *reader = (xr_reader){.input = input};
    if (xr_input_fill(input, 2, &reader->error) && xr_is_utf16(xr_contents(&input->buffer)))
        xr_fail(&reader->error,
                "line 1: the text is UTF-16; save it as UTF-8" XR_POWERSHELL_ADVICE);
    else if (refill(reader) && is_binary(xr_between(reader->next, reader->limit)))
        xr_fail(&reader->error,
                "this is a binary file, and not text records; xr-dump makes records of it");
    else if (reader->next != reader->limit &&
             has_bare_return(xr_between(reader->next, reader->limit)))
        xr_fail(&reader->error, "line 1: the lines end in CR alone; save the text with LF or CRLF");
    xr_reader_advance(reader);
}

void xr_reader_resume(xr_reader *reader, xr_input *input, size_t lines_before)
{
    *reader = (xr_reader){.input = input, .number = lines_before};
    xr_reader_advance(reader);
}

bool xr_is_record_stream(xr_bytes start)
{
    xr_text rest = {(const char *)start.data, xr_min(start.size, BLOCK)};
    xr_line line;
    if (rest.size == 0 || is_binary(rest))
        return false;
    while (rest.data)
        if (xr_split_line(xr_next_piece(&rest, '\n'), &line))
            return xr_is(line.path, ".") && xr_is(line.key, "format");
    return false;
}
