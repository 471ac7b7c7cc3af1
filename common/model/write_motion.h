/* Writes a neutral motion as the records of a source motion, the SDK's form that holds curves. */
#ifndef XR_MODEL_WRITE_MOTION_H
#define XR_MODEL_WRITE_MOTION_H

#include "model/motion.h"

/* Adds an item to the branch `motions` of an .object, .skl or .skls if `skeletal`, or else of an
 * .anm. The tracks must have poses or samples, not curves; straight lines join them in the file. */
void xr_add_source_motion(xr_tree *tree, xr_node *motions, const xr_motion *motion, bool skeletal);
/* Copies `speed`, `power`, `accrue` or `falloff` from `records`, or adds the SDK's default. */
void xr_add_motion_setting(xr_tree *tree, xr_node *parent, const xr_node *records, const char *key);

#endif
