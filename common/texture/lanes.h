/* The block encoders work on several 4x4 blocks at once, with one block in each lane of a vector.
 * They are written in headers, and compiled twice: by encode_plain.c with four lanes, and by
 * encode_avx2.c with eight.
 *
 * Both give the same bytes, because they use only operations whose results IEEE 754 fixes, and
 * because no lane affects another. So work may be skipped only if it would change no lane. */
#ifndef XR_TEXTURE_LANES_H
#define XR_TEXTURE_LANES_H

#include "base/avx2.h"

#ifdef XR_AVX2_LANES
enum { LANES = 8 };
#define LANE_FUNCTION XR_AVX2 static inline
#else
enum { LANES = 4 };
#define LANE_FUNCTION static inline
#endif

/* The usual operators work on these lane by lane. A comparison gives a mask, which is -1 in the
 * lanes where it holds and 0 in the others. */
typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));

LANE_FUNCTION floats all_lanes(float value)
{
    return value - (floats){0};
}

LANE_FUNCTION floats choose(ints mask, floats if_set, floats if_clear)
{
    return (floats)((mask & (ints)if_set) | (~mask & (ints)if_clear));
}

LANE_FUNCTION floats lesser(floats a, floats b)
{
#ifdef XR_AVX2_LANES
    return _mm256_min_ps(a, b);
#else
    return choose(a < b, a, b);
#endif
}

LANE_FUNCTION floats greater(floats a, floats b)
{
#ifdef XR_AVX2_LANES
    return _mm256_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

LANE_FUNCTION floats clamped(floats value, float least, float most)
{
    return lesser(greater(value, all_lanes(least)), all_lanes(most));
}

LANE_FUNCTION floats as_floats(ints value)
{
    return __builtin_convertvector(value, floats);
}

/* These two round towards 0. The value must fit in 32 bits. */
LANE_FUNCTION ints as_ints(floats value)
{
    return __builtin_convertvector(value, ints);
}

LANE_FUNCTION floats truncated(floats value)
{
    return as_floats(as_ints(value));
}

/* Gives 1 where the mask is set, and 0 elsewhere. */
LANE_FUNCTION floats one_where(ints mask)
{
    return as_floats(-mask);
}

LANE_FUNCTION bool any_lane(ints mask)
{
    int32_t any = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        any |= mask[lane];
    return any != 0;
}

#endif
