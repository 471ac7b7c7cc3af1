/* Helps the tools that edit the bones and meshes of a decoded model in its records, so that all
 * that they do not touch keeps its bytes. */
#ifndef XR_MODEL_SKIN_H
#define XR_MODEL_SKIN_H

#include "formats/file.h"
#include "model/model.h"

/* Fails unless the meshes of an .ogf or .object can be edited: all their indices must be in range,
 * and an .ogf must be of version 4 and hold its own geometry. */
bool xr_can_edit_meshes(const xr_file *file, xr_error *error);
/* Returns the meshes of an .object, or the visuals of an .ogf that have vertices. */
xr_nodes xr_list_meshes(const xr_file *file);

/* Fails if a level of detail of a mesh of an .ogf starts inside a triangle, since the triangles can
 * then not be edited one by one. */
bool xr_has_whole_windows(xr_arena *arena, const xr_node *mesh, xr_error *error);

/* Gives a table a copy of its rows, and returns that for writing. */
uint8_t *xr_writable_rows(xr_arena *arena, xr_node *table);
/* Returns the weights of each vertex of a mesh of an .ogf, or NULL if it has no weights or no
 * triangles. */
const xr_links *xr_links_of_mesh(xr_arena *arena, const xr_model *skeleton, const xr_node *mesh);
/* Replaces each bone number `n` in the vertices of a mesh of an .ogf by `numbers[n]`. */
void xr_renumber_vertex_bones(xr_arena *arena, const xr_node *mesh, const uint32_t *numbers);

/* Returns how many rows of a table of vertices lie where the engine would clamp a skinned one. */
size_t xr_count_far_vertices(const xr_node *vertices);
/* The engine clamps the UVs of a skinned vertex. A texture repeats, so they can be moved by whole
 * numbers without it showing. This returns what to subtract, as x and y, from UVs of this extent to
 * bring them into range. It is 0 if they are in range, or lie too far apart. */
xr_vec3 xr_skinned_uv_shift(xr_extent uvs);

/* Returns a table from each `weight_map` of an .object to the first bone that has it, for
 * xr_find_number. That bone gets the weights in the vertex maps of this name. */
xr_names xr_index_weight_maps(xr_arena *arena, const xr_model *skeleton);
/* Whether a vertex map of an .object holds weights. */
bool xr_holds_weights(const xr_node *vmap);
/* Returns the `weight_map` of a bone of an .object, after setting an empty one to the bone's name.
 */
const char *xr_name_weight_map(const xr_bone *bone);

/* The bounds that an edit has outdated. Either array may be NULL. */
typedef struct {
    bool model;
    bool *meshes; /* in the order of xr_list_meshes */
    bool *bones;
    bool has_lost_bones; /* and their boxes with them */
} xr_stale_bounds;

/* Makes those bounds anew, and leaves all others as they are, unless the boxes of the bones would
 * then no longer hold the model. */
bool xr_refit_stale_bounds(xr_file *file, xr_stale_bounds stale, xr_error *error);

/* Makes `items` the branches of `list`, in the place of those that it has. Its records stay. */
void xr_set_items(xr_node *list, xr_nodes items);
/* Removes the `dumped_index` records of bones and vertex maps. Packing would take them as a request
 * to renumber what the caller has renumbered already. */
void xr_forget_dumped_indices(const xr_node *root);

#endif
