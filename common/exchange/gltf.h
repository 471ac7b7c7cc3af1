/* Reading glTF 2.0, binary or text. All that comes out is in X-Ray's axes and Windows-1251. */
#ifndef XR_EXCHANGE_GLTF_H
#define XR_EXCHANGE_GLTF_H

#include "exchange/import.h"
#include "exchange/json_read.h"
#include "model/affine.h"
#include "model/playback.h"

typedef struct xr_gltf_node xr_gltf_node;
struct xr_gltf_node {
    const xr_json *json, *mesh;
    xr_gltf_node *parent;
    bool is_shown;      /* it is in the scene */
    xr_pose pose, bind; /* in its parent's space; they differ if a skin was bound in another */
    xr_vec3 scale;
    xr_placement local; /* `bind` and `scale`, but a matrix keeps its shear */
    xr_placement world;

    bool is_bone, is_animated;
    int32_t bone;  /* its own, or the nearest above it, or XR_NO_PARENT */
    uint32_t step; /* its place among the bones and the nodes above them, plus 1 */
};

typedef struct xr_gltf_values xr_gltf_values;

typedef struct {
    const xr_import *import;
    const xr_json *root, *scene;
    bool is_from_blender;
    xr_bytes *buffers;
    size_t size;                  /* of the file and its buffers */
    size_t values_read;           /* so far */
    xr_gltf_values *values;       /* of each accessor, once it is read */
    xr_gltf_node *nodes, **order; /* in the second, parents come before their children */
    size_t node_count;
    xr_tree tree; /* for the records in `extras` */
} xr_gltf;

/* Reads the JSON, the buffers and the nodes. Then call one of the readers below, once. */
bool xr_open_gltf(xr_gltf *gltf, const xr_import *import);

typedef struct {
    float fps; /* 0 for the rate that a motion was exported at, or else the game's */
    /* Sample evenly spaced keys at their own rate, for a caller that resamples them itself. */
    bool keeps_key_rate;
    bool no_motions;
    bool double_sided;  /* believe it even of Blender, which says so by default */
    bool gets_skeleton; /* the caller has a skeleton of its own, with a root, for the model */
    const char *node;   /* for xr_read_gltf_path; UTF-8, or NULL to choose one */
    /* Optional: whether to take the animation of this name. */
    bool (*wants)(const void *context, const char *name);
    const void *context;
    /* Optional: the records of the original's surface that a material stands for, or NULL. They
     * take the place of those in the material's `extras`. `picture` may be empty, and `recorded`,
     * those records, NULL. */
    const xr_node *(*find_surface)(void *original, const char *material, const char *picture,
                                   const xr_node *recorded);
    void *original;
} xr_gltf_choices;

typedef struct {
    xr_model model;
    xr_motions motions;
    const xr_node *like;          /* the records of the file that it was exported from, if any */
    const xr_gltf_node **nodes;   /* of each bone; NULL for a root that was added */
    const xr_gltf_node *armature; /* the node above the root bone, if there is one */
    bool has_skin;
} xr_gltf_asset;

/* For a motion of that length. One that moves at all has at least two. */
size_t xr_count_frames_in(double seconds, float fps);
/* Gives a motion a track for each bone, with room for a key at each of its frames. */
bool xr_make_tracks(const xr_import *import, xr_motion *motion, const xr_model *model);
/* Counts a loss if keys that came `key_rate` times a second fall between frames at `fps`. */
void xr_note_resampling(const xr_import *import, float key_rate, float fps);

/* The scene as one model. */
bool xr_read_gltf_model(xr_gltf *gltf, const xr_gltf_choices *choices, xr_gltf_asset *asset);
/* The way of one node through the world, as a motion of one track. */
bool xr_read_gltf_path(xr_gltf *gltf, const xr_gltf_choices *choices, xr_motion *motion);

/* For readers of their own. Errors are sticky, and name the place of the value. */
bool xr_gltf_fail(const xr_gltf *gltf, const xr_json *value, const char *format, ...)
    XR_PRINTF(3, 4);
/* The same for a file that may be valid. The message says what to do. */
bool xr_gltf_refuse(const xr_gltf *gltf, const xr_json *value, const char *format, ...)
    XR_PRINTF(3, 4);
const char *xr_gltf_name(const xr_gltf *gltf, const xr_json *owner);
/* The records in the `extras` of a thing, as a tree with their paths; NULL if it has none. With
 * `typed`, the values that a model needs are parsed; all others stay XR_WORDS. */
xr_node *xr_gltf_records(xr_gltf *gltf, const xr_json *owner, bool typed);
/* The branch that the first of them is in. */
xr_node *xr_first_with_records(xr_node *root);
/* A string that a user has put in the `extras` under this key, as an asset name; or empty. */
const char *xr_gltf_property(const xr_gltf *gltf, const xr_json *owner, const char *key);

#endif
