/* Compiles the settings of a motion, and works around those that the engine would misread. They are
 * taken from `records`, which may be NULL, and added to the `item` of a compiled motion. */
#ifndef XR_MODEL_COMPILE_SETTINGS_H
#define XR_MODEL_COMPILE_SETTINGS_H

#include "model/motion.h"
#include "model/warnings.h"

/* Adds `speed`, `power`, and the rates of blending in and out, `accrue` and `falloff`. */
void xr_compile_rates(xr_tree *tree, xr_node *item, const xr_node *records, xr_warnings *warnings);
/* Adds the marks: named lists of time intervals, which trigger footsteps and the like. */
void xr_compile_marks(xr_tree *tree, xr_node *item, const xr_node *records, xr_warnings *warnings);

/* Returns the first of a mark's intervals that runs backwards or starts before the previous one, or
 * their count if all are in order. The engine can miss intervals that are out of order. */
size_t xr_first_unordered_interval(const xr_node *intervals);

#endif
