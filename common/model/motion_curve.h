/* An animation curve gives one value, such as a bone's x position or its heading, over time. Source
 * motions have six for each bone. They are LightWave envelopes, and are evaluated here exactly as
 * the engine does it. */
#ifndef XR_MODEL_MOTION_CURVE_H
#define XR_MODEL_MOTION_CURVE_H

#include "formats/skl.h"

typedef struct {
    float time, value;
    float tension, continuity, bias, p[4]; /* `p` holds the tangents or Bezier handles */
    float reach;   /* the latest time from the second key to this one: keys may be out of order */
    uint8_t shape; /* how the curve gets here from the previous key: XR_LINEAR, XR_STEP, ... */
} xr_key;

typedef struct {
    xr_key *keys;
    size_t count;
    int64_t before, after; /* what the curve does outside its keys: XR_CONSTANT, XR_REPEAT, ... */
} xr_curve;

float xr_curve_at(const xr_curve *curve, float time);
/* A curve that repeats moves a time outside its keys back among them. Returns the time that the
 * engine then searches the keys for, or NaN if it needs no search. The curve must have two keys. */
float xr_curve_search_time(const xr_curve *curve, float time);

#endif
