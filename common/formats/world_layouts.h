/* The small layouts that the side files of a level, the navigation files and the spawn files share.
 */
#ifndef XR_FORMATS_WORLD_LAYOUTS_H
#define XR_FORMATS_WORLD_LAYOUTS_H

#include "formats/shared_layouts.h"
#include "formats/size_layouts.h"

/* The 16 bytes by which the game tells whether two files come from the same build. */
#define XR_GUID "u64 g0 g1"
/* A place on the ground: its position, its node of level.ai, and its distance from a graph vertex.
 */
#define XR_LEVEL_POINT XR_VEC3 " u32 node f32 distance"

/* A chunk that always stands at this place, and so needs no step in the record path. Its layout
 * goes between this call and xr_end_fixed_chunk. Only xr-chunks shows the name. */
xr_sized xr_begin_fixed_chunk(xr_io *io, uint32_t id, const char *name);
/* Rejects the chunk if its layout has left bytes over. */
void xr_end_fixed_chunk(xr_io *io, xr_sized chunk);
/* Settles a slot that holds the size of all that has followed it, and perhaps of itself too. */
void xr_settle_size(xr_io *io, xr_slot slot, const char *stored_key, bool counts_itself);
/* A whole file of numbered chunks, each an item in the branch `label`. */
void xr_numbered_file(xr_io *io, const char *label, xr_layout *item);

/* For recognisers. Whether the bytes are chunks numbered from 0, and `fits` accepts each payload.
 */
bool xr_is_numbered_list(xr_bytes bytes, bool (*fits)(xr_bytes payload, uint32_t index));
/* Returns how many bytes the printable string at the start takes with its NUL; 0 if there is none.
 */
size_t xr_printable_string_size(xr_bytes bytes);

/* Returns the bytes after the first `count`, of which there may be fewer. */
static inline xr_bytes xr_bytes_after(xr_bytes bytes, size_t count)
{
    count = xr_min(count, bytes.size);
    return (xr_bytes){bytes.data + count, bytes.size - count};
}

#endif
