/* A graphics card keeps the last few vertices that it has transformed in a cache. These functions
 * order the triangles of a mesh so that it finds most vertices there, and number the vertices so
 * that it reads them from memory in order. Neither changes what is drawn. */
#ifndef XR_OBJECT2OGF_CACHE_ORDER_H
#define XR_OBJECT2OGF_CACHE_ORDER_H

#include "compile.h"

/* Reorders the triangles in place. They stay as they are if their order is already as good. */
void order_triangles(xr_arena *scratch, triangle *triangles, size_t count, size_t vertex_count);

/* Sorts the vertices of a mesh by their `ranks`, which are under `rank_count`, and those of one
 * rank in the order in which the triangles first use them. Every vertex must be in a triangle. */
void order_vertices(xr_arena *scratch, ogf_mesh *mesh, const uint32_t *ranks, size_t rank_count);

#endif
