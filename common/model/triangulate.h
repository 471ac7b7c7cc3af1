/* Cutting a polygon into triangles. */
#ifndef XR_MODEL_TRIANGULATE_H
#define XR_MODEL_TRIANGULATE_H

#include "model/maths.h"

/* The time for a concave polygon grows with the square of its corners. */
enum { XR_MOST_CONCAVE_CORNERS = 4096 };

/* Along its normal, and twice its area long. */
xr_vec3 xr_polygon_area(const xr_vec3 *corners, size_t count);
/* Fills in `count` - 2 triangles, as positions in `corners`, that turn the way the polygon does.
 * False if it is concave and past the limit, or if `scratch` failed. */
bool xr_triangulate(const xr_vec3 *corners, size_t count, uint32_t *triangles, xr_buffer *scratch);

#endif
