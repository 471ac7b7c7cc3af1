/* The glTF document while it is being written: its JSON arrays and its binary data. The
 * declarations go from the bottom layer up, and gltf_write.c packs the finished document into a
 * .glb file. */
#ifndef XR_EXCHANGE_GLTF_WRITE_DOCUMENT_H
#define XR_EXCHANGE_GLTF_WRITE_DOCUMENT_H

#include "exchange/gltf_write.h"
#include "exchange/json.h"

#define XR_GLB_NOT_FINITE "values that are NaN or infinite are replaced"

/* glTF's codes for the type of a number, and for what a buffer view holds. */
enum { XR_GL_U16 = 5123, XR_GL_U32 = 5125, XR_GL_FLOAT = 5126 };
enum { XR_GL_NO_TARGET, XR_GL_VERTICES = 34962, XR_GL_INDICES };

/* One of the document's arrays: the JSON of its elements so far, without the brackets. */
typedef struct {
    xr_buffer json;
    size_t count;
} xr_glb_list;

typedef struct {
    const xr_glb_source *source;
    xr_arena *arena;
    xr_warnings *warnings;
    xr_glb_list nodes, meshes, materials, textures, images, skins, animations, cameras, accessors,
        views, lights;
    xr_buffer roots;       /* the numbers of the scene's nodes */
    xr_buffer binary;      /* padded to a multiple of 4 bytes after each buffer view */
    xr_buffer head, lines; /* for `extras`: the path and key of a record, and finished lines */
    /* These map what has been added already to its number plus 1. */
    xr_names known_materials, known_textures, known_models;
} xr_glb;

/* Starts a new element of `list` and returns its number. The caller adds its members and the
 * closing brace. `cp1251` is its name, and may be NULL or empty. */
size_t xr_glb_open_element(xr_glb *glb, xr_glb_list *list, const char *cp1251);
/* Adds a buffer view of the binary data from `start` to the end, and returns its number. */
size_t xr_glb_add_view(xr_glb *glb, size_t start, size_t stride, size_t target);

/* An accessor says how to read `count` elements of `width` numbers each from a buffer view. */
typedef struct {
    size_t view, offset, component, count, width;
    const float *least, *most; /* the bounds of each of those numbers, or NULL */
} xr_glb_accessor;
size_t xr_glb_add_accessor(xr_glb *glb, xr_glb_accessor accessor);

/* These three replace NaN and infinity, and convert from X-Ray's axes to glTF's. */
static inline float xr_glb_number(xr_glb *glb, float value)
{
    if (isfinite(value))
        return value;
    xr_add_warning(glb->warnings, 1, XR_GLB_NOT_FINITE);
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
    xr_add_warning(glb->warnings, 1, XR_GLB_NOT_FINITE);
    return XR_IDENTITY.rotation;
}

/* X-Ray records that glTF has no place for, such as shaders and collision shapes, go into the
 * string `extras.xr` of an element, as the lines that xr-dump would print. The first two functions
 * collect the records of a branch, or those that describe the file as a whole. */
void xr_glb_collect_records(xr_glb *glb, const xr_node *branch, bool with_branches);
void xr_glb_collect_file_records(xr_glb *glb);
/* Writes the collected records, if any, as the `extras` of the open element, and closes it. */
void xr_glb_close_with_extras(xr_glb *glb, xr_buffer *json);
/* Starts `extras` with the collected records. The caller adds members and the closing brace. */
void xr_glb_open_extras(xr_glb *glb, xr_buffer *json);

/* Adds one glTF mesh, with a primitive for each mesh from `first` up to but not including `end`. */
size_t xr_glb_add_mesh(xr_glb *glb, const char *name, const xr_mesh *first, const xr_mesh *end,
                       bool skinned);
/* Adds a mesh without faces: single points, or edges of two points each. */
size_t xr_glb_add_loose_mesh(xr_glb *glb, const char *name, const xr_vec3 *points, size_t count,
                             bool as_edges);
void xr_glb_add_motion(xr_glb *glb, const xr_motion *motion);

#endif
