/* A channel of a source motion, evaluated as the engine does it. */
#ifndef XR_MODEL_CURVE_H
#define XR_MODEL_CURVE_H

#include "formats/skl.h"

typedef struct {
    float time, value;
    float tension, continuity, bias, p[4];
    float reach; /* the latest time from the second key to this one: keys may be out of order */
    uint8_t shape;
} xr_key;

typedef struct {
    xr_key *keys;
    size_t count;
    int64_t before, after;
} xr_curve;

/* From a channel's branch, which may be NULL. False without memory. */
bool xr_read_curve(xr_curve *curve, xr_arena *arena, const xr_node *channel);
float xr_curve_at(const xr_curve *curve, float time);
/* The time that the engine searches the keys for, of which there must be two. NaN where the
 * behaviour needs no search. */
float xr_time_looked_up(const xr_curve *curve, float time);

#endif
