/* From a source model to the records of an .ogf. */
#ifndef XR_OBJECT2OGF_COMPILE_H
#define XR_OBJECT2OGF_COMPILE_H

#include "game/engine_limits.h"
#include "model/compile_motions.h"
#include "model/drawable.h"

enum { MOST_VERTICES = UINT16_MAX };

typedef struct {
    xr_tree tree;
    xr_model model;
    xr_motion_target target; /* its `like` is the .object */
    bool is_made_rigid;
    xr_losses losses;
    xr_error *error;
} compilation;

typedef struct {
    xr_vec3 position, normal, tangent, binormal;
    float u, v;
    xr_links links;
    bool is_mirrored; /* it is on the mirrored side of a seam */
} vertex;

/* What becomes one mesh of the .ogf. */
typedef struct piece piece;
struct piece {
    piece *next;
    const xr_mesh *material;
    vertex *vertices;
    uint16_t *indices;
    size_t vertex_count, triangle_count;
};

/* Gives a model without bones one, with a box around the meshes. False without memory. */
bool make_rigid(xr_model *model, xr_arena *arena, float mass);
/* Mends what the engine could not load or draw, or else fails. */
bool fit_to_engine(compilation *state);

/* By material, by breakable bone, and at the limits of a mesh. NULL if there are no faces. */
piece *split_meshes(compilation *state);
/* Makes one vertex of those that differ only in their tangents, and adds those up. */
void merge_vertices(piece *mesh, xr_arena *arena);
/* Adds the chunks of a mesh to `visual`. */
void add_mesh(compilation *state, xr_node *visual, piece *mesh);
void add_header(xr_tree *tree, xr_node *visual, int64_t type, xr_extent box);
xr_extent extent_of(const piece *mesh);

/* Returns the root of the new tree; NULL after an error. */
xr_node *compile_model(compilation *state, xr_arena *arena);

#endif
