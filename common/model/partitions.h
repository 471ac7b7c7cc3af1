/* Partitions: the sets of bones that can each play a motion of their own. */
#ifndef XR_MODEL_PARTITIONS_H
#define XR_MODEL_PARTITIONS_H

#include "model/losses.h"
#include "model/model.h"

bool xr_has_partitions(const xr_node *root);
/* Adds a branch `partitions` like that of `like`, which is the root of any file or NULL, but with
 * each bone of the model in exactly one. Compiled ones give each bone's number as its track. */
xr_node *xr_add_partitions(xr_tree *tree, xr_node *root, const xr_model *model, const xr_node *like,
                           bool compiled, xr_losses *losses);
/* From a bone's name to its number plus 1. */
xr_names xr_number_bones(xr_arena *arena, const xr_model *model);

#endif
