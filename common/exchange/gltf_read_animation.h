/* Reads the animations of a glTF as motions. A glTF channel has keys at any times and a motion has
 * one at each frame, so the channels are sampled. */
#ifndef XR_EXCHANGE_GLTF_READ_ANIMATION_H
#define XR_EXCHANGE_GLTF_READ_ANIMATION_H

#include "exchange/gltf_read_skeleton.h"
#include "model/motion.h"

/* Sets `is_animated` on the nodes that the chosen animations move. */
bool xr_gltf_mark_animated(xr_gltf *gltf, const xr_gltf_choices *choices);
/* Makes a motion of each chosen animation that moves the rig. */
bool xr_gltf_read_motions(xr_gltf *gltf, const xr_gltf_choices *choices, xr_rig *rig,
                          xr_motions *motions);

/* Returns how many frames a motion of that length has: at least two, unless it has no length. */
size_t xr_count_frames_in(double seconds, float fps);
/* Gives a motion a track for each bone, with room for a key at each frame. Fails past a limit. */
bool xr_make_tracks(const xr_import *import, xr_motion *motion, const xr_model *model);
/* Counts a loss if keys that come `key_rate` times a second fall between frames at `fps`. */
void xr_note_resampling(const xr_import *import, float key_rate, float fps);

typedef enum { XR_GL_LINEAR, XR_GL_STEP, XR_GL_CUBIC } xr_interpolation;

/* The keys of one channel. */
typedef struct {
    const float *times, *values;
    size_t count, width; /* how many keys there are, and how many numbers a value has */
    xr_interpolation interpolation;
    size_t key; /* the last key that xr_sample_at has reached */
} xr_sampler;

xr_sampler xr_gltf_sampler(xr_gltf *gltf, const xr_json *json, size_t width);
/* Returns the value of a key, without its tangents. */
const float *xr_sampler_key(const xr_sampler *sampler, size_t key);
/* Returns how many keys it has a second, or 0 if they do not lie on the frames of any rate. */
float xr_sampler_rate(const xr_sampler *sampler);
/* Interpolates the value at `time`, which must not go back from one call to the next. */
void xr_sample_at(xr_sampler *sampler, double time, float *value);

#endif
