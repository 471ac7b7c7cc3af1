#include "formats/size_layouts.h"

#include "record/io.h"

xr_slot xr_editable_count(xr_io *io, const char *key)
{
    return xr_slot_behind(io, XR_U32, (uint32_t)xr_field(io, key, "u32"));
}

void xr_correct_count(xr_io *io, xr_slot slot, const char *key, uint32_t derived)
{
    if (io->decoding || derived == slot.value)
        return;
    xr_warn_on_pack(io, "`%s` is written as %u, not %u, to match the rows", key, derived,
                    slot.value);
    xr_settle(io, slot, "stored_count", derived);
}

xr_sized xr_begin_sized(xr_io *io, const char *name)
{
    const xr_sized sized = {xr_reserve(io, XR_U32), io->in.end};
    if (io->decoding && xr_take(io, "the chunk", sized.size.value)) {
        io->in = (xr_cursor){io->in.at - sized.size.value, io->in.at};
        xr_note_location(io, (xr_chunk_location){.name = name, .payload = io->in.at});
    }
    return sized;
}

void xr_end_sized(xr_io *io, xr_sized sized)
{
    xr_leftover_bytes(io);
    if (io->decoding)
        io->in.end = sized.outer_end;
    else if (sized.size.reserved)
        xr_settle(io, sized.size, "stored_size", xr_size_since(io, sized.size));
}
