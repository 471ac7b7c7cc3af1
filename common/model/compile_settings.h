/* A motion's settings, kept within what the engine reads rightly. Each function takes them from
 * `records`, which may be NULL, and adds them to the `item` of a compiled motion. */
#ifndef XR_MODEL_COMPILE_SETTINGS_H
#define XR_MODEL_COMPILE_SETTINGS_H

#include "model/losses.h"
#include "model/motion.h"

/* `speed`, `power`, `accrue` and `falloff`. */
void xr_compile_rates(xr_tree *tree, xr_node *item, const xr_node *records, xr_losses *losses);
void xr_compile_marks(xr_tree *tree, xr_node *item, const xr_node *records, xr_losses *losses);

/* The first interval of a mark that runs backwards, or starts before the one above it; their count
 * if none does. The engine's search stops at the first that starts too late. */
size_t xr_first_unordered(const xr_node *intervals);

#endif
