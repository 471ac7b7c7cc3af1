#include "record/print_row.h"

#include "base/print_number.h"
#include "base/text.h"

enum { HEAD_STEP = 32, BYTES_A_LINE = 32 };

static char *print_word(char *at, xr_text word)
{
    memcpy(at, word.data, word.size);
    return at + word.size;
}

static char *print_flags(char *at, const char *words, uint64_t value)
{
    const char *const start = at;
    xr_text rest = xr_text_of(words);
    for (uint64_t bit = 1; rest.data && bit <= value; bit <<= 1) {
        const xr_text word = xr_next_piece(&rest, ',');
        if (value & bit && word.size > 0) {
            at = print_word(at, word);
            *at++ = '\t';
            value &= ~bit;
        }
    }
    return value || at == start ? xr_print_unsigned(at, value) : at - 1;
}

static char *print_named(char *at, const xr_column *column, int64_t value)
{
    if (column->flags)
        return print_flags(at, column->words, (uint64_t)value);
    const xr_text word = xr_word_at(column->words, (uint64_t)value);
    return word.size > 0 ? print_word(at, word) : xr_print_signed(at, value);
}

static inline char *print_cells(char *at, const xr_column *column, size_t width, const uint8_t *row)
{
    for (const xr_column *const end = column + width; column < end; column++) {
        *at++ = '\t';
        if (column->type == XR_F32)
            at = xr_print_float_bits(at, xr_u32(row + column->offset));
        else if (column->words)
            at = print_named(at, column, xr_load_cell(column, row));
        else if (column->type == XR_U64)
            at = xr_print_unsigned(at, (uint64_t)xr_load_cell(column, row));
        else
            at = xr_print_signed(at, xr_load_cell(column, row));
    }
    return at;
}

static inline char *print_row(char *at, const xr_shape *shape, const uint8_t *row, size_t index)
{
    if (shape->grid) {
        *at++ = '\t';
        at = xr_print_unsigned(at, index % shape->grid);
        *at++ = '\t';
        at = xr_print_unsigned(at, index / shape->grid);
    }
    if (!shape->counted)
        return print_cells(at, shape->columns,
                           xr_is_short(shape, row) ? shape->short_width : shape->width, row);
    for (size_t group = 0; group < row[0]; group++)
        at = print_cells(at, shape->columns, shape->width, row + 1 + group * shape->size);
    return at;
}

/* No row needs more text than its numbers and all the words of its shape. */
static size_t longest_row(const xr_shape *shape)
{
    const size_t group = (size_t)(shape->width + 3) * XR_NUMBER_ROOM + strlen(shape->spec);
    return shape->counted ? UINT8_MAX * group : group;
}

void xr_print_rows(xr_buffer *out, xr_buffer *head, const xr_node *node)
{
    /* Copies of a fixed size are much the faster, so the head is copied with some slack. */
    if (!xr_room(head, HEAD_STEP))
        return;
    const xr_shape shape = *node->shape;
    const xr_bytes start = xr_contents(head);
    const size_t room = start.size + HEAD_STEP + longest_row(&shape);
    const uint8_t *row = node->data;
    for (size_t index = 0, count = node->count; index < count; index++) {
        char *at = xr_room(out, room);
        if (!at)
            return;
        for (size_t done = 0; done < start.size; done += HEAD_STEP)
            memcpy(at + done, start.data + done, HEAD_STEP);
        at = print_row(at + start.size, &shape, row, index);
        *at++ = '\n';
        xr_filled(out, at);
        row += xr_row_size(&shape, row);
    }
}

void xr_print_first_row(xr_buffer *out, const xr_node *node)
{
    char *at = xr_room(out, longest_row(node->shape));
    if (at)
        xr_filled(out, print_row(at, node->shape, node->data, 0));
}

void xr_print_hex(xr_buffer *out, const xr_buffer *head, xr_bytes bytes)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t done = 0; done < bytes.size;) {
        char *at = xr_room(out, head->size + (size_t)2 * BYTES_A_LINE + 2);
        if (!at)
            return;
        at = print_word(at, (xr_text){(const char *)head->data, head->size});
        *at++ = '\t';
        for (const size_t end = xr_min(bytes.size, done + BYTES_A_LINE); done < end; done++) {
            *at++ = digits[bytes.data[done] >> 4];
            *at++ = digits[bytes.data[done] & 15];
        }
        *at++ = '\n';
        xr_filled(out, at);
    }
}
