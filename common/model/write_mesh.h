/* The records of one mesh of an .object. */
#ifndef XR_MODEL_WRITE_MESH_H
#define XR_MODEL_WRITE_MESH_H

#include "model/weld_mesh.h"

#define XR_UV_MAP "Texture"

/* Adds an item to `meshes`, copying all that it needs of `mesh`. The model's bones name the weight
 * maps. Returns the item's `surface_faces`, for the caller to fill. */
xr_node *xr_add_source_mesh(xr_tree *tree, xr_node *meshes, const char *name,
                            const xr_source_mesh *mesh, const xr_model *model);

#endif
