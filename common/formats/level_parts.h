/* The layouts that a level of the released games shares with the older ones, and with the files
 * beside it. A level older than version 13 has no level.geom and holds its buffers itself. */
#ifndef XR_FORMATS_LEVEL_PARTS_H
#define XR_FORMATS_LEVEL_PARTS_H

#include "formats/format.h"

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
/* The 104 bytes that describe a light to Direct3D. */
void xr_direct3d_light(xr_io *io);

/* level_old.c has the chunks of versions 4 to 12. Returns NULL for any other version. The first row
 * of each table stands for the header, which has been read by then. */
const xr_chunk *xr_old_level_chunks(int64_t version);

#endif
