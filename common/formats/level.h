/* The file `level` of a compiled level: its shaders, visuals, lights, sectors and portals. The
 * vertices and indices of the visuals are in level.geom. */
#ifndef XR_FORMATS_LEVEL_H
#define XR_FORMATS_LEVEL_H

#include "formats/format.h"

/* Counts the triangles at full detail. `geom` is the decoded level.geom, which only trees with LODs
 * need. If the level has such trees and `geom` is NULL, this returns XR_NOT_APPLICABLE. */
int64_t xr_level_triangles(const xr_node *root, const xr_tree *geom);

#endif
