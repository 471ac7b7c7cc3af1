/* Counts, sizes and checksums: worked out when encoding, recorded only where a file has others. */
#include "record/io.h"

#include "compress/crc32.h"

#define STORED "u32 stored check"

void xr_emit_stored(xr_io *io, const char *key, uint32_t stored, uint32_t check)
{
    const uint32_t row[] = {stored, check};
    xr_node *node = xr_add_table(io->tree, io->scope, key, STORED,
                                 xr_copy(xr_arena_of(io), row, sizeof row), 1);
    if (node)
        node->kind = XR_FIELD;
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
        slot.offset = xr_left(io);
    } else {
        xr_put(io->out, &slot.value, xr_type_size(type));
        slot.buffer = io->out;
        slot.offset = io->out->size;
    }
    slot.reserved = !xr_stopped(io) && (io->decoding || !io->out->failed);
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

/* The bytes between a slot of the current cursor and the cursor. */
static xr_bytes since(const xr_io *io, xr_slot slot)
{
    if (io->decoding)
        return (xr_bytes){io->in.end - slot.offset, slot.offset - xr_left(io)};
    return (xr_bytes){io->out->data + slot.offset, io->out->size - slot.offset};
}

void xr_settle_crc(xr_io *io, xr_slot slot)
{
    if (slot.reserved && !xr_stopped(io) && (io->exact || !io->decoding))
        xr_settle(io, slot, "stored_crc", xr_crc32(0, since(io, slot)));
}

xr_slot xr_shown(xr_io *io, const char *key)
{
    const uint32_t value = (uint32_t)xr_field(io, key, "u32");
    return (xr_slot){io->out, io->out ? io->out->size : 0, XR_U32, value, !xr_stopped(io)};
}

void xr_correct(xr_io *io, xr_slot slot, const char *key, uint32_t derived)
{
    if (io->decoding || derived == slot.value)
        return;
    xr_warn(io, "`%s` is written as %u, not %u, to match the rows", key, derived, slot.value);
    xr_settle(io, slot, "stored_count", derived);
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
        xr_reject(io, "expected %u before this, found %u", value, slot.value);
}

xr_sized xr_begin_sized(xr_io *io, const char *name)
{
    const xr_sized sized = {xr_reserve(io, XR_U32), io->in.end};
    if (io->decoding && xr_take(io, "the chunk", sized.size.value)) {
        io->in = (xr_cursor){io->in.at - sized.size.value, io->in.at};
        xr_note_site(io, (xr_site){.name = name, .payload = io->in.at});
    }
    return sized;
}

void xr_end_sized(xr_io *io, xr_sized sized)
{
    xr_tail(io);
    if (io->decoding)
        io->in.end = sized.outer_end;
    else if (sized.size.reserved)
        xr_settle(io, sized.size, "stored_size", since(io, sized.size).size);
}
