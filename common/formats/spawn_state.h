/* The state of a spawned object. Its layout follows from the object's class, which only the mod's
 * configs and scripts know. So decoding tries the layouts of the common classes, takes one only if
 * its values make sense, and keeps whatever none of them accounts for as raw bytes. */
#ifndef XR_FORMATS_SPAWN_STATE_H
#define XR_FORMATS_SPAWN_STATE_H

#include "record/layout.h"

/* A state, up to the end of the chunk, in a packet of this version. */
void xr_spawn_state(xr_io *io, int64_t version);

#endif
