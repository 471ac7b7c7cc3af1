/* Checks against the engine's limits that several compilers share. What the engine cannot load is
 * an error, and what it loads but draws wrongly is a warning. */
#ifndef XR_MODEL_COMPILE_CHECKS_H
#define XR_MODEL_COMPILE_CHECKS_H

#include "model/model.h"

/* Fails if `name` does not fit in an engine buffer of `size` bytes. `what` is for the message, and
 * says what has the name: "bone", "texture". */
bool xr_check_name_length(xr_arena *arena, const char *what, const char *name, size_t size,
                          xr_error *error);
/* Checks the vertices, texture and shader of a mesh for an .ogf or a .dm. */
bool xr_check_mesh(xr_arena *arena, const xr_mesh *mesh, xr_warnings *warnings, xr_error *error);
/* Fails if one file cannot hold that many motions. */
bool xr_check_motion_count(size_t count, xr_error *error);

#endif
