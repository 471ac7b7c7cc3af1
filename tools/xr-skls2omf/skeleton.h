/* The bones to compile motions for. */
#ifndef XR_SKLS2OMF_SKELETON_H
#define XR_SKLS2OMF_SKELETON_H

#include "model/compile_motions.h"

/* Fills in `model` and the target's part that describes it: from the file at `path`, or if that is
 * NULL, from the tracks of the motion `first`, which may be NULL too. */
bool find_skeleton(xr_motion_target *target, xr_model *model, xr_arena *arena, const char *path,
                   const xr_motion *first, xr_error *error);

#endif
