/* Finds the skeleton that xr-skls2omf compiles motions for. */
#ifndef XR_SKLS2OMF_SKELETON_H
#define XR_SKLS2OMF_SKELETON_H

#include "cli/run.h"
#include "model/compile_motions.h"

/* Loads the file of --skeleton, which must have bones, and sets `root` to its records. */
bool load_skeleton(xr_job *job, const char *path, const xr_node **root);
/* Fills in `model` and makes it the target's skeleton. The bones come from the target's `like`, or
 * if that is NULL, from the tracks of the motion `first`. The bones of an .object get the order
 * that xr-object2ogf gives them. */
void find_skeleton(xr_arena *arena, xr_motion_target *target, xr_model *model,
                   const xr_motion *first, xr_losses *losses);

#endif
