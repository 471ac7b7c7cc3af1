/* A camera projects the stage onto a grid of samples, of which each pixel has several. The sun has
 * a camera too, which is used to find shadows. */
#ifndef XR_RENDER_CAMERA_H
#define XR_RENDER_CAMERA_H

#include "stage.h"

/* These angles are in degrees. At 0,0 the camera is on the Z axis, which models face. The azimuth
 * moves it to the right, and the elevation up. */
typedef struct {
    float azimuth, elevation;
} view;

typedef struct {
    xr_vec3 target, right, up, back; /* `back` points at the eye */
    float distance;
    float scale;              /* samples per unit of length, at the target */
    float centre_x, centre_y; /* where the target is on the picture */
    uint32_t width, height;   /* in samples */
} camera;

typedef struct {
    xr_extent box;     /* its low end is above its high end if there is nothing to draw */
    size_t undrawable; /* the number of shapes that were left out */
} stage_bounds;

/* Measures what a picture must hold: in the world if `eye` is NULL, and else as `eye` projects it.
 * Glowing meshes such as beams of light may run out of the picture, unless there is nothing else.
 */
stage_bounds measure_stage(const stage *set, const camera *eye);
/* Chooses a view that shows the stage well. */
view natural_view(const stage *set, xr_extent box);
xr_vec3 direction_of(view from);
/* Places a camera in the direction `back`, at `radii` times the radius of `box`, and zooms it so
 * that the stage fills the picture. */
camera frame_stage(const stage *set, xr_extent box, xr_vec3 back, float radii, uint32_t width,
                   uint32_t height);

/* Returns a point's x and y on the picture, and as z its nearness: the inverse of its depth, 1 at
 * the target. Unlike depth, nearness is linear across a triangle. It is 0 if it cannot be drawn. */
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
