/* Writes a model's partitions, also called bone parts: the groups of bones, such as legs and torso,
 * that can each play a different motion at the same time. */
#ifndef XR_MODEL_WRITE_PARTITIONS_H
#define XR_MODEL_WRITE_PARTITIONS_H

#include "model/model.h"

bool xr_has_partitions(const xr_node *root);
/* Adds a branch `partitions` that copies those of `like`, which is the root of any file or NULL.
 * Each bone of the model ends up in exactly one; in a `compiled` file, with a track number. */
xr_node *xr_add_partitions(xr_tree *tree, xr_node *root, const xr_model *model, const xr_node *like,
                           bool compiled, xr_warnings *warnings);

#endif
