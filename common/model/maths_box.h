/* Finds a small box around a set of points. The box may be turned, as those of bones are. */
#ifndef XR_MODEL_MATHS_BOX_H
#define XR_MODEL_MATHS_BOX_H

#include "model/maths.h"

typedef struct {
    xr_vec3 *items;
    size_t count;
} xr_points;

typedef struct {
    xr_vec3 axes[3], center, half_size;
} xr_turned_box;

/* The points must be finite. The box is turned only if that makes it clearly smaller, and need not
 * be the very smallest. Without points it has no size. */
xr_turned_box xr_box_around(xr_points points);

#endif
