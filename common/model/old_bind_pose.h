/* The oldest models have no bind pose. Their vertices are in the spaces of their bones, so without
 * one all parts of the model lie in a heap; but any pose puts them together. */
#ifndef XR_MODEL_OLD_BIND_POSE_H
#define XR_MODEL_OLD_BIND_POSE_H

#include "model/model.h"

/* If the .ogf is such a model, gives its bones the `local` poses that its first motion starts in.
 */
void xr_borrow_bind_pose(xr_model *model, xr_arena *arena, const xr_node *root);
/* What to tell the user about the bind pose of a decoded file; NULL if it has one or needs none. */
const char *xr_bind_pose_warning(const xr_node *root);

#endif
