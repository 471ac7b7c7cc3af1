/* Where a picture is taken from. The sun has a camera too, to find shadows. */
#ifndef XR_RENDER_CAMERA_H
#define XR_RENDER_CAMERA_H

#include "stage.h"

/* In degrees. At 0,0 the eye is on the z axis, which models face; it moves right and up. */
typedef struct {
    float azimuth, elevation;
} view;

typedef struct {
    xr_vec3 target, right, up, back; /* `back` points at the eye */
    float distance;
    float scale;              /* samples for a unit of length at the target */
    float centre_x, centre_y; /* where the target is on the picture */
    uint32_t width, height;   /* in samples */
} camera;

/* One that shows much of a stage of this shape. */
view natural_view(const stage *set, xr_extent box);
xr_vec3 direction_of(view from);
/* Looks from the direction `back`, `radii` times as far off as the corners of `box`, and fills the
 * picture with the stage. */
camera frame_stage(const stage *set, xr_extent box, xr_vec3 back, float radii, uint32_t width,
                   uint32_t height);

/* x and y on the picture, and as z its nearness, which is 1 at the target and, unlike depth, even
 * across a triangle. It is 0 for a point that cannot be drawn. */
static inline xr_vec3 project(const camera *eye, xr_vec3 point)
{
    const xr_vec3 offset = xr_subtract(point, eye->target);
    const float nearness = eye->distance / (eye->distance - xr_dot(offset, eye->back));
    if (!is_drawable(point) || !(nearness > 0 && nearness < 16))
        return (xr_vec3){0};
    return (xr_vec3){eye->centre_x + xr_dot(offset, eye->right) * nearness * eye->scale,
                     eye->centre_y - xr_dot(offset, eye->up) * nearness * eye->scale, nearness};
}

#endif
