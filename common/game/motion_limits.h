/* Whether the stock engine can load and play compiled motions, whatever the model. */
#ifndef XR_GAME_MOTION_LIMITS_H
#define XR_GAME_MOTION_LIMITS_H

#include "formats/check.h"

/* The first fault under the `root` of an .omf or a model; its message is NULL if there is none. */
xr_fault xr_motions_fault(xr_arena *arena, const xr_node *root);

#endif
