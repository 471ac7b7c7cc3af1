#include "formats/world_layouts.h"

#include "record/chunk.h"

xr_sized xr_begin_fixed_chunk(xr_io *io, uint32_t id, const char *name)
{
    xr_constant(io, XR_U32, id);
    return xr_begin_sized(io, name);
}

void xr_end_fixed_chunk(xr_io *io, xr_sized chunk)
{
    xr_expect_chunk_end(io);
    xr_end_sized(io, chunk);
}

void xr_settle_size(xr_io *io, xr_slot slot, const char *stored_key, bool counts_itself)
{
    if (slot.reserved && !xr_stopped(io))
        xr_settle(io, slot, stored_key,
                  xr_size_since(io, slot) + (counts_itself ? xr_type_size(slot.type) : 0));
}

void xr_numbered_file(xr_io *io, const char *label, xr_layout *item)
{
    xr_enter(io, label);
    const uint32_t count = xr_numbered_chunks(io, item);
    xr_leave(io);
    if (xr_bytes_left(io) > 0)
        xr_report_damage(io, "the last %zu bytes are not a chunk with the number %u",
                         xr_bytes_left(io), count);
}

bool xr_is_numbered_list(xr_bytes bytes, bool (*fits)(xr_bytes payload, uint32_t index))
{
    uint32_t index = 0;
    for (; bytes.size >= XR_HEADER_SIZE && xr_u32(bytes.data) == index; index++) {
        const xr_found_chunk item = xr_chunk_at(bytes);
        if (item.payload.size != item.stored_size || !fits(item.payload, index))
            return false;
        bytes = xr_bytes_after(bytes, XR_HEADER_SIZE + item.payload.size);
    }
    return index > 0 && bytes.size == 0;
}

size_t xr_printable_string_size(xr_bytes bytes)
{
    size_t size = 0;
    while (size < bytes.size && bytes.data[size] >= ' ')
        size++;
    return size < bytes.size && bytes.data[size] == '\0' ? size + 1 : 0;
}
