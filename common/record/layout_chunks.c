/* The calls of the layout language that are about chunks. */
#include "record/chunk.h"

void xr_chunks(xr_io *io, const xr_chunk *table)
{
    if (xr_stopped(io))
        return;
    xr_chunk_list list = {.table = table};
    xr_chunk_list *const outer = io->list;
    io->list = &list;
    if (io->decoding)
        xr_decode_chunks(io);
    else
        xr_encode_chunks(io);
    io->list = outer;
}

void xr_chunks_with_context(xr_io *io, const xr_chunk *table, void *context)
{
    void *const outer = io->context;
    io->context = context;
    xr_chunks(io, table);
    io->context = outer;
}

void xr_one_value(xr_io *io)
{
    const char *const key = io->row->name, *const spec = key + strlen(key) + 1;
    if (strcmp(spec, "string") == 0)
        xr_string(io, key);
    else if (strcmp(spec, "asset") == 0)
        xr_asset(io, key);
    else
        xr_field(io, key, spec);
}

bool xr_take_released_raw(xr_io *io)
{
    if (io->decoding || xr_stopped(io) || !xr_at_record(io->source, "raw"))
        return false;
    xr_putf(&io->encoder->unchecked, "%s,", io->row->name);
    xr_undescribed(io);
    return true;
}

void xr_switch_chunks(xr_io *io, const xr_chunk *table)
{
    io->list->table = table;
}

uint32_t xr_numbered_chunks(xr_io *io, xr_layout *layout)
{
    return io->decoding ? xr_decode_numbered(io, layout) : xr_encode_numbered(io, layout);
}

void xr_pair_with_chunk(xr_io *io, uint32_t id)
{
    static const uint8_t header[XR_HEADER_SIZE];
    if (xr_stopped(io))
        return;
    if (io->decoding) {
        xr_open_paired_chunk(io, id);
        return;
    }
    io->second = XR_NEW(xr_arena_of(io), xr_found_chunk, 1);
    io->second->id = id;
    io->other_out->size = 0;
    xr_put(io->other_out, header, sizeof header);
}
