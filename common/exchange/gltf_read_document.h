/* An opened glTF file: its JSON, its binary buffers and its tree of nodes, with checked access to
 * each. This is the lowest layer of the glTF reader.
 *
 * Errors are sticky. A function that meets a wrong value records a message that names its place,
 * and returns NULL, 0 or a default. So callers may read on, and ask xr_gltf_ok afterwards. */
#ifndef XR_EXCHANGE_GLTF_READ_DOCUMENT_H
#define XR_EXCHANGE_GLTF_READ_DOCUMENT_H

#include "exchange/json.h"
#include "exchange/material.h"

typedef struct xr_gltf_node xr_gltf_node;
struct xr_gltf_node {
    const xr_json *json, *mesh;
    xr_gltf_node *parent;
    bool is_shown;      /* it is in the scene */
    xr_pose pose, bind; /* in its parent's space: as the file shows it, and as a skin was bound */
    xr_vec3 scale;
    xr_placement local; /* `bind` and `scale` as a matrix, with any shear that the file gives */
    xr_placement world;
    xr_mesh *meshes; /* those read from it are the first `mesh_count` of this list */
    size_t mesh_count;

    bool is_bone, is_animated;
    struct xr_gltf_skin *skin; /* the first skin that gives it a bind pose as a joint, or NULL */
    const xr_placement *inverse_bind; /* that skin's matrix for it */
    int32_t bone;                     /* its own bone, or the nearest above it, or XR_NO_PARENT */
    uint32_t step;                    /* its place in the steps of the xr_rig plus 1, or 0 */
};

typedef struct {
    xr_gltf_node **items;
    size_t count;
} xr_gltf_nodes;

/* The decoded contents of an accessor: `count` elements of `width` numbers each. */
typedef struct {
    float *reals; /* either this or `integers` is NULL */
    uint32_t *integers;
    size_t count, width;
    bool normalised;
} xr_gltf_values;

/* What a tool wants read from the file. */
typedef struct {
    float fps; /* 0 for the rate that a motion was exported at, or else the game's */
    /* Sample evenly spaced keys at their own rate, for a caller that resamples them itself. */
    bool keeps_key_rate;
    bool no_motions;
    bool double_sided;  /* obey `doubleSided` even from Blender, which sets it by default */
    bool is_level;      /* give meshes their baked light, shader entry and material's name */
    bool gets_skeleton; /* the caller will give the model a skeleton of its own, with a root */
    const char *node; /* the node for xr_read_gltf_node_motion, in UTF-8; NULL to have one chosen */
    /* Optional. Returns whether to read the animation of this name. */
    bool (*wants)(const void *context, const char *name);
    const void *context;
    /* Optional. Returns the surface of the original model that a material stands for, or NULL. It
     * is used instead of `recorded`, the records in the material's `extras`, which may be NULL. */
    const xr_node *(*find_surface)(void *original, const char *material, const char *picture,
                                   const xr_node *recorded);
    void *original;
} xr_gltf_choices;

typedef struct {
    const xr_import *import;
    const xr_gltf_choices *choices;
    const xr_json *root, *scene;
    bool is_from_blender;
    xr_bytes *buffers;
    xr_picture_file *pictures;    /* of each image, once a material has used it */
    size_t size;                  /* of the file and its buffers together */
    size_t values_read;           /* see xr_gltf_count_toward_limit */
    xr_gltf_values *values;       /* of each accessor, as reals and as integers, once decoded */
    xr_gltf_node *nodes, **order; /* `order` lists parents before their children */
    size_t node_count;
    xr_tree tree; /* for the records in `extras` */
} xr_gltf;

bool xr_open_gltf(xr_gltf *gltf, const xr_import *import);

static inline bool xr_gltf_ok(const xr_gltf *gltf)
{
    return !xr_failed(gltf->import->error);
}

/* These record an error at a JSON value and return false. XR_GLTF_INVALID is for a file that breaks
 * glTF's rules. XR_GLTF_REFUSE is for any other, and its message must say what to do. */
bool xr_gltf_fail(const xr_gltf *gltf, const xr_json *value, const char *advice, const char *format,
                  ...) XR_PRINTF(4, 5);
#define XR_GLTF_INVALID(gltf, value, ...)                                                          \
    xr_gltf_fail(gltf, value, "; the glTF is not valid, so export it again", __VA_ARGS__)
#define XR_GLTF_REFUSE(gltf, value, ...) xr_gltf_fail(gltf, value, "", __VA_ARGS__)

/* Checked access to the JSON. Only xr_gltf_required takes an absent value for an error. */
const xr_json *xr_gltf_required(const xr_gltf *gltf, const xr_json *owner, const char *key);
const xr_json *xr_gltf_array(const xr_gltf *gltf, const xr_json *owner, const char *key);
size_t xr_gltf_count(const xr_gltf *gltf, const xr_json *value, size_t usual);
/* Leaves `values` as they are unless it returns true. */
bool xr_gltf_floats(const xr_gltf *gltf, const xr_json *array, float *values, size_t count);
/* Returns the item that `index` names in one of the document's arrays, such as "meshes". */
const xr_json *xr_gltf_item(const xr_gltf *gltf, const char *list, const xr_json *index);
xr_gltf_node *xr_gltf_node_at(const xr_gltf *gltf, const xr_json *index);
/* Returns the text of a member, cut to a length that is ample for a name. */
xr_text xr_gltf_text(const xr_json *owner, const char *key);
/* These return the member `name` in Windows-1251, and `uri` without its %XX escapes. */
const char *xr_gltf_name(const xr_gltf *gltf, const xr_json *owner);
const char *xr_gltf_uri(const xr_gltf *gltf, const xr_json *owner);

/* These return the bytes that the member `uri`, which starts with `data:`, or the member
 * `bufferView` stands for. */
xr_bytes xr_gltf_data_uri(const xr_gltf *gltf, const xr_json *owner);
xr_bytes xr_gltf_view(const xr_gltf *gltf, const xr_json *owner);

/* Decodes an accessor to XR_F32 or XR_U32. The count is 0 if `index` is absent or wrong. */
xr_gltf_values xr_gltf_decode(xr_gltf *gltf, const xr_json *index, size_t width, xr_type wanted);
/* Decodes an attribute of a primitive, which must have an element for each vertex. */
xr_gltf_values xr_gltf_attribute(xr_gltf *gltf, const xr_json *attributes, const char *name,
                                 size_t width);
/* A small file can use the same data over and over, so each use counts toward a limit. */
bool xr_gltf_count_toward_limit(xr_gltf *gltf, const xr_json *user, size_t values);

/* Returns the X-Ray records in the `extras` of `owner` as a tree, or NULL if there are none. With
 * `typed`, the values that a model needs are parsed; all others stay XR_WORDS. */
xr_node *xr_gltf_records(xr_gltf *gltf, const xr_json *owner, bool typed);
/* Goes down such a tree to the branch that holds its first record. */
xr_node *xr_first_with_records(xr_node *root);
/* Returns a custom property that the user has set in a 3D program, as an asset name. */
const char *xr_gltf_property(const xr_gltf *gltf, const xr_json *owner, const char *key,
                             const char *otherwise);

/* These three convert from glTF's axes to X-Ray's. */
xr_placement xr_gltf_matrix(const float *columns);

static inline xr_vec3 xr_gltf_vector(const float *v)
{
    return (xr_vec3){v[0], v[1], 0 - v[2]};
}

static inline xr_quat xr_gltf_rotation(const float *q)
{
    return xr_unit_quat((xr_quat){-q[0], -q[1], q[2], q[3]});
}

#endif
