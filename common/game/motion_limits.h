/* Finds the faults in compiled motions that crash the game whichever model plays them. */
#ifndef XR_GAME_MOTION_LIMITS_H
#define XR_GAME_MOTION_LIMITS_H

#include "formats/check.h"

/* Returns the first such fault in an .omf, or in a model that has its own motions. The message of
 * the fault is NULL if there is none. */
xr_fault xr_motions_fault(xr_arena *arena, const xr_node *root);
/* Looks only for too many bone parts, which source files can have as well. */
xr_fault xr_partition_count_fault(xr_arena *arena, const xr_node *root);

#endif
