/* Plays a motion on a skeleton: finds each bone's track, and gives its pose at any frame. */
#ifndef XR_MODEL_MOTION_PLAYBACK_H
#define XR_MODEL_MOTION_PLAYBACK_H

#include "model/model.h"
#include "model/motion.h"

typedef struct {
    xr_motion *items;
    size_t count;
} xr_motions;

typedef struct {
    const xr_model *model;
    const xr_motion *motion;
    const xr_track **tracks; /* of each bone; NULL where it keeps its bind pose */
    size_t matched;          /* how many of the motion's tracks found a bone */
} xr_playback;

/* Matches tracks to bones by name. If two tracks name one bone, the first is used. */
void xr_start_playback(xr_playback *playback, xr_arena *arena, const xr_model *model,
                       const xr_motion *motion);
/* Returns the bone's pose relative to its parent. */
xr_pose xr_played_pose(const xr_playback *playback, size_t bone, double frame);

#endif
