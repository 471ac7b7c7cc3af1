/* Reads glTF 2.0, binary or text, as a model with its motions or as the path of a camera. The
 * results are in X-Ray's axes, with names in Windows-1251. Open the file with xr_open_gltf, and
 * then call xr_read_gltf_model or xr_read_gltf_node_motion, once.
 *
 * The steps of those two are declared after them, in the order in which they run: skins, skeleton,
 * meshes with their materials, and motions. All rest on gltf_read_document.h. */
#ifndef XR_EXCHANGE_GLTF_READ_H
#define XR_EXCHANGE_GLTF_READ_H

#include "exchange/gltf_read_document.h"
#include "model/motion.h"

typedef struct {
    xr_model model;
    xr_motions motions;
    xr_materials materials;       /* those that its meshes use */
    const xr_node *like;          /* the records that xr put in the glTF on export, if any */
    const xr_gltf_node **nodes;   /* the node of each bone; NULL for a root that was added */
    const xr_gltf_node *armature; /* the node above the root bone, if there is one */
    bool has_skin;
} xr_gltf_asset;

/* Reads the whole scene as one model, and fills in all of `asset`. `choices` are the user's
 * options. An error is left in the xr_import that the file was opened with. */
bool xr_read_gltf_model(xr_gltf *gltf, const xr_gltf_choices *choices, xr_gltf_asset *asset);
/* Reads how one node moves through the world, as a motion with one track. */
bool xr_read_gltf_node_motion(xr_gltf *gltf, const xr_gltf_choices *choices, xr_motion *motion);

typedef struct xr_gltf_skin {
    xr_gltf_nodes joints;   /* empty if the scene does not use this skin */
    xr_placement *matrices; /* of each joint, from the mesh's space to the model's */
    xr_placement place;     /* where the mesh goes, which the topmost joint decides */
    bool is_used, is_placed;
    bool is_rigid; /* all the matrices are the same */
} xr_gltf_skin;

/* Reads all skins, and moves their joints to the bind pose. Returns NULL after an error. */
xr_gltf_skin *xr_gltf_read_skins(xr_gltf *gltf);
/* Gives each vertex of a mesh its bone weights, and moves it to the bind pose. `used` has the
 * number that each vertex has in the file. */
bool xr_gltf_skin_mesh(xr_gltf *gltf, const xr_json *attributes, const xr_gltf_skin *skin,
                       const uint32_t *used, xr_mesh *mesh);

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
bool xr_make_rig(xr_gltf *gltf, xr_rig *rig, xr_gltf_nodes bones, bool adds_root);
void xr_pose_rig(xr_rig *rig);
/* Chooses which nodes become bones, and makes the rig of those. */
bool xr_gltf_read_skeleton(xr_gltf *gltf, const xr_gltf_skin *skins, xr_rig *rig);

/* Where a map takes its UVs from. */
typedef struct {
    const char *attribute;
    float matrix[6]; /* two rows, to be applied to the UVs if `moves` */
    bool moves;
} xr_gltf_mapping;

/* A map is the member of a material, such as `normalTexture`, that names a texture. */
const xr_json *xr_gltf_colour_map(const xr_json *material);
const xr_json *xr_gltf_image(const xr_gltf *gltf, const xr_json *map);
xr_gltf_mapping xr_gltf_read_mapping(const xr_gltf *gltf, const xr_json *map);
/* Returns how a material looks, without the names of its texture and shader. */
xr_material xr_gltf_read_maps(const xr_gltf *gltf, const xr_json *json);

typedef struct {
    const xr_node *surface; /* its records for an .object; NULL until the material is read */
    xr_material look;
    xr_gltf_mapping mapping;
    bool two_sided;
    const xr_node *recorded; /* the records that it was exported with, or NULL */
} xr_gltf_material;

/* `json` is NULL for a primitive without a material. */
xr_gltf_material xr_gltf_read_material(xr_gltf *gltf, const xr_json *json, bool skeletal);
bool xr_gltf_read_meshes(xr_gltf *gltf, const xr_gltf_skin *skins, const xr_rig *rig,
                         xr_materials *used);

/* Sets `is_animated` on the nodes that the chosen animations move. */
bool xr_gltf_mark_animated(xr_gltf *gltf);
/* Makes a motion of each chosen animation that moves the rig. */
bool xr_gltf_read_motions(xr_gltf *gltf, xr_rig *rig, xr_motions *motions);
/* Returns how many frames a motion of that length has: at least two, unless it has no length. */
size_t xr_count_frames_in(double seconds, float fps);
/* Gives a motion a track for each bone, with room for a key at each frame. Fails past a limit. */
bool xr_make_tracks(const xr_import *import, xr_motion *motion, const xr_model *model);
/* Counts a loss if keys that come `key_rate` times a second fall between frames at `fps`. */
void xr_note_resampling(const xr_import *import, float key_rate, float fps);

#endif
