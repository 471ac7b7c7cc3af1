/* The neutral motion (animation): the pose of each bone relative to its parent, over time. It is
 * read from the SDK's source motions (.skl, .skls, .anm), which hold curves, from the game's
 * compiled motions (.omf), which hold a key for each frame, or from glTF. */
#ifndef XR_MODEL_MOTION_H
#define XR_MODEL_MOTION_H

#include "formats/shared_layouts.h"
#include "formats/skl.h"
#include "model/model.h"

enum {
    XR_GAME_FPS = 30,        /* the rate at which the game plays all compiled motions */
    XR_MOST_POSES = 1 << 23, /* this kit's limit on a motion's frames times its tracks */
};

typedef struct {
    float time, value;
    float tension, continuity, bias, p[4]; /* `p` holds the tangents or Bezier handles */
    float reach;   /* the latest time from the second key to this one: keys may be out of order */
    uint8_t shape; /* how the curve gets here from the previous key: XR_LINEAR, XR_STEP, ... */
} xr_key;

/* An animation curve gives one value, such as a bone's x position or its heading, over time. Source
 * motions have six for each bone. They are LightWave envelopes, and are evaluated here exactly as
 * the engine does it. */
typedef struct {
    xr_key *keys;
    size_t count;
    int64_t before, after; /* what the curve does outside its keys: XR_CONSTANT, XR_REPEAT, ... */
} xr_curve;

float xr_curve_at(const xr_curve *curve, float time);
/* A curve that repeats moves a time outside its keys back among them. Returns the time that the
 * engine then searches the keys for, or NaN if it needs no search. The curve must have two keys. */
float xr_curve_search_time(const xr_curve *curve, float time);

/* A pose at any time, with its rotation as pitch, heading and bank. */
typedef struct {
    float time;
    xr_vec3 position, angles;
} xr_sample;

/* The movement of one bone. It has either curves, or a position and a rotation for each frame. If
 * an array is shorter than the motion, its last value holds for the remaining frames. */
typedef struct {
    const char *bone;    /* empty in an .anm */
    bool world_oriented; /* the rotation is relative to the model, not to the parent */
    xr_curve *curves;    /* XR_CHANNELS of them, or NULL */
    xr_vec3 *positions;
    xr_quat *rotations;
    const xr_sample *samples; /* a third form, in order of time, only for xr_add_source_motion */
    size_t position_count, rotation_count, sample_count;
} xr_track;

typedef struct {
    const char *name;
    const xr_node *records; /* its flags, speed and marks; NULL for the defaults */
    int64_t first_frame;
    size_t frame_count;
    float fps;
    xr_track *tracks;
    size_t track_count;
} xr_motion;

/* Returns the track's pose. `frame` is 0 at the start of the motion, and may have a fraction. */
xr_pose xr_pose_at(const xr_motion *motion, const xr_track *track, double frame);
/* Returns the pitch, heading and bank at a frame. If the track has curves, these are their values.
 * Otherwise they are the angles nearest to `previous` that give its rotation. */
xr_vec3 xr_angles_at(const xr_motion *motion, const xr_track *track, double frame,
                     xr_vec3 previous);

typedef struct {
    xr_motion *items;
    size_t count;
} xr_motions;

/* A motion that plays on a skeleton. */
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
