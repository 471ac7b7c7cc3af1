/* The layouts that a level of the released games shares with the older ones, and with the files
 * beside it. A level older than version 13 has no level.geom and holds its buffers itself. */
#ifndef XR_FORMATS_LEVEL_PARTS_H
#define XR_FORMATS_LEVEL_PARTS_H

#include "formats/format.h"

/* The corners of a portal or an occluder. */
#define XR_SIX_POINTS "f32 x0 y0 z0 x1 y1 z1 x2 y2 z2 x3 y3 z3 x4 y4 z4 x5 y5 z5"

/* geom.c */
void xr_vertex_buffers(xr_io *io);
void xr_index_buffers(xr_io *io);
void xr_window_sets(xr_io *io);

/* cform.c */
void xr_collision_mesh(xr_io *io);

/* level_parts.c */
void xr_level_shaders(xr_io *io);
void xr_level_portals(xr_io *io);
void xr_level_lights(xr_io *io);
void xr_level_glows(xr_io *io);
void xr_level_sectors(xr_io *io);
/* As many items of this size as fit the rest of the chunk. */
xr_count xr_whole_items(const xr_io *io, size_t item_size);
/* The 104 bytes that describe a light to Direct3D. */
void xr_direct3d_light(xr_io *io);

/* level_old.c has the chunks of versions 4 to 12. Returns NULL for any other version. The first row
 * of each table stands for the header, which has been read by then. */
const xr_chunk *xr_old_level_chunks(int64_t version);

#endif
