/* Blender stores a normal for each corner, and rounds each its own way. What was one vertex then
 * comes back as several, which differ in the last digits of their normals. */
#ifndef XR_MODEL_MODEL_NORMALS_H
#define XR_MODEL_MODEL_NORMALS_H

#include "model/model.h"

/* Gives vertices at one position the same normal, if theirs are within about half a degree. */
void xr_unify_near_normals(xr_arena *arena, xr_mesh *mesh);

#endif
