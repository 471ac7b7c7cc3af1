#include "record/print_row.h"

#include "base/avx2.h"
#include "base/print_column.h"
#include "base/print_number.h"
#include "base/text.h"

enum { HEAD_STEP = 32 };
enum { BATCH_CELLS = 1024, MOST_ROWS_IN_BATCH = 128, BATCH_BYTES = 4096, FEWEST_BATCHED = 4 };

/* Some groups of a table, copied to equal distances, and their texts column by column. A group is
 * a row, or one round of the columns of a `*` row. */
typedef struct {
    size_t count, capacity; /* of groups */
    bool is_whole;          /* no text is missing; one that is has the length 0 */
    xr_number_text texts[BATCH_CELLS];
    uint32_t lengths[BATCH_CELLS];
    uint8_t groups[BATCH_BYTES + sizeof(uint32_t)];
} batch;

static char *print_word(char *at, xr_text word)
{
    memcpy(at, word.data, word.size);
    return at + word.size;
}

static char *print_flags(char *at, const xr_column *column, uint64_t value)
{
    const char *const start = at;
    for (size_t i = 0; i < xr_min(column->word_count, 64); i++) {
        if (value >> i & 1 && column->word_list[i].size > 0) {
            at = print_word(at, column->word_list[i]);
            *at++ = '\t';
            value &= ~(1ULL << i);
        }
    }
    return value || at == start ? xr_print_unsigned(at, value) : at - 1;
}

static char *print_named(char *at, const xr_column *column, int64_t value)
{
    if (column->flags)
        return print_flags(at, column, (uint64_t)value);
    if ((uint64_t)value < column->word_count && column->word_list[value].size > 0)
        return print_word(at, column->word_list[value]);
    return xr_print_signed(at, value);
}

static inline char *print_cell(char *at, const xr_column *column, const uint8_t *row)
{
    const int64_t value = xr_load_cell(column, row);
    if (column->type == XR_F32)
        return xr_print_float_bits(at, (uint32_t)value);
    if (column->words)
        return print_named(at, column, value);
    return column->type == XR_U64 ? xr_print_unsigned(at, (uint64_t)value)
                                  : xr_print_signed(at, value);
}

static inline size_t groups_in(const xr_shape *shape, const uint8_t *row)
{
    return shape->counted ? row[0] : 1;
}

static char *print_values(char *at, const xr_shape *shape, const uint8_t *row)
{
    const size_t width =
        !shape->counted && xr_is_short(shape, row) ? shape->short_width : shape->width;
    for (size_t group = 0; group < groups_in(shape, row); group++) {
        for (size_t i = 0; i < width; i++) {
            *at++ = '\t';
            at = print_cell(at, &shape->columns[i], row + shape->counted + group * shape->size);
        }
    }
    return at;
}

/* In a grid, the first two columns of a batch are the row's place. */
static inline size_t first_column(const xr_shape *shape)
{
    return shape->grid ? 2 : 0;
}

static inline char *print_group(char *at, const xr_shape *shape, const batch *ready, size_t group)
{
    const size_t step = ready->capacity, width = shape->width;
    for (size_t i = 0, cell = first_column(shape) * step + group; i < width; i++, cell += step) {
        const size_t length = ready->lengths[cell];
        *at++ = '\t';
        if (__builtin_expect(length > 0, 1))
            at = (char *)memcpy(at, &ready->texts[cell], sizeof(xr_number_text)) + length;
        else
            at = print_cell(at, &shape->columns[i], ready->groups + group * shape->size);
    }
    return at;
}

static inline char *print_place(char *at, const xr_shape *shape, size_t index)
{
    if (!shape->grid)
        return at;
    *at++ = '\t';
    at = xr_print_unsigned(at, (uint32_t)index % shape->grid);
    *at++ = '\t';
    return xr_print_unsigned(at, (uint32_t)index / shape->grid);
}

/* Copies as many of `rows` as fit, and returns their number. */
static size_t copy_groups(batch *next, const xr_shape *shape, const uint8_t *row, size_t rows)
{
    if (!shape->counted) {
        next->count = xr_min(rows, next->capacity);
        memcpy(next->groups, row, next->count * shape->size);
        return next->count;
    }
    size_t taken = 0;
    for (next->count = 0; taken < rows && next->count + row[0] <= next->capacity; taken++) {
        memcpy(next->groups + next->count * shape->size, row + 1, (size_t)row[0] * shape->size);
        next->count += row[0];
        row += xr_row_size(shape, row);
    }
    return taken;
}

/* An enum mostly repeats itself, so its word is looked up only when it changes. Returns whether any
 * text is missing. */
static bool prepare_words(const batch *next, const xr_column *column, size_t size,
                          xr_number_text *texts, uint32_t *lengths)
{
    xr_number_text text = {0};
    uint32_t length = 0;
    uint64_t last = UINT64_MAX;
    bool misses = false;
    for (size_t i = 0; i < next->count; i++) {
        const uint64_t value = (uint64_t)xr_load_cell(column, next->groups + i * size);
        if (value != last) {
            const bool fits = !column->flags && value < column->word_count &&
                              column->word_list[value].size <= sizeof text;
            length =
                fits ? (uint32_t)(print_word(text.text, column->word_list[value]) - text.text) : 0;
            last = value;
        }
        texts[i] = text;
        lengths[i] = length;
        misses |= length == 0;
    }
    return misses;
}

/* Prints the numbers that the vector code has left, one by one. Returns whether all fit. */
static bool complete_column(const batch *next, const xr_column *column, size_t size,
                            xr_number_text *texts, uint32_t *lengths)
{
    for (size_t i = 0; i < next->count; i++) {
        if (lengths[i] > 0)
            continue;
        char text[XR_NUMBER_ROOM];
        const size_t length = (size_t)(print_cell(text, column, next->groups + i * size) - text);
        if (length > sizeof *texts)
            return false;
        memcpy(&texts[i], text, sizeof *texts);
        lengths[i] = (uint32_t)length;
    }
    return true;
}

static void prepare_column(batch *next, const xr_shape *shape, size_t index)
{
    const xr_column *const column = &shape->columns[index];
    xr_number_text *const texts = next->texts + (first_column(shape) + index) * next->capacity;
    uint32_t *const lengths = next->lengths + (first_column(shape) + index) * next->capacity;
    const xr_column_to_print numbers = {
        .first = next->groups + column->offset + column->shift / 8,
        .count = next->count,
        .stride = shape->size,
        .shift = column->shift % 8U,
        .bits = column->bits ? column->bits : 8 * (uint32_t)xr_type_size(column->type),
        .is_signed = column->least < 0,
        .is_float = column->type == XR_F32};
    const bool is_wide = numbers.shift + numbers.bits > 32 || (column->bits && numbers.is_signed);
    if (is_wide)
        memset(lengths, 0, next->count * sizeof *lengths);
    if (column->words)
        next->is_whole &= !prepare_words(next, column, shape->size, texts, lengths);
    else if (is_wide || xr_print_column(&numbers, texts, lengths))
        next->is_whole &= complete_column(next, column, shape->size, texts, lengths);
}

static void prepare_places(batch *next, uint32_t grid, uint32_t first)
{
    uint32_t places[BATCH_CELLS / 2][2];
    uint32_t column = first % grid, row = first / grid;
    for (size_t i = 0; i < next->capacity; i++) {
        places[i][0] = column;
        places[i][1] = row;
        row += ++column == grid;
        column = column == grid ? 0 : column;
    }
    for (size_t i = 0; i < 2; i++) {
        const xr_column_to_print numbers = {(const uint8_t *)&places[0][i], next->count,
                                            sizeof *places, .bits = 32};
        next->is_whole &= !xr_print_column(&numbers, next->texts + i * next->capacity,
                                           next->lengths + i * next->capacity);
    }
}

/* Returns how many of `rows` it has made ready. The shape has no `?`. */
static size_t prepare(batch *next, const xr_shape *shape, const uint8_t *row, size_t index,
                      size_t rows)
{
    if (rows < FEWEST_BATCHED || !xr_has_avx2())
        return 0;
    next->capacity =
        xr_min(BATCH_CELLS / (first_column(shape) + shape->width), BATCH_BYTES / shape->size) /
        XR_NUMBERS_AT_ONCE * XR_NUMBERS_AT_ONCE;
    next->capacity = shape->counted ? next->capacity : xr_min(next->capacity, MOST_ROWS_IN_BATCH);
    rows = copy_groups(next, shape, row, rows);
    /* The last step reads on past the last group. */
    memset(next->groups + next->count * shape->size, 0,
           -next->count % XR_NUMBERS_AT_ONCE * shape->size + sizeof(uint32_t));
    next->is_whole = !shape->counted;
    if (shape->grid)
        prepare_places(next, shape->grid, (uint32_t)index);
    for (size_t i = 0; i < shape->width; i++)
        prepare_column(next, shape, i);
    return rows;
}

/* No row needs more text than its numbers and all the words of its shape. */
static inline size_t longest_row(const xr_shape *shape)
{
    const size_t group = (size_t)(shape->width + 3) * XR_NUMBER_ROOM + shape->spec_size;
    return shape->counted ? UINT8_MAX * group : group;
}

/* Copies of a fixed size are much the faster, so both the head and its copy have some slack. */
static inline char *print_head(char *at, xr_bytes head)
{
    for (size_t done = 0; done < head.size; done += HEAD_STEP)
        memcpy(at + done, head.data + done, HEAD_STEP);
    return at + head.size;
}

typedef struct {
    xr_buffer *out;
    xr_bytes head;
    const xr_shape *shape;
    size_t room; /* for a line */
    size_t index;
    const uint8_t *row;
} table;

/* Prints one row of any shape. If `ready` is not NULL, its text is there, from group `group` on. */
static void print_line(table *rows, const batch *ready, size_t group)
{
    const xr_shape *const shape = rows->shape;
    char *at = xr_room(rows->out, rows->room);
    at = print_place(print_head(at, rows->head), shape, rows->index);
    for (size_t i = 0; ready && i < groups_in(shape, rows->row); i++)
        at = print_group(at, shape, ready, group + i);
    at = ready ? at : print_values(at, shape, rows->row);
    *at++ = '\n';
    xr_filled(rows->out, at);
    rows->index++;
    rows->row += xr_row_size(shape, rows->row);
}

/* Prints rows that are one group each and whose texts are all ready, as most are. */
static void print_even_lines(table *rows, const batch *ready, size_t count)
{
    const size_t width = first_column(rows->shape) + rows->shape->width;
    const size_t longest = rows->head.size + width * (1 + sizeof(xr_number_text)) + 1;
    char *const at = xr_room(rows->out, count * longest + XR_LONGEST_JOINED_HEAD);
    const xr_printed_columns columns = {ready->texts, ready->lengths, ready->capacity, width,
                                        count};
    xr_filled(rows->out, xr_join_columns(at, rows->head, &columns));
    rows->index += count;
    rows->row += count * rows->shape->size;
}

static void print_run(table *rows, size_t end)
{
    const xr_shape *const shape = rows->shape;
    batch next;
    while (rows->index < end) {
        const size_t count = prepare(&next, shape, rows->row, rows->index, end - rows->index);
        if (count == 0) {
            print_line(rows, NULL, 0);
        } else if (next.is_whole && rows->head.size <= XR_LONGEST_JOINED_HEAD) {
            print_even_lines(rows, &next, count);
        } else {
            for (size_t i = 0, group = 0; i < count; i++) {
                const size_t groups = groups_in(shape, rows->row);
                print_line(rows, &next, group);
                group += groups;
            }
        }
    }
}

void xr_print_rows(xr_buffer *out, xr_buffer *head, xr_rows all)
{
    xr_room(head, XR_LONGEST_JOINED_HEAD);
    table rows = {out,       xr_contents(head),
                  all.shape, head->size + HEAD_STEP + longest_row(all.shape),
                  all.first, all.data};
    while (rows.index < all.end) {
        const bool is_short = xr_is_short(all.shape, rows.row);
        const size_t count = xr_run_length(all.shape, is_short, rows.row, all.end - rows.index);
        xr_shape run;
        if (count >= FEWEST_BATCHED) {
            run = xr_run_shape(all.shape, is_short);
            rows.shape = &run;
            print_run(&rows, rows.index + count);
            rows.shape = all.shape;
        } else {
            for (size_t i = 0; i < count; i++)
                print_line(&rows, NULL, 0);
        }
    }
}

void xr_start_line(xr_buffer *out, xr_buffer *head, const char *key)
{
    const size_t key_size = strlen(key);
    xr_room(head, HEAD_STEP);
    char *const at = print_head(xr_room(out, head->size + HEAD_STEP + key_size), xr_contents(head));
    xr_filled(out, xr_copy_on(at, key, key_size));
}

void xr_print_first_row(xr_buffer *out, const xr_node *node)
{
    char *at = xr_room(out, longest_row(node->shape));
    xr_filled(out, print_values(print_place(at, node->shape, 0), node->shape, node->data));
}
