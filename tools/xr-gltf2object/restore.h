/* Gives an imported model back what a 3D program has dropped or changed: the axes, order and
 * collision shapes of its bones, its shaders, and the parameters of its motions. "Old" means as it
 * was before the export to glTF. That is known from the original file that --like names, or else
 * from the records in the glTF's `extras`.
 *
 * The declarations are grouped by file, and a file calls only those that come before it. */
#ifndef XR_GLTF2OBJECT_RESTORE_H
#define XR_GLTF2OBJECT_RESTORE_H

#include "convert/import.h"
#include "convert/load.h"
#include "convert/original.h"

typedef struct {
    const xr_import *import;
    const xr_gltf *gltf;
    xr_gltf_asset *asset;
    const xr_original *like; /* NULL without --like */

    /* Set by restore_skeleton and drop_unused_bones. */
    float scale;       /* how many times its old size the model is */
    bool *is_restored; /* of each bone of the original: whether the glTF lacks it */
    size_t moved_bones, dropped_bones;
    bool has_moved_root;
} restoration;

/* shapes.c returns the bounding box of a model, as moved by `seen_from` unless that is NULL. */
xr_extent extent_of(const xr_model *model, const xr_placement *seen_from);
/* Whether no side of a box has moved by more than `share` times the old box's diagonal. */
bool is_same_extent(xr_extent now, xr_extent before, float share);
/* Returns the old bounding box of the model, which is empty if it is not known. */
xr_extent old_extent_of(const restoration *work);
bool has_shape(const xr_bone *bone);
/* Returns a bone's records with its shapes and centre of mass scaled or mirrored by `change`. */
const xr_node *scale_shapes(xr_arena *arena, const xr_node *records, const xr_placement *change);
/* Counts, as a loss, the collision shapes that may no longer fit the mesh. */
void note_stale_shapes(const restoration *work, const xr_bone *old, const xr_placement *spaces,
                       const xr_model *result);

/* axes.c returns where the old space of each bone lies in the imported model, with any scale and
 * mirror. `old` has the old state of each imported bone, without records for a new one. */
xr_placement *find_bone_spaces(const restoration *work, const xr_bone *old);

/* rebind.c moves the weights and motions over to the bones of `skeleton`. Each of those follows the
 * present bone that `sources` names for it or, for XR_NOT_FOUND, its parent. */
bool replace_bones(restoration *work, xr_model skeleton, const int32_t *sources);
/* Returns a motion's records, with the bone that an effect starts at numbered as in `to`. */
const xr_node *renumber_effect(xr_arena *arena, const xr_node *records, const xr_model *from,
                               const xr_model *to);
/* Whether two poses differ by no more than another program's rounding. */
bool is_untouched(xr_pose now, xr_pose before);
/* Leaves out bones that have no weight or collision shape, and that the original lacks. */
bool drop_unused_bones(restoration *work);
/* Returns, for each bone, whether it moves some vertex. */
bool *find_weighted_bones(xr_arena *arena, const xr_model *model);

/* skeleton.c gives the bones their old axes, and shapes of the right size; with --like, also the
 * original's bones, order and parents. The mesh and the motions look the same afterwards. */
bool restore_skeleton(restoration *work);
bool has_bone_records(const xr_model *model);

/* motions.c gives the motions the parameters and frame rate of `old`, the original's motions, and
 * the exact keys of each track that was not edited. A motion that is stored in the original itself
 * comes back if the glTF lacks it. */
bool restore_motions(restoration *work, xr_motions old);

#endif
