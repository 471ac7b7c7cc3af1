/* Writes the neutral model and motions as the records of the SDK's source files. The compilers use
 * the parts of this that the game's files have in common with those. */
#ifndef XR_MODEL_WRITE_H
#define XR_MODEL_WRITE_H

#include "game/engine_limits.h"
#include "model/motion.h"

/* What an .object is made from. Only `model` and `game` are required.
 *
 * Meshes of one name are welded into one; with a skeleton, all meshes are. Normals are stored and
 * also turned into smoothing; a mesh without them is smooth. Weights may be in any order and of any
 * sum. A mesh's `surface` may give `name`, `compiler_shader` and `game_material`, and an empty
 * shader gets the default. Placements are ignored.
 *
 * Bones need different names and one root. Their `local` is the bind pose. Their `records`, in the
 * form of an .ogf or an .object, may lack any key; numbers may be XR_WORDS. */
typedef struct {
    const xr_model *model;
    const xr_motion *motions;
    size_t motion_count;
    /* The root of an .ogf or .object, for its userdata, motion references, LOD, partitions, flags
     * and authors. Any of those may be absent. */
    const xr_node *like;
    const xr_node *partitions; /* the root of another file to take those from */
    const xr_game *game;       /* whose SDK is to read it */
} xr_object_source;

/* Returns the root of a new tree, which shares strings with the source. */
xr_node *xr_write_object(xr_arena *arena, const xr_object_source *source, xr_warnings *warnings);

/* Adds an item to the branch `motions` of an .object, .skl or .skls if `skeletal`, or else of an
 * .anm. The tracks must have poses or samples, not curves; straight lines join them in the file. */
void xr_add_source_motion(xr_tree *tree, xr_node *motions, const xr_motion *motion, bool skeletal);
/* Copies `speed`, `power`, `accrue` or `falloff` from `records`, or adds the SDK's default. */
void xr_add_motion_setting(xr_tree *tree, xr_node *parent, const xr_node *records, const char *key);

/* The chunks that an .object and an .ogf both have. Each function copies them from `records` or
 * `like`, which come from a file of either kind or are NULL, and fills in the SDK's defaults. */

/* Adds a bone's game material, collision shape and joint. The two formats store a joint's limits
 * differently, so `in_object` says which is being written. */
void xr_add_bone_physics(xr_tree *tree, xr_node *item, const xr_node *records, bool in_object);
void xr_add_bone_mass(xr_tree *tree, xr_node *item, const xr_node *records);
/* Returns the Euler angles of a bone's bind pose. If the angles in its records still give that
 * pose, they are returned as they are, so that no digit changes. */
xr_vec3 xr_bind_angles(const xr_bone *bone);

/* Adds the `header` of an .ogf, of one of its meshes, or of a visual of a level. */
void xr_add_visual_header(xr_tree *tree, xr_node *visual, int64_t type, uint32_t shader_id,
                          xr_extent box);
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

/* Partitions, also called bone parts, are the groups of bones, such as legs and torso, that can
 * each play a different motion at the same time. */
bool xr_has_partitions(const xr_node *root);
/* Adds a branch `partitions` that copies those of `like`, which is the root of any file or NULL.
 * Each bone of the model ends up in exactly one; in a `compiled` file, with a track number. */
xr_node *xr_add_partitions(xr_tree *tree, xr_node *root, const xr_model *model, const xr_node *like,
                           bool compiled, xr_warnings *warnings);

/* Notes in `object` that its mirror seams (see write_mirror_seams.c) are to stay closed, if
 * splitting them would add vertices to the `compiled` model. */
void xr_note_closed_seams(xr_arena *arena, const xr_model *compiled, xr_node *object);
/* Whether a mesh that was read from an .object has that note. */
bool xr_has_closed_seams(const xr_mesh *mesh);

#endif
