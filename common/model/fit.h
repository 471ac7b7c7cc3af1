/* Works out from a model's vertices what has to enclose them: the boxes and spheres by which the
 * game decides whether a mesh is in view, the box of each bone, and collision shapes. */
#ifndef XR_MODEL_FIT_H
#define XR_MODEL_FIT_H

#include "formats/file.h"
#include "model/maths_box.h"
#include "model/model.h"

/* Makes all boxes, spheres and bone boxes in the tree of a decoded .ogf or .object anew. The tree
 * may have been edited, if its vertices have the columns that decoding gives them. Fails if an
 * index is out of range, or if the vertices are in another file. */
bool xr_refit_bounds(xr_file *file, xr_error *error);

/* Limits a refit to some meshes, and to the groups and bones that hold their vertices. */
typedef struct {
    bool (*is_chosen)(void *context, const xr_node *vertices); /* NULL chooses all */
    void *context;
    bool keeps_bone_boxes;
} xr_fit_choice;

bool xr_refit_chosen_bounds(xr_file *file, const xr_fit_choice *choice, xr_error *error);

/* Fails if the model is a piece of a level, or keeps its meshes in other files. */
bool xr_has_own_vertices(const xr_file *file, xr_error *error);

/* Adds the box of a bone of an .ogf, in its bind pose, to the extent. Returns false if the box is
 * not finite, or is huge. */
bool xr_extend_by_bone_box(xr_extent *extent, const xr_bone *bone);

/* The rest is for a model that has no records yet. */

/* Sorts vertices by the bone that moves them most, and takes them into that bone's space. */
typedef struct {
    xr_arena *arena;
    xr_pose *to_bone;
    xr_points *points; /* of each bone */
} xr_bone_points;

xr_bone_points xr_start_bone_points(xr_arena *arena, const xr_model *skeleton);
/* Returns the bone. A position that is not finite is left out. */
size_t xr_add_bone_point(xr_bone_points *sorted, xr_vec3 position, const xr_links *links);
/* Does that for all the meshes of a model, and returns the points of each bone. */
const xr_points *xr_points_of_bones(xr_arena *arena, const xr_model *model);

/* Each of these sets records of a bone, and appends those that the bone lacks. */
void xr_set_bone_box(xr_tree *tree, xr_node *bone, xr_points points);
/* The shape is a box, and the centre of mass is its centre. Returns its volume. */
float xr_set_bone_shape(xr_tree *tree, xr_node *bone, xr_points points);
/* Sets a record of 1 to 4 floats, or of the 9 of three axes, or appends it. */
void xr_set_floats(xr_tree *tree, xr_node *parent, const char *key, const void *values,
                   size_t count);

#endif
