/* Look-ups in the records of models and motions, for what the formats store in more than one way.
 */
#ifndef XR_FORMATS_MODEL_RECORDS_H
#define XR_FORMATS_MODEL_RECORDS_H

#include "record/tree.h"

/* Two bits of a motion's flags, and the `bone_or_part` of a motion that plays on every bone part.
 */
enum { XR_MOTION_FX = 1, XR_STOP_AT_END = 2, XR_ALL_PARTS = 0xffff };

/* Returns the branch `label`, or else the one that older editors wrote, `label_v1` or `label_v0`.
 */
xr_node *xr_newest_branch(const xr_node *node, const char *label);
/* Returns the branch that holds the record `object_flags`. That is the root, except in old files
 * whose flags are one byte. */
const xr_node *xr_holder_of_object_flags(const xr_node *root);
/* Counts the indices in a branch: three for each `triangle`, and any `index` left over. */
size_t xr_count_indices(const xr_node *branch);
/* Returns the flags of a motion, also of an old one that has a record for each. It may be NULL. */
int64_t xr_motion_flags(const xr_node *motion);
/* Returns the branch of motion references that the game uses, or NULL if it names no .omf file. */
xr_node *xr_motion_refs_of(const xr_node *root);
/* Returns the names in such a branch, trimmed, and without the empty ones. */
xr_strings xr_motion_ref_names(xr_arena *arena, const xr_node *refs);

#endif
