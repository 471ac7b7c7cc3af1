/* Writes the chunks that an .object and an .ogf both have: bone physics, authors, userdata and
 * motion references. Each function copies them from `records` or `like`, which come from a file of
 * either kind or are NULL, and fills in the SDK's defaults for what is missing. */
#ifndef XR_MODEL_WRITE_SHARED_CHUNKS_H
#define XR_MODEL_WRITE_SHARED_CHUNKS_H

#include "game/engine_limits.h"
#include "model/model.h"

/* Adds a bone's game material, collision shape and joint. The two formats store a joint's limits
 * differently, so `in_object` says which is being written. */
void xr_add_bone_physics(xr_tree *tree, xr_node *item, const xr_node *records, bool in_object);
void xr_add_bone_mass(xr_tree *tree, xr_node *item, const xr_node *records);
/* Returns the Euler angles of a bone's bind pose. If the angles in its records still give that
 * pose, they are returned as they are, so that no digit changes. */
xr_vec3 xr_bind_angles(const xr_bone *bone);

/* Adds who made and changed the model, and when, to a branch `description`. */
void xr_add_authors(xr_tree *tree, xr_node *description, const xr_node *like);
bool xr_has_userdata(const xr_node *like);
void xr_add_userdata(xr_tree *tree, xr_node *root, const xr_node *like);

/* Returns the names of the .omf files that a model refers to. That includes names that the game
 * ignores because the model also has an empty list in the older chunk. */
xr_strings xr_motion_refs_to_keep(xr_arena *arena, const xr_node *like);
/* Adds the names in the form that the game reads. Adds nothing if there are none. */
void xr_add_motion_refs(xr_tree *tree, xr_node *root, xr_strings names, const xr_game *game);

/* Returns a string record's value, or `usual` if that is absent or empty. */
const char *xr_string_or(const xr_node *records, const char *key, const char *usual);
/* Returns a copy with A to Z in lower case, which is what the engine does to the names of bones. */
const char *xr_lower_case(xr_arena *arena, const char *name);

#endif
