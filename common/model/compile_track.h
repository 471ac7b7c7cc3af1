/* Compiles the poses of one bone into a track of a compiled motion. Rotations become 16-bit keys.
 * Positions become 8-bit or 16-bit keys, with a scale and a base for each axis. */
#ifndef XR_MODEL_COMPILE_TRACK_H
#define XR_MODEL_COMPILE_TRACK_H

#include "model/maths.h"

/* How many bits the keys for positions get. */
typedef enum {
    XR_8_BITS,
    XR_16_BITS_IF_FAR,     /* 16 if the bone travels over 3 m, as in the SDK */
    XR_16_BITS_IF_INEXACT, /* 16 also if 8 would not reproduce the poses */
    XR_16_BITS,
} xr_key_bits;

/* Fills the branch `track`. There must be at least one pose, and all must be finite. Returns the
 * greatest error that rounding causes in a position on any one axis, in metres. */
float xr_compile_track(xr_tree *tree, xr_node *track, const xr_pose *poses, size_t count,
                       xr_key_bits bits);

#endif
