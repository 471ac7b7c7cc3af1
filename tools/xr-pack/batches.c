#include "batches.h"

/* Each thread holds the text of one batch, which limits its size. */
enum { BLOCK = 64 * 1024, LARGEST_BATCH = 12 << 20 };
/* A range is not held in memory, but what it packs to is. Finding its end takes a look at every
 * STRIDE bytes, and reading the last of those. */
enum { SMALLEST_RANGE = 1 << 20, LARGEST_RANGE = 64 << 20, STRIDE = 128 * 1024, LOOK = 4096 };

size_t count_lines(xr_bytes text)
{
    enum { STEP = 128 }; /* compilers make vector code of the inner loop */
    size_t count = 0, done = 0;
    for (; text.size - done >= STEP; done += STEP) {
        uint8_t in_step = 0;
        for (size_t i = 0; i < STEP; i++)
            in_step = (uint8_t)(in_step + (text.data[done + i] == '\n'));
        count += in_step;
    }
    for (; done < text.size; done++)
        count += text.data[done] == '\n';
    return count;
}

/* Returns where the line starts that holds the byte at `at`. */
static size_t line_start(xr_bytes text, size_t at)
{
    const uint8_t *const end = xr_find_last(text.data, '\n', at);
    return end ? (size_t)(end + 1 - text.data) : 0;
}

/* The line must end within the text. One that holds no record has empty columns. */
static xr_line line_at(xr_bytes text, size_t start)
{
    xr_text rest = {(const char *)text.data + start, text.size - start};
    xr_line line;
    return xr_split_line(xr_next_piece(&rest, '\n'), &line) ? line : (xr_line){0};
}

static bool is_of_file(xr_bytes text, size_t start, xr_text file)
{
    return text.size - start > file.size && memcmp(text.data + start, file.data, file.size) == 0 &&
           text.data[start + file.size] == ':';
}

static bool is_at_root(xr_line line, const char *key)
{
    return xr_is(line.path, ".") && xr_is(line.key, key);
}

/* Returns the start of the file that the last line belongs to, or 0 if the first line belongs to it
 * too. There an `end` record must be followed by a `format` record, since a reader then starts
 * afresh.
 */
static size_t find_cut(xr_bytes lines)
{
    size_t other = 0, own = line_start(lines, lines.size - 1);
    const xr_text file = line_at(lines, own).file;
    if (file.size == 0 || is_of_file(lines, other, file))
        return 0;
    for (size_t low = other, high = own; high - low > 1;) {
        const size_t middle = low + (high - low) / 2, start = line_start(lines, middle);
        if (is_of_file(lines, start, file))
            high = own = start;
        else
            low = middle, other = start;
    }
    return is_at_root(line_at(lines, other), "end") && is_at_root(line_at(lines, own), "format")
               ? own
               : 0;
}

static void swap(xr_buffer *a, xr_buffer *b)
{
    const xr_buffer first = *a;
    *a = *b;
    *b = first;
}

/* Makes `to` hold what `from` has after its first `size` bytes, and cuts that off. */
static void move_rest(xr_buffer *from, size_t size, xr_buffer *to)
{
    to->size = 0;
    xr_put(to, from->data + size, from->size - size);
    from->size = size;
}

/* Whatever is unusual about the input is left for a reader to report. Each block is looked at as
 * soon as it is read, while it is in the cache. */
size_t take_batch(xr_input *input, xr_buffer *batch)
{
    xr_buffer *const text = &input->buffer;
    move_rest(text, 0, batch);
    swap(text, batch); /* so that a thread reads into the same memory each time */
    xr_error ignored = {0};
    for (size_t seen = 0, count = 0;
         seen < LARGEST_BATCH && xr_input_fill(input, text->size + BLOCK, &ignored);) {
        xr_bytes lines = {text->data + seen, text->size - seen};
        lines.size = line_start(lines, lines.size);
        if (lines.size == 0 || !xr_check_piped_bytes(input, lines, &ignored))
            break;
        const size_t cut = find_cut(lines);
        /* The last line is looked at again, as it may be the `end` before a cut. */
        const size_t taken = cut ? cut : line_start(lines, lines.size - 1);
        count += count_lines((xr_bytes){lines.data, taken});
        seen += taken;
        if (cut) {
            swap(text, batch);
            move_rest(batch, seen, text);
            return count;
        }
        if (taken == 0)
            break;
    }
    return 0;
}

/* Returns the whole lines among `size` bytes of the file, or none after an error. */
static xr_bytes lines_within(xr_input *probe, uint64_t offset, size_t size)
{
    probe->offset = offset;
    probe->ended = offset >= probe->end;
    probe->buffer.size = 0;
    xr_input_fill(probe, size, &(xr_error){0});
    const xr_bytes all = {(const uint8_t *)xr_buffer_string(&probe->buffer), probe->buffer.size};
    const uint8_t *const first_end = memchr(all.data, '\n', all.size);
    const size_t start = first_end ? (size_t)(first_end + 1 - all.data) : 0;
    return (xr_bytes){all.data + start, line_start(all, all.size) - start};
}

uint64_t find_end_of_range(xr_input *probe, uint64_t start)
{
    uint64_t offset = start + SMALLEST_RANGE;
    xr_bytes lines = lines_within(probe, offset, LOOK);
    xr_text file = lines.size > 0 ? line_at(lines, 0).file : (xr_text){0};
    if (file.size == 0)
        return 0;
    char name[LOOK];
    file.data = memcpy(name, file.data, file.size);
    while (is_of_file(lines_within(probe, offset + STRIDE, LOOK), 0, file))
        if ((offset += STRIDE) - start > LARGEST_RANGE)
            return 0;
    lines = lines_within(probe, offset, STRIDE + LOOK);
    const size_t cut = lines.size > 0 ? find_cut(lines) : 0;
    return cut ? offset + (size_t)(lines.data - probe->buffer.data) + cut : 0;
}
