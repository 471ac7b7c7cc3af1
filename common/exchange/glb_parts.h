/* For the files that make up the GLB writer. */
#ifndef XR_EXCHANGE_GLB_PARTS_H
#define XR_EXCHANGE_GLB_PARTS_H

#include "exchange/glb.h"
#include "exchange/json_write.h"

#define XR_GLB_NOT_FINITE "values that are NaN or infinite are replaced"

enum { XR_GL_U16 = 5123, XR_GL_U32 = 5125, XR_GL_FLOAT = 5126 };
enum { XR_GL_NO_TARGET, XR_GL_VERTICES = 34962, XR_GL_INDICES };

/* The elements of one of the document's arrays. */
typedef struct {
    xr_buffer json;
    size_t count;
} xr_glb_list;

typedef struct {
    const xr_glb_source *source;
    xr_arena *arena;
    xr_losses *losses;
    xr_glb_list nodes, meshes, materials, textures, images, skins, animations, cameras, accessors,
        views, lights;
    xr_buffer roots;       /* the numbers of the scene's nodes */
    xr_buffer binary;      /* always a multiple of 4 bytes between views */
    xr_buffer head, lines; /* of the extras being gathered */
    xr_names known_materials, known_textures, known_models; /* to their numbers, plus 1 */
} xr_glb;

/* Opens an element, named unless `cp1251` is NULL or empty, and returns its number. */
size_t xr_glb_open(xr_glb *glb, xr_glb_list *list, const char *cp1251);
/* A view of the binary data from `start` on. `stride` may be 0. */
size_t xr_glb_view(xr_glb *glb, size_t start, size_t stride, size_t target);

typedef struct {
    size_t view, offset, component, count, width;
    const float *least, *most; /* or NULL */
} xr_glb_accessor;
size_t xr_glb_access(xr_glb *glb, xr_glb_accessor accessor);

/* From X-Ray's axes to glTF's, and finite. */
static inline float xr_glb_number(xr_glb *glb, float value)
{
    if (isfinite(value))
        return value;
    xr_add_loss(glb->losses, 1, XR_GLB_NOT_FINITE);
    return 0;
}

static inline xr_vec3 xr_glb_vector(xr_glb *glb, xr_vec3 v)
{
    return (xr_vec3){xr_glb_number(glb, v.x), xr_glb_number(glb, v.y), xr_glb_number(glb, -v.z)};
}

static inline xr_quat xr_glb_rotation(xr_glb *glb, xr_quat q)
{
    if (isfinite(q.x + q.y + q.z + q.w))
        return (xr_quat){-q.x, -q.y, q.z, q.w};
    xr_add_loss(glb->losses, 1, XR_GLB_NOT_FINITE);
    return XR_IDENTITY.rotation;
}

/* The extras of a thing: its records are gathered, and then put in its open element. */
void xr_glb_gather(xr_glb *glb, const xr_node *branch, bool with_branches);
void xr_glb_gather_file(xr_glb *glb);
void xr_glb_put_extras(xr_glb *glb, xr_buffer *json);
/* The same, but the caller adds further keys and the closing brace. */
void xr_glb_open_extras(xr_glb *glb, xr_buffer *json);

/* Each returns the number of what it adds, or has added before. */
size_t xr_glb_material(xr_glb *glb, const xr_mesh *mesh);
/* One mesh of those from `first` up to `end`. */
size_t xr_glb_mesh(xr_glb *glb, const char *name, const xr_mesh *first, const xr_mesh *end,
                   bool skinned);
size_t xr_glb_loose_mesh(xr_glb *glb, const char *name, const xr_vec3 *points, size_t count,
                         bool as_edges);

/* The bones come first, so that a bone's number is that of its node. */
void xr_glb_add_nodes(xr_glb *glb);
void xr_glb_add_motion(xr_glb *glb, const xr_motion *motion);

#endif
