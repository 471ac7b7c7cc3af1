/* Finds the chunks of a list. Modders change a string in a hex editor and leave the chunk's size as
 * it was, so where a size does not lead to the next chunk, its header is looked for nearby. */
#include "record/chunk.h"

enum { NEARBY = 256, MOST_UNKNOWN_CHUNKS = 65536, DISTINCTIVE_ID = 0x100 };

const xr_chunk *xr_row_for(const xr_chunk_list *list, uint32_t id)
{
    const xr_chunk *first = NULL;
    for (size_t i = 0; list->table[i].name; i++) {
        if (list->table[i].id != xr_plain_id(id))
            continue;
        if (!(list->used >> i & 1))
            return &list->table[i];
        first = first ? first : &list->table[i];
    }
    return first;
}

bool xr_has_chunk(const xr_io *io, uint32_t id)
{
    for (const xr_found_chunk *piece = io->list->first; piece; piece = piece->next)
        if (xr_plain_id(piece->id) == id)
            return piece->payload.size > 0;
    return !io->decoding;
}

void xr_report_missing_chunk(xr_io *io, const char *message)
{
    const xr_found_chunk *const last = io->list->last;
    if (last && last->stored_size > last->payload.size)
        xr_report_damage(io, "%s: the data is cut short, %zu bytes before the end of chunk 0x%x",
                         message, last->stored_size - last->payload.size, xr_plain_id(last->id));
    else
        xr_report_damage(io, "%s", message);
}

void xr_swap_paired_chunks(xr_io *io)
{
    const xr_cursor in = io->in;
    xr_buffer *const out = io->out;
    if (!io->second)
        return;
    io->in = io->other_in;
    io->other_in = in;
    io->out = io->other_out;
    io->other_out = out;
}

xr_found_chunk *xr_add_found_chunk(xr_arena *arena, xr_chunk_list *list, xr_found_chunk piece)
{
    xr_found_chunk *added = XR_NEW(arena, xr_found_chunk, 1);
    *added = piece;
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
    list->count++;
    return added;
}

xr_found_chunk xr_chunk_at(xr_bytes bytes)
{
    const uint32_t size = xr_u32(bytes.data + 4);
    return (xr_found_chunk){
        .id = xr_u32(bytes.data),
        .stored_size = size,
        .payload = {bytes.data + XR_HEADER_SIZE, xr_min(size, bytes.size - XR_HEADER_SIZE)}};
}

static bool has_header(xr_bytes bytes, size_t at)
{
    return at + XR_HEADER_SIZE <= bytes.size;
}

static size_t stored_end(xr_bytes bytes, size_t at)
{
    return at + XR_HEADER_SIZE + xr_u32(bytes.data + at + 4);
}

bool xr_is_chunk_list(xr_bytes bytes)
{
    size_t at = 0;
    while (has_header(bytes, at))
        at = stored_end(bytes, at);
    return at == bytes.size;
}

static bool is_known(const xr_chunk_list *list, xr_bytes bytes, size_t at)
{
    return has_header(bytes, at) && xr_row_for(list, xr_u32(bytes.data + at));
}

static bool is_boundary(const xr_chunk_list *list, xr_bytes bytes, size_t at)
{
    return at == bytes.size || is_known(list, bytes, at);
}

/* Ordinary data is full of small numbers, so a header with a small id must also lead to another. */
static bool is_likely_header(const xr_chunk_list *list, xr_bytes bytes, size_t at)
{
    if (!is_known(list, bytes, at) || xr_u32(bytes.data + at + 4) == 0)
        return false;
    const uint32_t id = xr_plain_id(xr_u32(bytes.data + at));
    for (const xr_found_chunk *piece = list->first; piece; piece = piece->next)
        if (xr_plain_id(piece->id) == id)
            return false;
    const size_t end = stored_end(bytes, at);
    return id >= DISTINCTIVE_ID ? end <= bytes.size + NEARBY : is_boundary(list, bytes, end);
}

/* Returns where a payload really ends, looking `back` and `ahead` bytes from where its size says.
 */
static size_t true_end(const xr_chunk_list *list, xr_bytes bytes, size_t start, size_t end,
                       size_t back, size_t ahead)
{
    for (size_t step = 1; step <= back; step++) {
        if (step <= ahead && is_likely_header(list, bytes, end + step))
            return end + step;
        if (step <= end - start && is_likely_header(list, bytes, end - step))
            return end - step;
    }
    return xr_min(end, bytes.size);
}

size_t xr_walk_chunks(xr_arena *arena, xr_chunk_list *list, xr_bytes bytes)
{
    const bool sound = list->is_sound = xr_is_chunk_list(bytes);
    const size_t most = list->table[0].name ? XR_MOST_CHUNKS : MOST_UNKNOWN_CHUNKS;
    size_t at = 0;
    while (has_header(bytes, at) && list->count < most) {
        const bool known = is_known(list, bytes, at);
        size_t end = stored_end(bytes, at);
        const bool is_padding = xr_u64(bytes.data + at) == 0;
        if (!known && (end > bytes.size || is_padding))
            break;
        xr_found_chunk *piece = xr_add_found_chunk(
            arena, list, xr_chunk_at((xr_bytes){bytes.data + at, bytes.size - at}));
        at += XR_HEADER_SIZE;
        /* By chance a wrong size may land on a known id, or the list may add up all the same. */
        const size_t reach = sound ? XR_HEADER_SIZE - 1 : NEARBY;
        if (known && !is_boundary(list, bytes, end))
            end = true_end(list, bytes, at, end, reach, reach);
        else if (known && !sound && !(xr_row_for(list, piece->id)->flags & XR_COMPRESSIBLE) &&
                 end < bytes.size && !is_likely_header(list, bytes, end))
            end = true_end(list, bytes, at, end, reach, 0);
        piece->payload.size = end - at;
        piece->later = bytes.size - end;
        at = end;
    }
    if (list->last)
        list->last->slack = bytes.size - at;
    return at;
}
