/* Giving an imported model back what a 3D program has dropped or turned. What it was like before is
 * known from the original that --like names, or else from the records in the glTF's `extras`. */
#ifndef XR_GLTF2OBJECT_RESTORE_H
#define XR_GLTF2OBJECT_RESTORE_H

#include "convert/import.h"
#include "convert/sources.h"

enum { NOT_FOUND = -1 };

/* Finds an item of the original by the name that it has after the trip. */
typedef struct {
    xr_names items;  /* the item's number plus 1, under the name that Blender gives it */
    xr_names counts; /* how many items had each name */
} name_index;

name_index start_name_index(xr_arena *arena);
/* Returns the name that Blender gives the item. */
const char *index_name(name_index *index, const char *name, size_t item);
int32_t find_exact_name(const name_index *index, const char *name);
/* Also takes the name with a number such as `.001`, which Blender adds to a name that is in use. */
int32_t find_numbered_name(const name_index *index, const char *name);

/* The file that --like names. */
typedef struct {
    xr_file file;
    xr_model model;
    name_index bones, materials;
    const xr_node **surfaces; /* the records of each different material */
    /* Both lead to a place in `surfaces`, plus 1. */
    xr_names descriptions; /* by name and shader */
    xr_names textures;     /* by the last part of a texture's name */
    xr_names doubtful;     /* the textures that go with several shaders */
    name_index seen;       /* the glTF's materials so far */
    xr_losses *losses;
} original;

bool load_original(xr_job *job, const char *path, xr_losses *losses, original *like);
/* For xr_gltf_choices; the context is an original. */
const xr_node *find_surface(void *context, const char *material, const char *picture,
                            const xr_node *recorded);

typedef struct {
    const xr_import *import;
    const xr_gltf *gltf;
    xr_gltf_asset *asset;
    const original *like; /* NULL without --like */

    /* Set by restore_skeleton and drop_unused_bones. */
    float scale;       /* how many times its old size the model is */
    bool *is_restored; /* of each bone of the original: whether the glTF lacks it */
    size_t moved_bones, dropped_bones;
    bool has_moved_root;
} restoration;

/* Gives the bones their old axes, and shapes of the right size; with --like, also the original's
 * bones, order and parents. The mesh and the motions look as they did. */
bool restore_skeleton(restoration *work);
/* Leaves out bones that have no weight and no collision shape, and that the original lacks. */
bool drop_unused_bones(restoration *work);
/* Gives the motions the parameters and the rate of `old`, which are the original's, and the exact
 * keys of each track that has not been edited. Those of `old` that are stored in the original
 * itself come back if the glTF lacks them. */
bool restore_motions(restoration *work, xr_motions old);

bool has_bone_records(const xr_model *model);

/* Steps of those. */

/* Whether each bone moves some vertex. NULL without memory. */
bool *find_weighted_bones(xr_arena *arena, const xr_model *model);
bool has_shape(const xr_bone *bone);
/* Whether the two differ by no more than the arithmetic of another program. */
bool is_untouched(xr_pose now, xr_pose before);
/* Where the old space of each bone lies in the imported model, with any scale and mirror. `old` has
 * what each bone was, and no records for a new one. NULL without memory. */
xr_placement *find_bone_spaces(const restoration *work, const xr_bone *old);
/* The box around a model's vertices, after `seen_from` if that is not NULL. */
xr_extent extent_of(const xr_model *model, const xr_placement *seen_from);
/* Whether no side has moved by more than that share of the old box's diagonal. */
bool is_same_extent(xr_extent now, xr_extent before, float share);
/* The box that the vertices had before the trip; empty if that is not known. */
xr_extent old_extent_of(const restoration *work);
/* A bone's records with its shapes and centre of mass scaled or mirrored by `change`. */
const xr_node *scale_shapes(xr_arena *arena, const xr_node *records, const xr_placement *change);
/* Counts the shapes that the mesh has left behind. `old` and `spaces` are those of
 * find_bone_spaces.
 */
void note_stale_shapes(const restoration *work, const xr_bone *old, const xr_placement *spaces,
                       const xr_model *result);
/* Moves the weights and motions over to other bones. Each follows the present bone that `sources`
 * names, or else its parent. */
bool replace_bones(restoration *work, xr_model skeleton, const int32_t *sources);
/* A motion's records, with the bone that an effect starts at numbered for another skeleton. */
const xr_node *renumber_effect(xr_arena *arena, const xr_node *records, const xr_model *from,
                               const xr_model *to);

#endif
