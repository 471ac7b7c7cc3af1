/* The bones to compile motions for. */
#ifndef XR_SKLS2OMF_SKELETON_H
#define XR_SKLS2OMF_SKELETON_H

#include "cli/gamedata.h"
#include "model/compile_motions.h"

/* Fills in `model` and the target's part that describes it: from the file at `path`, or if that is
 * NULL, from the tracks of the motion `first`, which may be NULL too. */
bool find_skeleton(xr_motion_target *target, xr_model *model, xr_arena *arena, const char *path,
                   const xr_motion *first, xr_error *error);
/* A model without partitions has those of the first .omf that it refers to, so this looks for that
 * in the game's files, by default those around `path`. Returns its name if it cannot be had. */
const char *find_partitions(xr_motion_target *target, xr_job *job, xr_gamedata *gamedata,
                            const char *path);

#endif
