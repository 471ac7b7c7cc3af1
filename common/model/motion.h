/* The neutral motion: the pose of each bone in its parent's space, over time. */
#ifndef XR_MODEL_MOTION_H
#define XR_MODEL_MOTION_H

#include "formats/parts.h"
#include "model/curve.h"
#include "model/maths.h"

/* Compiled motions have no rate of their own. The limit is on a motion's frames times its tracks.
 */
enum { XR_GAME_FPS = 30, XR_MOST_POSES = 1 << 23 };

/* Either curves, or a position and a rotation a frame; one of them alone holds throughout. */
typedef struct {
    const char *bone;    /* empty in an .anm */
    bool world_oriented; /* its rotation is in the model's space */
    xr_curve *curves;    /* XR_CHANNELS of them, or NULL */
    xr_vec3 *positions;
    xr_quat *rotations;
    size_t position_count, rotation_count;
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

/* From an item of the `motions` of any decoded file. */
bool xr_read_motion(xr_motion *motion, xr_arena *arena, const xr_node *records, xr_error *error);
/* All the items of `motions`, which may be NULL. Returns NULL after an error. */
xr_motion *xr_read_motions(xr_arena *arena, const xr_node *motions, size_t *count, xr_error *error);
/* Frames count from the first, and may lie between two. */
xr_pose xr_pose_at(const xr_motion *motion, const xr_track *track, double frame);
/* Pitch, heading and bank: a curve's own values, or else those nearest to `previous`. */
xr_vec3 xr_angles_at(const xr_motion *motion, const xr_track *track, double frame,
                     xr_vec3 previous);

typedef struct {
    float time;
    xr_vec3 position, angles;
} xr_sample;

/* Gives the track linear curves through samples in order of time. False without memory. */
bool xr_fit_curves(xr_track *track, xr_arena *arena, const xr_sample *samples, size_t count);
/* Adds an item to the `motions` of an .object, .skl or .skls, or else of an .anm. Curves must be
 * linear, as xr_fit_curves makes them. */
void xr_add_source_motion(xr_tree *tree, xr_node *motions, const xr_motion *motion, bool skeletal);

/* Copies `speed`, `power`, `accrue` or `falloff`, or adds its default. */
void xr_add_motion_setting(xr_tree *tree, xr_node *parent, const xr_node *records, const char *key);
/* Copies its `mark` and `interval` records. */
void xr_add_marks(xr_tree *tree, xr_node *parent, const xr_node *records);

#endif
