/* Works out the normals of a mesh in an .object. Most such meshes store no normals, but a smoothing
 * number for each face. Shadow of Chernobyl's SDK takes that number as a smoothing group: faces of
 * one group are smooth together. Later SDKs take it as edge flags, with a bit for each hard
 * edge. */
#ifndef XR_MODEL_READ_OBJECT_NORMALS_H
#define XR_MODEL_READ_OBJECT_NORMALS_H

#include "model/maths.h"

/* Whether the file's numbers are edge flags. Few files say so, but the numbers of most show it.
 * Returns `otherwise` if they do not. */
bool xr_has_edge_flags(xr_arena *arena, const xr_node *root, bool otherwise);
/* Returns three normals for each face: the stored ones if there are any. The mesh must have faces,
 * with indices in range. */
xr_vec3 *xr_corner_normals(xr_arena *arena, const xr_node *mesh, bool edge_flags);

#endif
