/* The bones to compile motions for. */
#ifndef XR_SKLS2OMF_SKELETON_H
#define XR_SKLS2OMF_SKELETON_H

#include "cli/run.h"
#include "model/compile_motions.h"

/* Sets `root` to that of the file of --skeleton, which must have bones. */
bool load_skeleton(xr_job *job, const char *path, const xr_node **root);
/* Fills in `model` and the target's part that describes it: from the target's `like`, or if that is
 * NULL, from the tracks of the motion `first`. The bones of an .object get
 * the order that xr-object2ogf gives them. */
bool find_skeleton(xr_job *job, xr_motion_target *target, xr_model *model, const xr_motion *first,
                   xr_losses *losses);

#endif
