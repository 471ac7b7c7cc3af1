/* Fields, tables and raw bytes. */
#include "record/gaps.h"

static inline void emit_rows(xr_io *io, const char *key, xr_kind kind, const xr_shape *shape,
                             const uint8_t *data, uint32_t count)
{
    if (data && count > 0) {
        xr_node *const node = xr_append_node(io->tree->arena, io->scope, key, kind);
        node->data = data;
        node->shape = shape;
        node->count = count;
    }
}

static inline const uint8_t *one_row(xr_io *io, const char *key, const xr_shape *shape)
{
    const uint8_t *row = NULL;
    if (shape && io->decoding) {
        row = xr_take(io, key, shape->size);
        emit_rows(io, key, XR_FIELD, shape, row, 1);
    } else if (shape && xr_expect(io, key) && xr_source_row(io->source, shape, io->out)) {
        row = io->out->data + io->out->size - shape->size;
    }
    return row;
}

const uint8_t *xr_field_bytes(xr_io *io, const char *key, const char *spec)
{
    return one_row(io, key, xr_io_shape(io, spec));
}

int64_t xr_field(xr_io *io, const char *key, const char *spec)
{
    const xr_shape *const shape = xr_io_shape(io, spec);
    const uint8_t *const row = one_row(io, key, shape);
    return row ? xr_load_cell(&shape->columns[0], row) : 0;
}

static uint32_t rows_to_decode(xr_io *io, xr_count count, size_t row_size)
{
    if (count.slot.mode != XR_TO_END)
        return count.slot.value;
    io->ran_to_end = true;
    return (uint32_t)(xr_bytes_left(io) / row_size);
}

static uint32_t decode_ragged(xr_io *io, const char *key, const xr_shape *shape, xr_count count)
{
    const uint8_t *const start = io->in.at;
    const size_t least = xr_least_row_size(shape), all = xr_bytes_left(io);
    const bool to_end = count.slot.mode == XR_TO_END;
    size_t left = all;
    uint32_t rows = 0;
    for (; to_end ? left > 0 : rows < count.slot.value; rows++) {
        const size_t size = left < least ? least : xr_row_size(shape, start + all - left);
        if (size > left) {
            io->in.at += all - left;
            return xr_take(io, key, size) != NULL; /* for its message */
        }
        left -= size;
    }
    io->in.at += all - left;
    emit_rows(io, key, XR_TABLE, shape, start, rows);
    return rows;
}

static const uint8_t *take_rows(xr_io *io, const char *key, uint32_t rows, size_t row_size)
{
    const size_t size = rows * row_size;
    if (size > xr_bytes_left(io))
        xr_reject(io, "count %u needs %zu bytes, %zu left", rows, size, xr_bytes_left(io));
    return xr_take(io, key, size);
}

static uint32_t settle_rows(xr_io *io, const char *key, xr_count count, size_t rows)
{
    if (count.slot.mode == XR_STORED)
        xr_settle_count(io, count.slot, rows, key);
    else if (count.slot.mode == XR_EXACT && rows != count.slot.value)
        xr_refuse_to_pack(io, "`%s` has %zu rows where %u are needed; add or delete some", key,
                          rows, count.slot.value);
    return (uint32_t)rows;
}

uint32_t xr_table(xr_io *io, const char *key, const char *spec, xr_count count)
{
    const xr_shape *const shape = xr_io_shape(io, spec);
    if (!shape)
        return 0;
    if (!io->decoding) {
        size_t rows = 0;
        if (xr_at_record(io->source, key) && xr_expect(io, key) &&
            !(rows = xr_leave_gap(io, shape)))
            rows = xr_source_rows(io->source, key, shape, io->out);
        return settle_rows(io, key, count, rows);
    }
    if (xr_is_ragged(shape))
        return decode_ragged(io, key, shape, count);
    const uint32_t rows = rows_to_decode(io, count, shape->size);
    const uint8_t *const data = take_rows(io, key, rows, shape->size);
    emit_rows(io, key, XR_TABLE, shape, data, rows);
    return data ? rows : 0;
}

uint32_t xr_raw(xr_io *io, const char *key, xr_count count)
{
    if (io->decoding) {
        const uint32_t size = rows_to_decode(io, count, 1);
        const uint8_t *const data = take_rows(io, key, size, 1);
        emit_rows(io, key, XR_RAW, NULL, data, size);
        return data ? size : 0;
    }
    const size_t start = io->out->size;
    while (xr_at_record(io->source, key))
        xr_source_bytes(io->source, io->out);
    const size_t size = io->out->size - start;
    if (count.slot.mode != XR_EXACT)
        return settle_rows(io, key, count, size);
    if (size != count.slot.value)
        xr_refuse_to_pack(io, "`%s` has %zu bytes where %u are needed; add or delete some", key,
                          size, count.slot.value);
    return (uint32_t)size;
}

void xr_undescribed(xr_io *io)
{
    xr_raw(io, "raw", xr_to_end());
}

void xr_leftover_bytes(xr_io *io)
{
    if (io->decoding ? xr_bytes_left(io) == 0 : !xr_at_record(io->source, "raw"))
        return;
    if (io->decoding) {
        xr_raw(io, "raw", xr_given((uint32_t)xr_bytes_left(io)));
        return;
    }
    const size_t start = io->out->size;
    xr_undescribed(io);
    if (io->encoder->clean)
        io->out->size = start;
}
