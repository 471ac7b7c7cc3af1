#include "batches.h"

/* Each thread holds the text of one batch, which limits its size. */
enum { BLOCK = 64 * 1024, LARGEST_BATCH = 12 << 20 };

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

/* Whatever is unusual about the input is left for a reader to report. The text is read in small
 * blocks and copied, since the system takes far longer to read into memory that is not in the
 * cache. */
size_t take_batch(xr_input *input, xr_buffer *batch)
{
    xr_buffer *const block = &input->buffer;
    xr_error ignored = {0};
    size_t count = 0;
    for (batch->size = 0;
         batch->size < LARGEST_BATCH && xr_input_fill(input, block->size + BLOCK, &ignored);) {
        xr_bytes lines = xr_contents(block);
        lines.size = line_start(lines, lines.size);
        if (lines.size == 0 || !xr_check_piped_bytes(input, lines, &ignored))
            break;
        const size_t cut = find_cut(lines);
        /* The last line stays, as it may be the `end` before a cut. */
        const size_t taken = cut ? cut : line_start(lines, lines.size - 1);
        count += count_lines((xr_bytes){lines.data, taken});
        xr_put(batch, lines.data, taken);
        block->size -= taken;
        memmove(block->data, block->data + taken, block->size);
        if (cut)
            return count;
        if (taken == 0)
            break;
    }
    xr_put(batch, block->data, block->size);
    const xr_buffer all = *batch;
    *batch = *block;
    *block = all;
    return 0;
}
