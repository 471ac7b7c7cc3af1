/* The records that an .object and an .ogf both have. Each function takes them from a file of
 * either kind, or from NULL, and fills in the SDK's defaults. */
#ifndef XR_MODEL_WRITE_PARTS_H
#define XR_MODEL_WRITE_PARTS_H

#include "model/model.h"

/* Its material, shape and joint, with the limits as an .object or else an .ogf has them. */
void xr_add_bone_physics(xr_tree *tree, xr_node *item, const xr_node *records, bool in_object);
void xr_add_bone_mass(xr_tree *tree, xr_node *item, const xr_node *records);
/* The angles of its records if those still give its pose, so that no digit changes. */
xr_vec3 xr_bind_angles(const xr_bone *bone);

/* Fills a branch `description`. */
void xr_add_authors(xr_tree *tree, xr_node *description, const xr_node *like);
bool xr_has_userdata(const xr_node *like);
void xr_add_userdata(xr_tree *tree, xr_node *root, const xr_node *like);

/* The names of the .omf files that it refers to, even if an empty list hides them in the game. */
xr_strings xr_motion_refs_to_keep(xr_arena *arena, const xr_node *like);
/* Adds nothing if there are none. */
void xr_add_motion_refs(xr_tree *tree, xr_node *root, xr_strings names, bool for_soc);

/* A string record's value, or `usual` if that is absent or empty. */
const char *xr_string_or(const xr_node *records, const char *key, const char *usual);
/* As the engine has the names of bones. */
const char *xr_lower_case(xr_arena *arena, const char *name);

#endif
