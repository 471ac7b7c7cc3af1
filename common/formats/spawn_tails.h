/* A tail is what follows the model or the shapes in an object's state. The tails of the classes
 * that name more assets are known. One is taken only if it ends exactly where the state does. */
#ifndef XR_FORMATS_SPAWN_TAILS_H
#define XR_FORMATS_SPAWN_TAILS_H

#include "record/layout.h"

/* The context of both is an xr_spawn_guess. */
void xr_tail_after_model(xr_io *io);
void xr_tail_after_shapes(xr_io *io);

#endif
