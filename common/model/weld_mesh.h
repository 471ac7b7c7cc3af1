/* Joining meshes into one as the SDK keeps it: shared points, with the rest at the corners. */
#ifndef XR_MODEL_WELD_MESH_H
#define XR_MODEL_WELD_MESH_H

#include "model/losses.h"
#include "model/model.h"
#include "model/smoothing.h"

typedef struct {
    xr_vec3 position;
    xr_links links; /* tidy; all zero without a skeleton */
} xr_point;

typedef struct {
    const xr_vertex *corners[3];
    uint32_t points[3];
    uint32_t surface; /* twice its material, plus 1 if it is two-sided */
} xr_source_face;

typedef struct {
    xr_point *points;
    xr_source_face *faces;
    uint32_t *smoothing; /* one a face */
    size_t point_count, face_count;
    bool has_normals;
} xr_source_mesh;

typedef struct {
    const xr_mesh *mesh;
    uint32_t material;
} xr_mesh_part;

/* Joins the parts, which all have normals or all lack them. False without memory. */
bool xr_weld_points(xr_source_mesh *mesh, xr_arena *arena, const xr_mesh_part *parts, size_t count,
                    bool skinned, xr_losses *losses);
/* Makes one two-sided face of each face and its back, then finds the smoothing that comes nearest
 * to the normals. Without normals all is smooth. False without memory. */
bool xr_weld_edges(xr_source_mesh *mesh, xr_arena *arena, xr_smoothing smoothing);

#endif
