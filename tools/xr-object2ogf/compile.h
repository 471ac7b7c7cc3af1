/* xr-object2ogf reads an .object into the neutral model, and then compiles that in steps. rigid.c
 * gives it a bone if --rigid asks for one, check.c holds it to the engine's limits, split.c shares
 * its faces out among the meshes of the .ogf, windows.c gives those their levels of detail,
 * cache_order.c orders their triangles, mesh.c writes each of them, and model.c writes the file
 * around them. */
#ifndef XR_OBJECT2OGF_COMPILE_H
#define XR_OBJECT2OGF_COMPILE_H

#include "model/compile.h"

/* The state of compiling one file. */
typedef struct {
    xr_tree tree;
    xr_model model;
    xr_motion_target target; /* its `like` is the .object */
    bool is_made_rigid;
    bool is_progressive; /* the meshes get levels of detail */
    bool keeps_order;    /* the triangles stay in the order of the source */
    xr_warnings warnings;
    xr_error *error;
} compilation;

typedef struct {
    xr_vec3 position, normal, tangent, binormal;
    float u, v;
    xr_links links;
    bool is_mirrored; /* the texture is mirrored here; see write_mirror_seams.c */
} vertex;

typedef struct {
    uint16_t corners[3];
} triangle;

/* A level of detail: a span of the indices, which uses only the first so many vertices. */
typedef struct {
    uint32_t offset;
    uint16_t triangles, vertices;
} window;

typedef struct ogf_mesh ogf_mesh;
struct ogf_mesh {
    ogf_mesh *next;
    const xr_mesh *material; /* the source mesh that gives its texture and shader */
    vertex *vertices;
    uint16_t *indices;
    window *windows; /* NULL unless the mesh is progressive */
    size_t vertex_count, triangle_count, window_count;
    xr_extent box;
};

/* Gives a model without bones a single one, whose collision shape is a box around the meshes. */
void make_rigid(xr_model *model, xr_arena *arena, float mass);
/* Corrects what the engine could not load or draw, or fails if the user has to decide how. */
bool fit_to_engine(compilation *state);

/* Makes a mesh for each material and breakable bone, and more where one would be too large. Returns
 * the first of the list, or NULL if the model has no faces. */
ogf_mesh *split_meshes(compilation *state);
/* Makes a mesh progressive. Its indices then hold the triangles of all its levels of detail. */
void make_windows(xr_arena *arena, xr_arena *scratch, ogf_mesh *mesh);
/* Adds the chunks of a mesh to `visual`, which is the root of the .ogf or one of its children. */
void add_mesh(compilation *state, xr_node *visual, ogf_mesh *mesh);

/* Adds all the chunks of the .ogf to the tree. */
bool add_model(compilation *state);

#endif
