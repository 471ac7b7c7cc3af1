/* Casts rays against many triangles, for baking light and for finding the ground under a point. The
 * triangles are first sorted into a tree of bounding boxes, which any number of threads may share.
 * A ray meets both sides of a triangle. */
#ifndef XR_MODEL_RAYS_H
#define XR_MODEL_RAYS_H

#include "model/maths.h"

typedef struct {
    xr_vec3 corners[3]; /* they must be finite */
    float passing;      /* the share of light that it lets through: 0 if it is solid */
} xr_blocker;

typedef struct xr_ray_tree xr_ray_tree;

/* The tree has its own copy of the triangles. There may be none, and at most 2^30. */
const xr_ray_tree *xr_build_ray_tree(xr_arena *arena, const xr_blocker *triangles, size_t count);

typedef struct {
    xr_vec3 from, direction; /* the direction has length 1 */
    float reach;
} xr_ray;

/* Returns the share of light, from 0 to 1, that gets through all the triangles on the ray. */
float xr_light_passing(const xr_ray_tree *tree, xr_ray ray);

typedef struct {
    uint32_t triangle; /* its place in the list that the tree was built from */
    float distance;
} xr_hit;

/* Finds the nearest triangle on the ray, solid or not. Returns false if there is none. */
bool xr_first_hit(const xr_ray_tree *tree, xr_ray ray, xr_hit *hit);

#endif
