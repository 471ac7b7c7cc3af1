/* Writes a neutral motion as the records of a source motion, the SDK's form that holds curves. */
#ifndef XR_MODEL_WRITE_MOTION_H
#define XR_MODEL_WRITE_MOTION_H

#include "model/motion.h"

typedef struct {
    float time;
    xr_vec3 position, angles;
} xr_sample;

/* Gives the track linear curves through the samples, which must be in order of time. */
void xr_fit_curves(xr_track *track, xr_arena *arena, const xr_sample *samples, size_t count);
/* Adds an item to the branch `motions` of an .object, .skl or .skls if `skeletal`, or else of an
 * .anm. If its tracks have curves, they must be linear, as xr_fit_curves makes them. */
void xr_add_source_motion(xr_tree *tree, xr_node *motions, const xr_motion *motion, bool skeletal);
/* Copies `speed`, `power`, `accrue` or `falloff` from `records`, or adds the SDK's default. */
void xr_add_motion_setting(xr_tree *tree, xr_node *parent, const xr_node *records, const char *key);

#endif
