/* Adds the contents of a model to a glTF document. Nodes add their meshes, and meshes their
 * materials. A function that returns a number gives the place of the element in its array. */
#ifndef XR_EXCHANGE_GLTF_WRITE_MODEL_H
#define XR_EXCHANGE_GLTF_WRITE_MODEL_H

#include "exchange/gltf_write_document.h"

/* Adds the material of a mesh, and its texture, unless an earlier mesh had the same. */
size_t xr_glb_add_material(xr_glb *glb, const xr_mesh *mesh);
/* Adds one glTF mesh, with a primitive for each mesh from `first` up to but not including `end`. */
size_t xr_glb_add_mesh(xr_glb *glb, const char *name, const xr_mesh *first, const xr_mesh *end,
                       bool skinned);
/* Adds a mesh without faces: single points, or edges of two points each. */
size_t xr_glb_add_loose_mesh(xr_glb *glb, const char *name, const xr_vec3 *points, size_t count,
                             bool as_edges);
/* Adds all nodes. The bones come first, so that a bone's number is also that of its node. */
void xr_glb_add_nodes(xr_glb *glb);
void xr_glb_add_motion(xr_glb *glb, const xr_motion *motion);

#endif
