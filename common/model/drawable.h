/* What the engine needs of a compiled mesh, whether it is in an .ogf or a .dm. */
#ifndef XR_MODEL_DRAWABLE_H
#define XR_MODEL_DRAWABLE_H

#include "model/losses.h"
#include "model/model.h"

/* Fails if the engine's buffer of `size` bytes cannot hold the name of a `what`. */
bool xr_check_name_length(xr_arena *arena, const char *what, const char *name, size_t size,
                          xr_error *error);
/* Fails on what the engine cannot load, and counts what it would misdraw. */
bool xr_check_drawable(xr_arena *arena, const xr_mesh *mesh, xr_losses *losses, xr_error *error);

#endif
