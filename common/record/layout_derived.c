/* Counts, sizes and checksums: worked out when encoding, recorded only where a file has others. */
#include "record/io.h"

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
    if (!shape || xr_source_rows(io->source, key, shape, false, row) != 1 || io->encoder->clean)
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

xr_slot xr_reserve(xr_io *io, xr_type type)
{
    xr_slot slot = {.type = type};
    if (io->decoding) {
        const uint8_t *const at = xr_take(io, "a count or size", xr_type_size(type));
        if (at)
            memcpy(&slot.value, at, xr_type_size(type));
        slot.offset = xr_bytes_left(io);
    } else {
        xr_put(io->out, &slot.value, xr_type_size(type));
        slot.buffer = io->out;
        slot.offset = io->out->size;
    }
    slot.reserved = !xr_stopped(io);
    return slot;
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
    if (!slot.reserved || xr_stopped(io))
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
    xr_take_stored(io, stored_key, value, &value);
    xr_buffer *const buffer = slot.buffer;
    if (buffer)
        memcpy(buffer->data + slot.offset - size, &value, size);
}

xr_bytes xr_bytes_since(const xr_io *io, xr_slot slot)
{
    if (io->decoding)
        return (xr_bytes){io->in.end - slot.offset, slot.offset - xr_bytes_left(io)};
    return (xr_bytes){io->out->data + slot.offset, io->out->size - slot.offset};
}

void xr_derived(xr_io *io, xr_type type, const char *stored_key, uint32_t derived)
{
    xr_settle(io, xr_reserve(io, type), stored_key, derived);
}

void xr_constant(xr_io *io, xr_type type, uint32_t value)
{
    if (!io->decoding) {
        xr_put(io->out, &value, xr_type_size(type));
        return;
    }
    const xr_slot slot = xr_reserve(io, type);
    if (slot.reserved && slot.value != value)
        xr_reject(io, "the number before this byte must be %u, but is %u", value, slot.value);
}
