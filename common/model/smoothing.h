/* The normals of a source mesh. It stores a number a face, whose meaning differs between games. */
#ifndef XR_MODEL_SMOOTHING_H
#define XR_MODEL_SMOOTHING_H

#include "model/maths.h"

typedef enum {
    XR_GUESS_SMOOTHING,
    XR_SOC_SMOOTHING, /* groups */
    XR_COP_SMOOTHING, /* a bit for each hard edge */
} xr_smoothing;

/* Few files say whose smoothing they have, but the numbers of most show it. Returns `otherwise` if
 * they do not. */
xr_smoothing xr_likely_smoothing(xr_arena *arena, const xr_node *root, xr_smoothing otherwise);
/* Three a face: the stored normals if there are any. The mesh has faces, with indices in range.
 * NULL without memory. */
xr_vec3 *xr_corner_normals(xr_arena *arena, const xr_node *mesh, xr_smoothing smoothing);

#endif
