/* Checks whether the game's physics can use the collision shape, mass and joint of a bone. The bone
 * may be from a compiled model (.ogf) or from a source file (.object, .bones). */
#ifndef XR_GAME_BONE_PHYSICS_H
#define XR_GAME_BONE_PHYSICS_H

#include "formats/check.h"

/* Returns the first fault of the bone; its message is NULL if there is none. Models that the player
 * only ever holds have junk in these records, so a fault is no reason to refuse a model. */
xr_fault xr_physics_fault(xr_arena *arena, const xr_node *bone);

#endif
