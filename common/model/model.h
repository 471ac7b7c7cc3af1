/* The neutral model that converters meet in. It keeps X-Ray's conventions: left-handed axes,
 * clockwise front faces, v running down, names in Windows-1251. Its indices are all in range. */
#ifndef XR_MODEL_MODEL_H
#define XR_MODEL_MODEL_H

#include "formats/file.h"
#include "model/losses.h"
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
    const xr_node *records;              /* a visual's header, a source mesh or a detail model */
    const char *material;                /* a name where there is no surface or texture; or NULL */
    xr_vertex *vertices;
    xr_links *links; /* one a vertex; NULL without a skeleton */
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    bool has_normals, lacks_uv;
    bool two_sided; /* compiled meshes never are: they hold each side */
};

typedef struct {
    const char *name;
    int32_t parent;
    xr_pose local, world;   /* the bind pose, in the parent's space and the model's */
    const xr_node *records; /* shape, joint and mass */
} xr_bone;

typedef struct xr_model xr_model;

typedef enum { XR_POINT_LIGHT = 1, XR_SPOT_LIGHT, XR_DIRECTIONAL_LIGHT } xr_light_type;

/* It shines along the z axis of its placement. */
typedef struct {
    xr_light_type type;
    xr_vec3 colour;    /* times its brightness, so it may pass 1 */
    float range, cone; /* the cone is the whole angle */
} xr_light;

/* One use of a model in a level or scene. */
typedef struct xr_placement xr_placement;
struct xr_placement {
    xr_placement *next;
    const char *name;
    xr_vec3 axes[3], origin; /* in world space: a point is origin + x axes[0] + y axes[1] + ... */
    const xr_model *model;   /* it places no others; NULL for a light or an empty place */
    const xr_node *records;  /* what it was read from, or NULL */
    const xr_light *light;   /* NULL unless it is one */
    bool is_camera;          /* it looks along its z axis */
};

struct xr_model {
    xr_mesh *meshes, *last_mesh;
    xr_bone *bones;
    size_t bone_count;
    size_t cut_parents; /* bones that became roots, for a circle or an unknown parent */
    xr_placement *placements, *last_placement;
    xr_vec3 *points, *edges; /* loose ones, which mark faults; an edge is two points */
    size_t point_count, edge_count;
};

/* With room for the vertices and triangles. NULL without memory. */
xr_mesh *xr_add_mesh(xr_model *model, xr_arena *arena, size_t vertex_count, size_t triangle_count);

/* Turns its other side out. */
void xr_reverse_triangle(xr_mesh *mesh, size_t triangle);

/* At the origin, not turned. NULL without memory. */
xr_placement *xr_add_placement(xr_model *model, xr_arena *arena, const char *name);
void xr_set_placement(xr_placement *placement, xr_pose pose, xr_vec3 scale);
/* These three take NULL as the place of a model's own meshes. */
xr_vec3 xr_place_point(const xr_placement *placement, xr_vec3 point);
xr_vec3 xr_place_normal(const xr_placement *placement, xr_vec3 normal);
/* If so, its triangles must be reversed. */
bool xr_is_mirrored(const xr_placement *placement);

/* Visits the model's own meshes, with no placement, and then those of each placement. */
typedef void xr_mesh_visit(void *context, const xr_mesh *mesh, const xr_placement *placement);
void xr_each_mesh(const xr_model *model, xr_mesh_visit *visit, void *context);

typedef enum { XR_OPAQUE, XR_ALPHA_TESTED, XR_BLENDED } xr_transparency;
/* What the texture's alpha is for: a guess from the shader's name, which is all a model has. */
xr_transparency xr_transparency_of(const xr_mesh *mesh);

/* The meshes, at full detail, and the skeleton of a decoded file. */
bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error);
/* Whether its indices are in range, as the functions below need them to be. */
bool xr_has_sound_geometry(const xr_file *file, xr_error *error);

/* Its parts, by format. */
bool xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones);
bool xr_read_ogf(xr_model *model, xr_arena *arena, const xr_node *root, xr_error *error);
/* It counts the weights that it has to drop or invent. */
bool xr_read_object(xr_model *model, xr_arena *arena, const xr_node *root, xr_smoothing smoothing,
                    xr_losses *losses);
bool xr_read_detail_model(xr_model *model, xr_arena *arena, const xr_node *records);

#endif
