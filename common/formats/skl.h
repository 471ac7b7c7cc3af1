/* Source motions (animations), as the SDK saves them: .skl and .skls for a skeleton, and .anm for a
 * camera or other single object. Each bone or object has six curves of keys, called channels. */
#ifndef XR_FORMATS_SKL_H
#define XR_FORMATS_SKL_H

#include "formats/format.h"

#define XR_BEHAVIOUR_NAMES "=reset,constant,repeat,oscillate,offset,linear"
#define XR_BEHAVIOURS "before" XR_BEHAVIOUR_NAMES " after" XR_BEHAVIOUR_NAMES
#define XR_KEY_SHAPES "shape=tcb,hermite,bezier_1d,linear,step,bezier_2d"
#define XR_KEY_PARAMETERS "tension continuity bias p0 p1 p2 p3"
#define XR_WIDE_KEY "@4 f32 time @0 value @8 u32 " XR_KEY_SHAPES " f32 " XR_KEY_PARAMETERS
#define XR_PACKED_KEY "@4 f32 time @0 value @8 u8 " XR_KEY_SHAPES " ?4 u16 " XR_KEY_PARAMETERS

/* What a curve does before its first key and after its last. */
enum { XR_RESET, XR_CONSTANT, XR_REPEAT, XR_OSCILLATE, XR_OFFSET, XR_EXTEND };
enum { XR_CHANNELS = 6, XR_WORLD_ORIENT = 1 };
/* How a curve goes from one key to the next. */
enum { XR_TCB, XR_HERMITE, XR_BEZIER_1D, XR_LINEAR, XR_STEP, XR_BEZIER_2D };

/* Returns the label of a channel's branch: position x, y and z, then heading, pitch and bank. */
const char *xr_channel_name(size_t channel);

/* The records of one curve, in the form that the newest motions have. */
void xr_packed_curve(xr_io *io);
/* Each of these layouts makes the items of a branch `motions`. */
void xr_skeletal_motions(xr_io *io);
void xr_object_motions(xr_io *io);
void xr_one_object_motion(xr_io *io);

#endif
