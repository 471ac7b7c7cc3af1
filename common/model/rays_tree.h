/* The inside of an xr_ray_tree, which rays_build.c makes and rays_cast.c walks. Each node has up to
 * four children and each leaf up to four triangles. Their numbers lie side by side, so that vector
 * instructions test a ray against all four at once. */
#ifndef XR_MODEL_RAYS_TREE_H
#define XR_MODEL_RAYS_TREE_H

#include "model/rays.h"

/* The usual operators work on these lane by lane; a comparison gives -1 where it holds. They
 * ask for no more alignment than an arena gives. */
typedef float floats __attribute__((vector_size(16), aligned(4)));
typedef int32_t masks __attribute__((vector_size(16), aligned(4)));

enum { LANES = 4, DEEPEST_TREE = 64 };

typedef struct {
    floats bounds[2][3];     /* the low and the high side, on each axis; inside out if unused */
    int32_t children[LANES]; /* the number of a node, or the complement (~) of that of a leaf */
} tree_node;

/* An unused lane is all zero, and no ray meets such a triangle. */
typedef struct {
    floats corner[3], edges[2][3];
    float passing[LANES];
    uint32_t numbers[LANES];
} tree_leaf;

struct xr_ray_tree {
    tree_node *nodes; /* the first is the root */
    tree_leaf *leaves;
};

static inline floats all_lanes(float value)
{
    return (floats){value, value, value, value};
}

/* SSE has an instruction for each of the next three, which compilers do not find by themselves. */
static inline floats lesser(floats a, floats b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return (floats)(((a < b) & (masks)a) | (~(a < b) & (masks)b));
#endif
}

static inline floats greater(floats a, floats b)
{
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return (floats)(((a > b) & (masks)a) | (~(a > b) & (masks)b));
#endif
}

/* Returns a bit for each lane in which a comparison held. */
static inline uint32_t bits_of(masks mask)
{
#ifdef __SSE__
    return (uint32_t)__builtin_ia32_movmskps((floats)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

#endif
