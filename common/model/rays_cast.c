/* Walks the tree along a ray. It uses only operations whose results IEEE 754 fixes, so every
 * processor bakes the same light. */
#include "model/rays_tree.h"

/* A triangle is this much larger than it is, so that no ray slips through between two. */
#define OVERLAP 1e-5F

/* A ray with each of its numbers in all lanes, and the nodes and leaves that it has yet to enter.
 */
typedef struct {
    floats from[3], direction[3], inverse[3], reach;
    size_t near_side[3]; /* on each axis, 1 if the ray enters a box at its high side */
    size_t waiting;
    int32_t stack[LANES * DEEPEST_TREE];
} walk;

static inline void start_walk(walk *path, xr_ray ray)
{
    const float from[] = {ray.from.x, ray.from.y, ray.from.z};
    const float direction[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    for (size_t axis = 0; axis < 3; axis++) {
        const float step = fabsf(direction[axis]) > 1e-20F ? direction[axis] : 1e-20F;
        path->from[axis] = all_lanes(from[axis]);
        path->direction[axis] = all_lanes(direction[axis]);
        path->inverse[axis] = all_lanes(1 / step);
        path->near_side[axis] = step < 0;
    }
    path->reach = all_lanes(ray.reach);
    path->stack[0] = 0;
    path->waiting = 1;
}

static inline floats distance_to(const walk *path, const tree_node *node, size_t axis, size_t far)
{
    return (node->bounds[path->near_side[axis] ^ far][axis] - path->from[axis]) *
           path->inverse[axis];
}

/* Returns the next leaf whose box the ray enters, or NULL if there are no more. */
static inline const tree_leaf *next_leaf(walk *path, const xr_ray_tree *tree)
{
    while (path->waiting > 0) {
        const int32_t number = path->stack[--path->waiting];
        if (number < 0)
            return &tree->leaves[~number];
        const tree_node *const node = &tree->nodes[number];
        const floats enters =
            greater(greater(distance_to(path, node, 0, 0), distance_to(path, node, 1, 0)),
                    greater(distance_to(path, node, 2, 0), all_lanes(0)));
        const floats leaves =
            lesser(lesser(distance_to(path, node, 0, 1), distance_to(path, node, 1, 1)),
                   lesser(distance_to(path, node, 2, 1), path->reach));
        for (uint32_t lanes = bits_of(enters <= leaves); lanes; lanes &= lanes - 1)
            path->stack[path->waiting++] = node->children[__builtin_ctz(lanes)];
    }
    return NULL;
}

static inline floats dot(const floats a[3], const floats b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void cross(floats out[3], const floats a[3], const floats b[3])
{
    out[0] = a[1] * b[2] - a[2] * b[1];
    out[1] = a[2] * b[0] - a[0] * b[2];
    out[2] = a[0] * b[1] - a[1] * b[0];
}

/* Returns a bit for each triangle that the ray meets, by the test of Moeller and Trumbore. A ray in
 * the plane of a triangle gets numbers that are infinite or NaN, and so misses it. */
static inline uint32_t triangles_met(const walk *path, const tree_leaf *leaf, floats *distance)
{
    const floats offset[] = {path->from[0] - leaf->corner[0], path->from[1] - leaf->corner[1],
                             path->from[2] - leaf->corner[2]};
    floats across_second[3], across_first[3];
    cross(across_second, path->direction, leaf->edges[1]);
    cross(across_first, offset, leaf->edges[0]);
    const floats scale = 1 / dot(leaf->edges[0], across_second);
    const floats u = dot(offset, across_second) * scale;
    const floats v = dot(path->direction, across_first) * scale;
    *distance = dot(leaf->edges[1], across_first) * scale;
    return bits_of((u >= -OVERLAP) & (v >= -OVERLAP) & (u + v <= 1 + OVERLAP) & (*distance > 0) &
                   (*distance <= path->reach));
}

float xr_light_passing(const xr_ray_tree *tree, xr_ray ray)
{
    const float darkness = 1.0F / 1024;
    float light = 1;
    floats distance;
    walk path;
    start_walk(&path, ray);
    for (const tree_leaf *leaf; light > darkness && (leaf = next_leaf(&path, tree));)
        for (uint32_t lanes = triangles_met(&path, leaf, &distance); lanes; lanes &= lanes - 1)
            light *= leaf->passing[__builtin_ctz(lanes)];
    return light > darkness ? light : 0;
}

bool xr_first_hit(const xr_ray_tree *tree, xr_ray ray, xr_hit *hit)
{
    floats distance;
    walk path;
    start_walk(&path, ray);
    *hit = (xr_hit){UINT32_MAX, INFINITY};
    for (const tree_leaf *leaf; (leaf = next_leaf(&path, tree));) {
        for (uint32_t lanes = triangles_met(&path, leaf, &distance); lanes; lanes &= lanes - 1) {
            const int32_t lane = __builtin_ctz(lanes);
            if (distance[lane] < hit->distance)
                *hit = (xr_hit){leaf->numbers[lane], distance[lane]};
        }
        path.reach = lesser(path.reach, all_lanes(hit->distance));
    }
    return hit->triangle != UINT32_MAX;
}
