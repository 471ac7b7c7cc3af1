/* Placements as matrices: only their axes and origin count here. */
#ifndef XR_MODEL_AFFINE_H
#define XR_MODEL_AFFINE_H

#include "model/model.h"

#define XR_UNMOVED ((xr_placement){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define XR_UNSCALED ((xr_vec3){1, 1, 1})

xr_placement xr_placement_of(xr_pose pose, xr_vec3 scale);
/* `inner` acts first. */
xr_placement xr_place_within(const xr_placement *outer, const xr_placement *inner);
/* False if it flattens space, and so has none. */
bool xr_invert_placement(const xr_placement *placement, xr_placement *inverse);
/* A mirror image gets a negative x scale. False if it is sheared, and so only near to these. */
bool xr_split_placement(const xr_placement *placement, xr_pose *pose, xr_vec3 *scale);
/* The even scale that would change a volume as much. */
float xr_mean_scale(const xr_placement *placement);
/* Whether they differ by no more than rounding and other programs' arithmetic. */
bool xr_same_placement(const xr_placement *a, const xr_placement *b);
/* Whether no part of the difference is over `most`. */
bool xr_is_near(xr_vec3 a, xr_vec3 b, float most);

#endif
