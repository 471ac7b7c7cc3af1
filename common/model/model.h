/* The neutral model that converters meet in. It keeps X-Ray's conventions: left-handed axes,
 * clockwise front faces, v running down, names in Windows-1251. Its indices are all in range. */
#ifndef XR_MODEL_MODEL_H
#define XR_MODEL_MODEL_H

#include "formats/file.h"
#include "model/smoothing.h"

enum { XR_NO_PARENT = -1, XR_MOST_LINKS = 4 };

/* In model space, in the bind pose. */
typedef struct {
    xr_vec3 position, normal;
    float u, v;
} xr_vertex;

/* A bone may be repeated; then its weights add up. */
typedef struct {
    uint16_t bones[XR_MOST_LINKS];
    float weights[XR_MOST_LINKS];
} xr_links;

typedef struct xr_mesh xr_mesh;
struct xr_mesh {
    xr_mesh *next;
    const char *name, *texture, *shader; /* each may be empty */
    const xr_node *surface;              /* its records in an .object; else NULL */
    xr_vertex *vertices;
    xr_links *links; /* one a vertex; NULL without a skeleton */
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    bool has_normals;
    bool two_sided; /* compiled meshes never are: they hold each side */
};

typedef struct {
    const char *name;
    int32_t parent;
    xr_pose local, world;   /* the bind pose, in the parent's space and the model's */
    const xr_node *records; /* shape, joint and mass */
} xr_bone;

typedef struct xr_model xr_model;

/* One use of a model in a level or scene. */
typedef struct xr_placement xr_placement;
struct xr_placement {
    xr_placement *next;
    const char *name;
    xr_vec3 axes[3], origin; /* in world space: a point is origin + x axes[0] + y axes[1] + ... */
    const xr_model *model;   /* it places no others; NULL for a light or an empty place */
    const xr_node *records;  /* what it was read from */
};

struct xr_model {
    xr_mesh *meshes, *last_mesh;
    xr_bone *bones;
    size_t bone_count;
    xr_placement *placements;
};

/* With room for the vertices and triangles. NULL without memory. */
xr_mesh *xr_add_mesh(xr_model *model, xr_arena *arena, size_t vertex_count, size_t triangle_count);

/* The meshes, at full detail, and the skeleton of a decoded file. */
bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error);
/* Whether its indices are in range, as the functions below need them to be. */
bool xr_has_sound_geometry(const xr_file *file, xr_error *error);

/* Its parts, by format. */
bool xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones);
bool xr_read_ogf(xr_model *model, xr_arena *arena, const xr_node *root, xr_error *error);
bool xr_read_object(xr_model *model, xr_arena *arena, const xr_node *root, xr_smoothing smoothing);
bool xr_read_detail_model(xr_model *model, xr_arena *arena, const xr_node *records);

#endif
