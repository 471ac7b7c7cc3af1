/* The contents of an OBJ file as lists of vertices and faces, and the step that makes a model's
 * meshes from them: it cuts faces into triangles and works out the normals that are missing. */
#ifndef XR_EXCHANGE_OBJ_READ_MESHES_H
#define XR_EXCHANGE_OBJ_READ_MESHES_H

#include "exchange/obj_read_materials.h"
#include "model/model.h"

enum { XR_OBJ_POSITION, XR_OBJ_UV, XR_OBJ_NORMAL, XR_OBJ_LISTS };

typedef struct {
    uint32_t indices[XR_OBJ_LISTS]; /* into each list, counting from 1; 0 for none */
} xr_obj_corner;

typedef struct {
    uint32_t first_corner, corner_count;
    uint32_t mesh, smoothing, line; /* smoothing group 0 means flat shading */
} xr_obj_face;

/* The faces that share a group and a material. */
typedef struct {
    const char *group, *material;
    size_t corner_count, triangle_count;
    size_t line; /* of its first face */
} xr_obj_mesh;

typedef struct {
    const xr_import *import;
    xr_buffer lists[XR_OBJ_LISTS];    /* of xr_vec3, in the file's axes */
    xr_buffer corners, faces, meshes; /* of the three types above */
    xr_mtl mtl;
} xr_obj;

/* Each corner of a face becomes a vertex of its own. */
bool xr_make_obj_meshes(xr_obj *obj, xr_model *model);

#endif
