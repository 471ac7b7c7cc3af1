/* Reads the skeleton of an .object in the form that the engine needs: with a single root, which is
 * bone 0. Read the meshes afterwards, so that their weights use the final numbers of the bones. */
#ifndef XR_MODEL_COMPILE_SKELETON_H
#define XR_MODEL_COMPILE_SKELETON_H

#include "model/model.h"

/* The bones keep the file's order, unless its root is not first or `sorts` asks for the SDK's. */
void xr_read_game_skeleton(xr_model *model, xr_arena *arena, const xr_node *root, bool sorts,
                           xr_warnings *warnings);
/* Whether the bone was a second root in the file, and has been made a child of the first. The keys
 * of its motions are then still relative to the model. */
bool xr_was_extra_root(const xr_model *model, size_t bone);

#endif
