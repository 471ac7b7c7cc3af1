/* Quantising one bone's poses into the track of a compiled motion. */
#ifndef XR_MODEL_COMPILE_TRACK_H
#define XR_MODEL_COMPILE_TRACK_H

#include "model/maths.h"

/* The bits of a key of translation. */
typedef enum {
    XR_8_BITS,
    XR_16_BITS_IF_FAR,     /* for a travel of over 3 m, as in the SDK */
    XR_16_BITS_IF_INEXACT, /* also where 8 do not reproduce the poses */
    XR_16_BITS,
} xr_key_bits;

/* Fills the branch `track` from at least one pose, all finite. Returns the most that a position is
 * off by on one axis, in metres. */
float xr_compile_track(xr_tree *tree, xr_node *track, const xr_pose *poses, size_t count,
                       xr_key_bits bits);

#endif
