/* Counts, sizes and checksums: worked out when encoding, recorded only where a file has others. */
#include "record/gaps.h"

#define STORED "u32 stored check"

void xr_emit_stored(xr_io *io, const char *key, uint32_t stored, uint32_t check)
{
    const uint32_t row[] = {stored, check};
    const char *const kept = xr_copy(xr_arena_of(io), row, sizeof row);
    xr_add_table(io->tree, io->scope, key, STORED, kept, 1)->kind = XR_FIELD;
}

bool xr_read_stored(xr_io *io, const char *key, xr_stored *stored)
{
    xr_buffer *const row = &io->encoder->scratch;
    const xr_shape *const shape = xr_at_record(io->source, key) ? xr_io_shape(io, STORED) : NULL;
    row->size = 0;
    if (!shape || !xr_source_row(io->source, shape, row) || io->encoder->clean)
        return false;
    *stored = (xr_stored){xr_u32(row->data), xr_u32(row->data + 4)};
    return true;
}

void xr_take_stored(xr_io *io, const char *key, uint32_t check, uint32_t *value)
{
    xr_stored stored = {0};
    if (xr_read_stored(io, key, &stored) && stored.check == check)
        *value = stored.value;
}

static inline void put_number(xr_buffer *out, xr_type type, uint32_t value)
{
    xr_set_u32(xr_room(out, sizeof value), value);
    out->size += xr_type_size(type);
}

xr_slot xr_slot_behind(const xr_io *io, xr_type type, uint32_t value)
{
    const size_t offset = io->decoding ? xr_bytes_left(io) : io->out->size;
    const bool in_paired_chunk = !io->decoding && io->out == &io->encoder->paired_chunk;
    return (xr_slot){(uint32_t)offset,      type & 15, in_paired_chunk,
                     !xr_failed(io->error), XR_STORED, value};
}

xr_slot xr_reserve(xr_io *io, xr_type type)
{
    if (!io->decoding) {
        put_number(io->out, type, 0);
        return xr_slot_behind(io, type, 0);
    }
    const size_t size = xr_type_size(type);
    const uint8_t *const at = xr_take(io, "a count or size", size);
    return xr_slot_behind(io, type,
                          !at         ? 0
                          : size == 4 ? xr_u32(at)
                          : size == 2 ? xr_u16(at)
                                      : *at);
}

static size_t most_in(xr_slot slot)
{
    return UINT32_MAX >> (32 - 8 * xr_type_size(slot.type));
}

void xr_settle_count(xr_io *io, xr_slot slot, size_t count, const char *key)
{
    if (!io->decoding && count > most_in(slot))
        xr_source_fail_scope(
            io->source,
            "there are %zu %s%s%s, and the format holds at most %zu; delete some, or "
            "share them out among several files",
            count, key ? "`" : "items", key ? key : "", key ? "` records" : "", most_in(slot));
    xr_settle(io, slot, "stored_count", count);
}

void xr_settle(xr_io *io, xr_slot slot, const char *stored_key, size_t derived)
{
    if (!slot.reserved || xr_failed(io->error))
        return;
    uint32_t value = (uint32_t)derived;
    if (io->decoding) {
        if (slot.value != value)
            xr_emit_stored(io, stored_key, slot.value, value);
        return;
    }
    const size_t size = xr_type_size(slot.type);
    if (derived > most_in(slot))
        xr_source_fail_scope(io->source,
                             "its %s would be %zu, and the format holds at most %zu; share the "
                             "items out among several files",
                             stored_key + strlen("stored_"), derived, most_in(slot));
    if (xr_at_record(io->source, stored_key))
        xr_take_stored(io, stored_key, value, &value);
    const xr_buffer *const buffer =
        slot.in_paired_chunk ? &io->encoder->paired_chunk : &io->encoder->out;
    xr_store_cell(&(xr_column){.type = slot.type}, buffer->data + slot.offset - size, value);
}

xr_bytes xr_bytes_since(const xr_io *io, xr_slot slot)
{
    if (io->decoding)
        return (xr_bytes){io->in.end - slot.offset, slot.offset - xr_bytes_left(io)};
    xr_fill_gaps(io, slot.offset);
    return (xr_bytes){io->out->data + slot.offset, io->out->size - slot.offset};
}

size_t xr_size_since(const xr_io *io, xr_slot slot)
{
    return io->decoding ? slot.offset - xr_bytes_left(io) : io->out->size - slot.offset;
}

void xr_derived(xr_io *io, xr_type type, const char *stored_key, uint32_t derived)
{
    xr_settle(io, xr_reserve(io, type), stored_key, derived);
}

void xr_constant(xr_io *io, xr_type type, uint32_t value)
{
    if (!io->decoding) {
        put_number(io->out, type, value);
        return;
    }
    const xr_slot slot = xr_reserve(io, type);
    if (slot.reserved && slot.value != value)
        xr_reject(io, "the number before this byte must be %u, but is %u", value, slot.value);
}
