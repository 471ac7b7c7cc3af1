/* Whether the game's physics can use the shape, mass and joint of a compiled or source bone. */
#ifndef XR_GAME_BONE_PHYSICS_H
#define XR_GAME_BONE_PHYSICS_H

#include "formats/check.h"

/* The first fault; its message is NULL if there is none. Models that are only ever held on the
 * screen have junk here, so it is no reason to refuse one. */
xr_fault xr_physics_fault(xr_arena *arena, const xr_node *bone);

#endif
