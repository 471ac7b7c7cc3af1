/* The neutral model: meshes, a skeleton and placed objects, in a form that belongs to no file
 * format. Every converter reads its input into this and writes its output from it. It keeps X-Ray's
 * conventions: left-handed axes, clockwise front faces, v running down the texture, and names in
 * Windows-1251. All its indices are in range.
 *
 * The files of this folder form layers, each of which calls only those before it. maths* is
 * geometry, and rays* casts rays at it. model* and motion* are the neutral model and motion, and
 * daylight lights a model. read* fills those from the records of a decoded file. write* makes the
 * records of the SDK's source files from them, and compile* those of the game's files. */
#ifndef XR_MODEL_MODEL_H
#define XR_MODEL_MODEL_H

#include "model/maths.h"
#include "model/maths_grouping.h"
#include "model/warnings.h"

/* A placement is an affine transform: it says where something stands, and unlike a pose it can also
 * scale, mirror and shear. A level or scene is a list of placements, so the type also names what is
 * placed. The functions that follow use only its `axes` and `origin`. */
typedef struct xr_placement xr_placement;
struct xr_placement {
    xr_placement *next;
    const char *name;
    xr_vec3 axes[3], origin;      /* a point goes to origin + x axes[0] + y axes[1] + z axes[2] */
    const struct xr_model *model; /* has no placements itself; NULL for a light or a marker */
    const xr_node *records;       /* what the placement was read from, or NULL */
    const struct xr_light *light; /* NULL unless a light is placed */
    xr_placement *members;        /* a list of those that glTF shows as its children */
    bool is_camera;               /* a camera looks along its z axis */
};

#define XR_UNMOVED ((xr_placement){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define XR_UNSCALED ((xr_vec3){1, 1, 1})

/* These two make the transform that scales first and then applies the pose. */
void xr_set_placement(xr_placement *placement, xr_pose pose, xr_vec3 scale);
xr_placement xr_placement_of(xr_pose pose, xr_vec3 scale);
/* Undoes xr_placement_of. A mirror image gets a negative x scale. Returns false if the placement is
 * sheared, in which case the pose and scale only come near to it. */
bool xr_split_placement(const xr_placement *placement, xr_pose *pose, xr_vec3 *scale);

/* For these three, a NULL placement moves nothing. Mirrored triangles need to be reversed. */
xr_vec3 xr_place_point(const xr_placement *placement, xr_vec3 point);
xr_vec3 xr_place_normal(const xr_placement *placement, xr_vec3 normal);
bool xr_is_mirrored(const xr_placement *placement);

/* Returns the transform that applies `inner` first and then `outer`. */
xr_placement xr_place_within(const xr_placement *outer, const xr_placement *inner);
/* Returns false if there is no inverse, as with a scale of 0. */
bool xr_invert_placement(const xr_placement *placement, xr_placement *inverse);
/* Returns the uniform scale that would change a volume as much as the placement does. */
float xr_mean_scale(const xr_placement *placement);
/* Whether the two are equal but for rounding, such as a trip through a 3D program causes. */
bool xr_same_placement(const xr_placement *a, const xr_placement *b);

enum { XR_NO_PARENT = -1, XR_MOST_LINKS = 4 };

/* A vertex is in the model's space, with the skeleton in its bind pose. */
typedef struct {
    xr_vec3 position, normal;
    float u, v;
} xr_vertex;

/* The skin weights of a vertex: the bones that move it, and how much. X-Ray calls these links. If a
 * bone is repeated, its weights add up. */
typedef struct {
    uint16_t bones[XR_MOST_LINKS];
    float weights[XR_MOST_LINKS];
} xr_links;

/* What a level's compiler has baked into a vertex. Light and sway run from 0 to 1. */
typedef struct {
    float u, v;     /* in the light map, if the mesh has one */
    float sky, sun; /* as daylight.h describes them */
    xr_vec3 lamps;  /* red, green and blue */
    float sway;     /* how far the wind moves a vertex of a tree */
} xr_baked;

/* The sky light of a vertex that is part of a level, but whose light is not known. */
#define XR_NOT_BAKED (-1.0F)

/* A list of triangles that share one material. */
typedef struct xr_mesh xr_mesh;
struct xr_mesh {
    xr_mesh *next;
    const char *name, *texture, *shader; /* each may be empty */
    const xr_node *surface;              /* the material's records in an .object, or NULL */
    const xr_node *records;              /* an .ogf mesh's header, an .object mesh, or a .dm */
    const char *material;                /* names the material if there is no surface or texture */
    const xr_node *shader_entry; /* in a level: the shader, texture and light maps; or NULL */
    xr_vertex *vertices;
    xr_baked *baked;   /* one for each vertex, or NULL */
    xr_links *links;   /* one for each vertex; NULL without a skeleton */
    uint32_t *indices; /* three for each triangle */
    size_t vertex_count, triangle_count;
    bool has_normals, lacks_uv;
    bool two_sided; /* never set in a compiled mesh, which has triangles for both sides */
};

typedef struct {
    const char *name;
    int32_t parent;
    xr_pose local, world;   /* the bind pose, in the parent's space and the model's */
    const xr_node *records; /* shape, joint and mass */
} xr_bone;

typedef enum { XR_POINT_LIGHT = 1, XR_SPOT_LIGHT, XR_DIRECTIONAL_LIGHT } xr_light_type;

/* A light shines along the z axis of its placement. */
typedef struct xr_light {
    xr_light_type type;
    xr_vec3 colour;    /* multiplied by the brightness, so it may be over 1 */
    float range, cone; /* the cone is the angle from edge to edge, in radians */
} xr_light;

typedef struct xr_model {
    xr_mesh *meshes, *last_mesh;
    xr_bone *bones;
    size_t bone_count;
    size_t cut_parents; /* bones that became roots, as their parent is unknown or in a loop */
    xr_placement *placements, *last_placement;
    xr_vec3 *points, *edges; /* the places that an .err file marks; an edge is two points */
    size_t point_count, edge_count;
} xr_model;

/* Appends a mesh with room for that many vertices and triangles, for the caller to fill in. */
xr_mesh *xr_add_mesh(xr_model *model, xr_arena *arena, size_t vertex_count, size_t triangle_count);
/* Appends a mesh that shares its vertices and indices with another. */
xr_mesh *xr_add_mesh_copy(xr_model *model, xr_arena *arena, const xr_mesh *mesh);

/* Reverses the winding of a triangle, so that it faces the other way. */
void xr_reverse_triangle(xr_mesh *mesh, size_t triangle);

/* Returns twice the area of a triangle in the texture; it is negative where that is mirrored. */
static inline float xr_uv_area(const xr_vertex *a, const xr_vertex *b, const xr_vertex *c)
{
    return (b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v);
}

/* The directions on a surface in which u and v grow. A bump map is lit by them. */
typedef struct {
    xr_vec3 tangent, binormal;
} xr_tangents;

/* Both have length 1, or 0 if the triangle has no area in the texture. */
xr_tangents xr_face_tangents(const xr_vertex *a, const xr_vertex *b, const xr_vertex *c);
/* Turns the sums over the triangles of a vertex into unit vectors at right angles to its normal. */
xr_tangents xr_square_tangents(xr_tangents sums, xr_vec3 normal);

/* Returns a number that changes when a triangle is moved, added or removed, but not when triangles
 * or their corners are reordered. The checksums of several meshes may be added up. */
uint32_t xr_checksum_of_shape(const xr_mesh *mesh);

/* Gives vertices at one position the same normal, if theirs are within about half a degree.
 * Blender rounds the normal of each corner its own way, and so splits what was one vertex. */
void xr_unify_near_normals(xr_arena *arena, xr_mesh *mesh);

/* Appends a placement at the origin, neither turned nor scaled. */
xr_placement *xr_add_placement(xr_model *model, xr_arena *arena, const char *name);
/* Returns a table from names to bone numbers, for xr_find_number. Of two bones with one name, it
 * has the first. */
xr_names xr_index_bones_by_name(xr_arena *arena, const xr_model *model);

/* Visits the model's own meshes, with a NULL placement, and then the meshes of each placement. */
typedef void xr_mesh_visit(void *context, const xr_mesh *mesh, const xr_placement *placement);
void xr_each_mesh(const xr_model *model, xr_mesh_visit *visit, void *context);

typedef enum { XR_OPAQUE, XR_ALPHA_TESTED, XR_BLENDED } xr_transparency;
/* Guesses what the texture's alpha is for from the shader's name, which is all that a model has. */
xr_transparency xr_transparency_of(const xr_mesh *mesh);

/* Adds up repeated bones, keeps the `most` heaviest, sorts them heaviest first, and scales their
 * sum to 1. Unused places repeat the first bone with weight 0. Returns how many different bones had
 * a weight before, which may be more than `most`. */
size_t xr_tidy_links(xr_links *links, size_t most);

/* Whether a skinned triangle with corners in the same place can gain an area in a motion, because
 * those corners have different bones. */
bool xr_corners_can_separate(const xr_mesh *mesh, const uint32_t *corners);

/* Whether a triangle can ever be seen. `corners` points to its three indices. */
static inline bool xr_is_visible_face(const xr_mesh *mesh, const uint32_t *corners)
{
    const xr_vertex *const all = mesh->vertices;
    return xr_is_triangle(all[corners[0]].position, all[corners[1]].position,
                          all[corners[2]].position) ||
           (mesh->links && xr_corners_can_separate(mesh, corners));
}

/* Returns the SDK's number for each bone. It counts depth first, and siblings by name. */
uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model);
/* Returns the indices of the bones in that order, in which parents come before their children. */
uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model);

#endif
