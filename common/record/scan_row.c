#include "record/scan_row.h"

#include "base/parse_number.h"
#include "base/scan_column.h"

enum { HEX_BYTES = 32 };

/* The two columns that give a row's place in a grid. They are checked, and not stored. */
static const xr_column place[] = {{.type = XR_U32, .most = UINT32_MAX},
                                  {.type = XR_U32, .most = UINT32_MAX}};

/* One comparison, since a branch on the sign would be a coin toss. */
static inline bool is_in_range(const xr_column *column, int64_t value)
{
    const uint64_t least = (uint64_t)column->least;
    return (uint64_t)value - least <= (column->most & INT64_MAX) - least;
}

static const char *scan_named(const xr_column *column, const char *at, int64_t *value)
{
    const uint64_t start = xr_u64(at);
    const xr_text *const words = column->word_list;
    for (size_t i = 0, count = column->word_count; i < count; i++) {
        if (words[i].data[0] != at[0] || words[i].size == 0)
            continue;
        const size_t size = words[i].size;
        const bool is_same = size <= 8 ? (xr_u64(words[i].data) ^ start) << (64 - 8 * size) == 0
                                       : memcmp(at, words[i].data, size) == 0;
        if (is_same && (uint8_t)at[size] <= ' ') {
            *value = column->flags ? (int64_t)1 << i : (int64_t)i;
            return at + size;
        }
    }
    return xr_scan_integer(at, value);
}

/* These take the text from the blank before a value, and return its end or NULL. */
__attribute__((always_inline)) static inline const char *scan_cell(const xr_column *column,
                                                                   const char *at, uint8_t *row)
{
    if (!xr_is_blank(*at++))
        return NULL;
    if (column->type == XR_F32) {
        uint32_t bits = 0;
        at = xr_scan_float(at, &bits);
        xr_set_u32(row + column->offset, bits);
        return at;
    }
    int64_t value = 0;
    at = column->words ? scan_named(column, at, &value) : xr_scan_integer(at, &value);
    xr_store_cell(column, row, value);
    return is_in_range(column, value) ? at : NULL;
}

__attribute__((always_inline)) static inline const char *
scan_cells(const xr_column *column, size_t count, const char *at, uint8_t *row)
{
    for (size_t i = 0; i < count && at; i++)
        at = scan_cell(&column[i], at, row);
    return at;
}

static const char *scan_row(const xr_shape *shape, const char *at, uint8_t *row)
{
    uint8_t ignored[sizeof(uint64_t)];
    if (shape->grid && !(at = scan_cells(place, XR_COUNT(place), at, ignored)))
        return NULL;
    if (shape->counted) {
        for (row[0] = 0; at && xr_is_blank(*at) && row[0] < UINT8_MAX; row[0]++)
            at = scan_cells(shape->columns, shape->width, at,
                            row + 1 + (size_t)row[0] * shape->size);
        return at;
    }
    const size_t first = shape->short_width;
    at = scan_cells(shape->columns, first, at, row);
    if (!at || xr_is_short(shape, row))
        return at;
    return scan_cells(shape->columns + first, shape->width - first, at, row);
}

static inline const char *past_line_end(const char *at)
{
    if (at && *at == '\n')
        return at + 1;
    return at && at[0] == '\r' && at[1] == '\n' ? at + 2 : NULL;
}

bool xr_scan_row(const xr_reader *reader, const xr_shape *shape, uint8_t *row)
{
    const xr_text head = reader->line.head;
    return past_line_end(scan_row(shape, head.data + head.size, row)) != NULL;
}

/* Whether the line at `next` has the head of the current one. */
static inline bool has_head(const char *next, const char *limit, xr_text head)
{
    return (size_t)(limit - next) > head.size && memcmp(next, head.data, head.size) == 0;
}

static size_t scan_one_by_one(xr_reader *reader, const xr_shape *shape, xr_buffer *out)
{
    const xr_text head = reader->line.head;
    size_t count = 0;
    for (uint8_t *row; has_head(reader->next, reader->limit, head) &&
                       (row = xr_room(out, xr_most_row_size(shape)));
         count++) {
        const char *const end = past_line_end(scan_row(shape, reader->next + head.size, row));
        if (!end)
            break;
        out->size += xr_row_size(shape, row);
        reader->next = end;
    }
    return count;
}

static inline void scatter(uint8_t *at, size_t stride, const uint32_t *values, size_t count,
                           size_t size)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(at + i * stride, &values[i], size);
}

static inline void scatter_bits(uint8_t *rows, size_t stride, const uint32_t *values, size_t count,
                                const xr_column *column)
{
    const xr_column own = *column;
    for (size_t i = 0; i < count; i++)
        xr_store_cell(&own, rows + i * stride, values[i]);
}

/* An enum mostly repeats itself, so a short word is looked up only if the line before has another.
 */
static uint32_t scan_words(const xr_lines *lines, size_t index, const xr_column *column,
                           uint32_t *values)
{
    uint32_t left = 0;
    uint64_t known = 0;
    int64_t value = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const char *const at = lines->text + lines->gaps[index][i] + 1;
        const size_t size = lines->gaps[index + 1][i] - lines->gaps[index][i] - 1;
        const uint64_t word = size - 1 < 8 ? xr_u64(at) << (64 - 8 * size) : 0;
        if (word == 0 || word != known) {
            const bool is_read =
                scan_named(column, at, &value) == at + size && is_in_range(column, value);
            known = is_read ? word : 0;
            left |= (uint32_t)!is_read << i;
        }
        values[i] = (uint32_t)value;
    }
    return left;
}

/* Reads word `index` of each line. Returns a bit for each line whose value it has not stored. */
static uint32_t scan_column(const xr_lines *lines, size_t index, const xr_column *column,
                            uint8_t *rows, size_t stride)
{
    const size_t size = xr_type_size(column->type);
    if (column->bits ? column->least < 0 : size > sizeof(uint32_t))
        return UINT32_MAX;
    uint32_t values[XR_LINES_AT_ONCE];
    const uint32_t left =
        column->words ? scan_words(lines, index, column, values)
        : column->type == XR_F32
            ? xr_scan_floats(lines, index, values)
            : xr_scan_integers(lines, index, (int32_t)column->least,
                               (int32_t)(column->most < INT32_MAX ? column->most : INT32_MAX),
                               values);
    if (column->bits)
        scatter_bits(rows, stride, values, lines->count, column);
    else if (size == 4)
        scatter(rows + column->offset, stride, values, lines->count, 4);
    else if (size == 2)
        scatter(rows + column->offset, stride, values, lines->count, 2);
    else
        scatter(rows + column->offset, stride, values, lines->count, 1);
    return left;
}

/* Cuts the lines short at the first that is not plain. */
static void scan_columns(xr_lines *lines, size_t first, const xr_column *columns, size_t count,
                         uint8_t *rows, size_t stride)
{
    for (size_t i = first; i < first + count; i++, columns++) {
        for (uint32_t left = scan_column(lines, i, columns, rows, stride); left; left &= left - 1) {
            const size_t line = (size_t)__builtin_ctz(left);
            if (line >= lines->count)
                break;
            const char *const end =
                scan_cell(columns, lines->text + lines->gaps[i][line], rows + line * stride);
            if (end != lines->text + lines->gaps[i + 1][line])
                lines->count = line;
        }
    }
}

/* Takes a run of rows that are all short or all whole, a column at a time. */
static size_t scan_run(xr_reader *reader, const xr_shape *shape, bool is_short, xr_buffer *out)
{
    const xr_shape run = xr_run_shape(shape, is_short);
    const xr_text head = reader->line.head;
    const size_t unstored = shape->grid ? XR_COUNT(place) : 0;
    size_t total = 0;
    for (size_t count = XR_LINES_AT_ONCE; count == XR_LINES_AT_ONCE; total += count) {
        xr_lines lines;
        const size_t size = xr_split_lines(&lines, xr_between(reader->next, reader->limit), head,
                                           unstored + run.width);
        const size_t split = lines.count;
        if (split == 0)
            break;
        uint8_t *const rows = xr_room(out, split * run.size);
        uint8_t ignored[sizeof(uint64_t)];
        scan_columns(&lines, 0, place, unstored, ignored, 0);
        scan_columns(&lines, unstored, run.columns, run.width, rows, run.size);
        count = xr_run_length(shape, is_short, rows, lines.count);
        out->size += count * run.size;
        reader->next += count == split ? size : lines.gaps[0][count] - head.size;
    }
    return total;
}

size_t xr_scan_rows(xr_reader *reader, const xr_shape *shape, xr_buffer *out)
{
    if (!has_head(reader->next, reader->limit, reader->line.head))
        return 0;
    size_t count = shape->short_width ? scan_run(reader, shape, true, out) : 0;
    if (!shape->counted)
        count += scan_run(reader, shape, false, out);
    count += scan_one_by_one(reader, shape, out);
    reader->number += count;
    return count;
}

/* Compilers make vector code of both loops. */
static bool scan_pairs(const char *restrict at, uint8_t *restrict bytes)
{
    uint8_t values[2 * HEX_BYTES], invalid = 0;
    for (size_t i = 0; i < sizeof values; i++) {
        const uint8_t digit = (uint8_t)(at[i] - '0'), letter = (uint8_t)((at[i] | 0x20) - 'a');
        invalid |= (uint8_t)((digit > 9) & (letter > 5));
        values[i] = digit > 9 ? (uint8_t)(letter + 10) : digit;
    }
    for (size_t i = 0; i < HEX_BYTES; i++)
        bytes[i] = (uint8_t)(values[2 * i] << 4 | values[2 * i + 1]);
    return !invalid;
}

void xr_scan_hex_rows(xr_reader *reader, xr_buffer *out)
{
    const xr_text head = reader->line.head;
    while (has_head(reader->next, reader->limit, head)) {
        uint8_t *const row = xr_room(out, HEX_BYTES);
        const char *const at = reader->next + head.size;
        const char *const end = xr_is_blank(*at) && scan_pairs(at + 1, row)
                                    ? past_line_end(at + 1 + (size_t)2 * HEX_BYTES)
                                    : NULL;
        if (!end)
            break;
        out->size += HEX_BYTES;
        reader->next = end;
        reader->number++;
    }
}
