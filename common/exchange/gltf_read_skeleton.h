/* Makes a model's bones from the skins and nodes of a glTF, and binds vertices to them. */
#ifndef XR_EXCHANGE_GLTF_READ_SKELETON_H
#define XR_EXCHANGE_GLTF_READ_SKELETON_H

#include "exchange/gltf_read_document.h"

/* A node that is a bone, or lies above one. */
typedef struct {
    const xr_gltf_node *node;
    xr_pose pose;       /* in the parent node's space; set it before calling xr_pose_rig */
    xr_placement carry; /* from the node's space to that of the nearest bone at or above it */
    bool carries;       /* false if `carry` would change nothing; it may then be unset */
} xr_rig_step;

/* A rig turns poses of glTF nodes into poses of X-Ray bones. */
typedef struct {
    xr_model *model;
    xr_rig_step *steps; /* parents come first */
    size_t step_count;
    xr_pose *poses; /* the result of xr_pose_rig: each bone in its parent bone's space */
    int32_t root;   /* the bone for meshes that are under no bone */
} xr_rig;

/* Gives rig->model a bone for each node of `bones`, which must list all nodes that have `is_bone`.
 * With `adds_root`, a bone that never moves comes before them. */
bool xr_make_rig(xr_gltf *gltf, xr_rig *rig, xr_gltf_node *const *bones, size_t count,
                 bool adds_root);
void xr_pose_rig(xr_rig *rig);

typedef struct {
    xr_gltf_node **joints;
    xr_placement *matrices; /* of each joint, from the mesh's space to the model's */
    size_t joint_count;     /* 0 if the scene does not use this skin */
    bool is_rigid;          /* all the matrices are the same */
} xr_gltf_skin;

/* Reads all skins, and moves their joints to the bind pose. Returns NULL after an error. */
xr_gltf_skin *xr_gltf_read_skins(xr_gltf *gltf);
/* Chooses which nodes become bones, and makes the rig of those. */
bool xr_gltf_read_skeleton(xr_gltf *gltf, const xr_gltf_skin *skins, xr_rig *rig);
/* Gives each vertex of a mesh its bone weights, and moves it to the bind pose. `used` has the
 * number that each vertex has in the file. */
bool xr_gltf_skin_mesh(xr_gltf *gltf, const xr_json *attributes, const xr_gltf_skin *skin,
                       const uint32_t *used, xr_mesh *mesh);

#endif
