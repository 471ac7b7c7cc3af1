/* Reads the meshes of a glTF's scene, with their materials, into a model that has its bones. */
#ifndef XR_EXCHANGE_GLTF_READ_MESH_H
#define XR_EXCHANGE_GLTF_READ_MESH_H

#include "exchange/gltf_read_skeleton.h"

typedef struct {
    const xr_node *surface; /* its records for an .object; NULL until the material is read */
    const char *texture, *shader;
    const char *uv_attribute;
    float uv_matrix[6]; /* two rows, to be applied to the UVs if `moves_uv` */
    bool two_sided, has_picture, moves_uv;
} xr_gltf_material;

/* `json` is NULL for a primitive without a material. */
xr_gltf_material xr_gltf_read_material(xr_gltf *gltf, const xr_json *json,
                                       const xr_gltf_choices *choices, bool skeletal);
bool xr_gltf_read_meshes(xr_gltf *gltf, const xr_gltf_choices *choices, const xr_gltf_skin *skins,
                         const xr_rig *rig);

#endif
