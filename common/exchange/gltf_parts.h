/* For the files that make up the glTF reader. */
#ifndef XR_EXCHANGE_GLTF_PARTS_H
#define XR_EXCHANGE_GLTF_PARTS_H

#include "exchange/gltf.h"

/* Each of these gives NULL or `usual` for what is absent, and after failing for what is wrong. */
const xr_json *xr_gltf_required(const xr_gltf *gltf, const xr_json *owner, const char *key);
const xr_json *xr_gltf_array(const xr_gltf *gltf, const xr_json *owner, const char *key);
size_t xr_gltf_count(const xr_gltf *gltf, const xr_json *value, size_t usual);
/* Leaves `values` as they are unless it returns true. */
bool xr_gltf_floats(const xr_gltf *gltf, const xr_json *array, float *values, size_t count);
/* The item of one of the document's lists that an index names. */
const xr_json *xr_gltf_item(const xr_gltf *gltf, const char *list, const xr_json *index);
xr_gltf_node *xr_gltf_node_at(const xr_gltf *gltf, const xr_json *index);

static inline bool xr_gltf_is_sound(const xr_gltf *gltf)
{
    return xr_import_is_sound(gltf->import);
}

/* Steps of xr_open_gltf. */
bool xr_gltf_read_buffers(xr_gltf *gltf, const xr_bytes *binary_chunk);
bool xr_gltf_read_nodes(xr_gltf *gltf);
/* Without its %XX escapes. */
const char *xr_gltf_uri(const xr_gltf *gltf, const xr_json *owner);

/* `count` elements of `width` numbers each. */
struct xr_gltf_values {
    const float *reals;
    const uint32_t *integers;
    size_t count, width;
};

/* The contents of the accessor that `index` names. The count is 0 if it is NULL or wrong. */
xr_gltf_values xr_gltf_reals(xr_gltf *gltf, const xr_json *index, size_t width);
xr_gltf_values xr_gltf_integers(xr_gltf *gltf, const xr_json *index, size_t width);
/* A small file can use the same data over and over, so each pass over some counts toward a limit.
 */
bool xr_gltf_spend(xr_gltf *gltf, const xr_json *user, size_t values);

/* From glTF's axes to X-Ray's. */
static inline xr_vec3 xr_gltf_vector(const float *v)
{
    return (xr_vec3){v[0], v[1], 0 - v[2]};
}

static inline xr_quat xr_gltf_rotation(const float *q)
{
    return xr_unit_quat((xr_quat){-q[0], -q[1], q[2], q[3]});
}

xr_placement xr_gltf_matrix(const float *columns);

/* The bones and the nodes above them, parents first. */
typedef struct {
    const xr_gltf_node *node;
    xr_pose pose;       /* set it, in the parent's space, before xr_pose_rig */
    xr_placement carry; /* from its space to that of its bone */
    bool carries;       /* whether that does anything */
} xr_rig_step;

typedef struct {
    xr_model *model;
    xr_rig_step *steps;
    size_t step_count;
    xr_pose *poses; /* of each bone in its parent's space, after xr_pose_rig */
    int32_t root;   /* what holds the meshes that are under no bone */
} xr_rig;

/* Makes bones, in their present poses, of the nodes in `bones`, which are all those with `is_bone`.
 * With `adds_root`, a bone that never moves comes before them. */
bool xr_make_rig(xr_gltf *gltf, xr_rig *rig, xr_gltf_node *const *bones, size_t count,
                 bool adds_root);
void xr_pose_rig(xr_rig *rig);

typedef struct {
    xr_gltf_node **joints;
    xr_placement *matrices; /* of each joint, from the mesh's space to the model's */
    size_t joint_count;
    bool is_rigid; /* they are all the same */
} xr_gltf_skin;

/* Moves the joints to their bind poses. Those of skins that the scene does not use are empty. */
xr_gltf_skin *xr_gltf_read_skins(xr_gltf *gltf);
bool xr_gltf_read_skeleton(xr_gltf *gltf, const xr_gltf_skin *skins, xr_rig *rig);

typedef struct {
    const xr_node *surface; /* NULL until it is read */
    const char *texture, *shader;
    const char *uv_attribute;
    float uv_matrix[6]; /* two rows */
    bool two_sided, has_picture, moves_uv;
} xr_gltf_material;

/* `json` may be NULL. */
xr_gltf_material xr_gltf_read_material(xr_gltf *gltf, const xr_json *json,
                                       const xr_gltf_choices *choices, bool skeletal);
bool xr_gltf_read_meshes(xr_gltf *gltf, const xr_gltf_choices *choices, const xr_gltf_skin *skins,
                         const xr_rig *rig);
/* Gives each vertex its bones, and moves it to the bind pose. `used` has its place in the file. */
bool xr_gltf_skin_mesh(xr_gltf *gltf, const xr_json *attributes, const xr_gltf_skin *skin,
                       const uint32_t *used, xr_mesh *mesh);
/* An attribute that has a value for each of the primitive's vertices; the count is 0 if absent. */
xr_gltf_values xr_gltf_attribute(xr_gltf *gltf, const xr_json *attributes, const char *name,
                                 size_t width);

/* Sets `is_animated` on the nodes that the chosen animations move. */
bool xr_gltf_mark_animated(xr_gltf *gltf, const xr_gltf_choices *choices);
/* Those of the chosen animations that move the rig. */
bool xr_gltf_read_motions(xr_gltf *gltf, const xr_gltf_choices *choices, xr_rig *rig,
                          xr_motions *motions);

typedef enum { XR_GL_LINEAR, XR_GL_STEP, XR_GL_CUBIC } xr_interpolation;

typedef struct {
    const float *times, *values;
    size_t count, width; /* no keys if there is no channel */
    xr_interpolation interpolation;
    size_t key; /* the last that was reached */
} xr_sampler;

xr_sampler xr_gltf_sampler(xr_gltf *gltf, const xr_json *json, size_t width);
/* The value of a key, without its tangents. */
const float *xr_sampler_key(const xr_sampler *sampler, size_t key);
/* How many keys a second a program has sampled it at; 0 if its keys do not look sampled. */
float xr_sampler_rate(const xr_sampler *sampler);
/* Times must not go back from one call to the next. */
void xr_sample_at(xr_sampler *sampler, double time, float *value);

#endif
