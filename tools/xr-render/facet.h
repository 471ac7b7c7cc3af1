/* A facet is a triangle of the stage as one camera sees it. These functions find the position,
 * normal and colour of its surface at a given place on the picture. */
#ifndef XR_RENDER_FACET_H
#define XR_RENDER_FACET_H

#include "camera.h"

typedef struct {
    const piece *piece;
    const uint32_t *indices;
    uint32_t number;
    xr_vec3 corners[3]; /* projected */
    bool is_reversed;   /* the camera sees its back */
} facet;

/* Returns the facet for a shape number (see stage.h). */
facet find_facet(const stage *set, const camera *eye, uint32_t number);

/* Returns twice the signed area of the triangle from `a` to `b` to (x, y) on the picture. */
static inline float twice_area(xr_vec3 a, xr_vec3 b, float x, float y)
{
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static inline bool is_anticlockwise(const xr_vec3 corners[3])
{
    return twice_area(corners[0], corners[1], corners[2].x, corners[2].y) < 0;
}

typedef struct {
    xr_vec3 position;
    xr_vec3 normal, flat_normal; /* of unit length, on the camera's side */
} surface_point;

/* x and y are on the picture. The colour is the mean over a square of `size` samples a side. */
surface_point surface_at(const facet *face, float x, float y);
colour colour_at(const facet *face, float x, float y, float size);

#endif
