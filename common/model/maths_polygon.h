/* Cuts a polygon, which may be concave, into triangles. */
#ifndef XR_MODEL_MATHS_POLYGON_H
#define XR_MODEL_MATHS_POLYGON_H

#include "model/maths.h"

/* The time to cut a concave polygon grows with the square of its corners, so there is a limit. */
enum { XR_MOST_CONCAVE_CORNERS = 4096 };

/* Returns a vector along the polygon's normal, whose length is twice its area. */
xr_vec3 xr_polygon_area(const xr_vec3 *corners, size_t count);
/* Fills in `count` - 2 triangles, as indices into `corners`, with the same winding as the polygon.
 * Returns false if the polygon is concave and has more corners than the limit. */
bool xr_triangulate(const xr_vec3 *corners, size_t count, uint32_t *triangles, xr_buffer *scratch);

#endif
