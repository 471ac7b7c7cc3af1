/* A compiled level's scene graph. Its vertices and indices are in level.geom. */
#ifndef XR_FORMATS_LEVEL_H
#define XR_FORMATS_LEVEL_H

#include "formats/format.h"

/* At full detail. Only progressive trees need `geom`, a decoded level.geom; XR_NOT_APPLICABLE if
 * there are such and it is NULL. */
int64_t xr_level_triangles(const xr_node *root, const xr_tree *geom);

#endif
