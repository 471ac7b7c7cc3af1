/* Reading an .object in the steps that a compiler takes: the skeleton is put in order first, and
 * the meshes then refer to its bones by their final numbers. */
#ifndef XR_MODEL_SOURCE_MODEL_H
#define XR_MODEL_SOURCE_MODEL_H

#include "model/model.h"

/* Reads the bones as the engine needs them: with one root, which is bone 0. They keep the file's
 * order if that starts with the root, unless `sorts` asks for the SDK's. False without memory. */
bool xr_read_game_skeleton(xr_model *model, xr_arena *arena, const xr_node *root, bool sorts,
                           xr_losses *losses);
/* Whether that made the bone a child of the root. Its keys are then still in the model's space. */
bool xr_was_root(const xr_model *model, size_t bone);

/* Adds the meshes to a model that has its bones. False without memory. */
bool xr_read_source_meshes(xr_model *model, xr_arena *arena, const xr_node *root,
                           xr_smoothing smoothing, xr_losses *losses);

#endif
