/* A motion played on a skeleton. */
#ifndef XR_MODEL_PLAYBACK_H
#define XR_MODEL_PLAYBACK_H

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
    size_t matched;          /* the other tracks name no bone, or one that has a track */
} xr_playback;

/* Matches tracks to bones by name. False without memory. */
bool xr_start_playback(xr_playback *playback, xr_arena *arena, const xr_model *model,
                       const xr_motion *motion);
/* In its parent's space. */
xr_pose xr_played_pose(const xr_playback *playback, size_t bone, double frame);

#endif
