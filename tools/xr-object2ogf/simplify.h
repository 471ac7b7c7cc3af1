/* The simplifier takes triangles out of a mesh by collapsing edges: one end of an edge moves onto
 * the other, so the triangles on the edge vanish and no vertex is made or changed.
 *
 * The vertices at one position form a point, which has the number of the first of them. A point has
 * several vertices where a seam of the texture or a hard edge runs through it. They move together,
 * each along its own side of the seam, so no crack opens.
 *
 * collapse.c judges the collapses of one point, and simplify.c chooses among those of all points.
 * Both use only arithmetic that IEEE 754 defines exactly, so every machine makes the same choice.
 */
#ifndef XR_OBJECT2OGF_SIMPLIFY_H
#define XR_OBJECT2OGF_SIMPLIFY_H

#include "compile.h"
#include "quadric.h"

/* A point with more triangles than this takes no part in a collapse, which bounds the work. */
enum { MOST_IN_FAN = 48 };

typedef struct {
    const vertex *vertices;
    const uint32_t *points; /* the point of each vertex */
    quadric *quadrics;      /* of each point */
    size_t vertex_count;
    double most_error; /* the greatest mean squared distance that a collapse may cause */

    triangle *triangles; /* the mesh as the last round left it */
    size_t triangle_count;
    xr_buckets corners; /* of each point; a corner is 3 times its triangle plus 0, 1 or 2 */
} simplifier;

typedef struct {
    uint32_t from, to; /* points */
    float cost;
} collapse;

/* What a collapse does: it takes out all triangles around a point, and puts in fewer. */
typedef struct {
    triangle *removed, *added;
    size_t removed_count, added_count;
} change;

/* The collapses of a round share no triangle, so any number of them can be made. */
typedef struct {
    change *changes; /* the least visible first */
    size_t change_count;
    triangle *untouched;
    size_t untouched_count;
} collapse_round;

/* Finds the cheapest collapse that moves the point, or returns false if it has to stay. */
bool find_collapse(const simplifier *mesh, uint32_t point, collapse *best);
change change_of(xr_arena *arena, const simplifier *mesh, collapse chosen);

/* `most_distance` limits how far, in metres, a collapse may move the surface on average. */
simplifier start_simplifier(xr_arena *arena, const ogf_mesh *source, float most_distance);
/* Chooses the next round of collapses and makes them. It has none if the mesh cannot get coarser.
 */
collapse_round simplify(xr_arena *arena, simplifier *mesh);

#endif
