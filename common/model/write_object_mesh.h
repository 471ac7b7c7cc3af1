/* Writes one mesh of an .object. The SDK keeps a mesh as points that faces share, with UVs and
 * normals at the corners of the faces. So neutral meshes are first welded into that form: their
 * points by write_object_points.c, and then their edges by write_object_edges.c. */
#ifndef XR_MODEL_WRITE_OBJECT_MESH_H
#define XR_MODEL_WRITE_OBJECT_MESH_H

#include "model/model.h"

#define XR_UV_MAP "Texture" /* the name of the vertex map that holds the UVs */

typedef struct {
    xr_vec3 position;
    xr_links links; /* as xr_tidy_links leaves them; all zero without a skeleton */
} xr_point;

typedef struct {
    const xr_vertex *corners[3];
    uint32_t points[3];
    uint32_t surface; /* twice the number of its material, plus 1 if it is two-sided */
} xr_source_face;

typedef struct {
    xr_point *points;
    xr_source_face *faces;
    uint32_t *smoothing; /* one number for each face */
    size_t point_count, face_count;
    bool has_normals;
} xr_source_mesh;

typedef struct {
    const xr_mesh *mesh;
    uint32_t material;
} xr_weld_input;

/* Joins one or more inputs into one mesh, in which vertices with the same position and weights are
 * one point. Either all inputs have normals or none has. */
void xr_weld_points(xr_source_mesh *mesh, xr_arena *arena, const xr_weld_input *inputs,
                    size_t count, bool skinned, xr_warnings *warnings);
/* Makes one two-sided face of each pair of faces that are back to back. Then finds the edge flags,
 * or else the smoothing groups, that come nearest to the normals. Without normals all is smooth. */
void xr_weld_edges(xr_source_mesh *mesh, xr_arena *arena, bool edge_flags);
/* Adds an item to `meshes`, with a weight map for each bone of `model` that has weights. Returns
 * the item's branch `surface_faces`, for the caller to fill. */
xr_node *xr_add_source_mesh(xr_tree *tree, xr_node *meshes, const char *name,
                            const xr_source_mesh *mesh, const xr_model *model);

#endif
