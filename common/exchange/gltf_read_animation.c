/* Turns each animation of a glTF into a motion. A glTF channel has keys at any times and a motion
 * has a pose of each bone at each frame, so the channels are sampled. */
#include "exchange/gltf_read.h"

/* However short a motion is, it counts as LEAST_FRAMES toward the limit, for its tracks' memory. */
enum { MOST_POSES = 1 << 26, LEAST_FRAMES = 64 };
enum { TRANSLATION, ROTATION, SCALE };
enum { LINEAR, STEP, CUBIC };

/* The keys of one channel. */
typedef struct {
    const float *times, *values;
    size_t count, width; /* how many keys there are, and how many numbers a value has */
    int32_t interpolation;
    size_t key; /* the last key that sample_at has reached */
} keyframes;

static keyframes read_keys(xr_gltf *gltf, const xr_json *json, size_t width)
{
    const char *const kind = xr_json_text(json, "interpolation");
    const int32_t interpolation =
        kind[0] ? xr_word_index("LINEAR,STEP,CUBICSPLINE", xr_text_of(kind)) : LINEAR;
    const xr_gltf_values times =
        xr_gltf_decode(gltf, xr_gltf_required(gltf, json, "input"), 1, XR_F32);
    const xr_gltf_values values =
        xr_gltf_decode(gltf, xr_gltf_required(gltf, json, "output"), width, XR_F32);
    const size_t needed = times.count * (interpolation == CUBIC ? 3 : 1);
    if (interpolation < 0)
        XR_GLTF_INVALID(gltf, json, "`%.60s` is not LINEAR, STEP or CUBICSPLINE", kind);
    if (values.count != needed)
        XR_GLTF_INVALID(gltf, json, "%zu keys need %zu values, but there are %zu", times.count,
                        needed, values.count);
    if (!xr_gltf_ok(gltf) || !xr_gltf_count_toward_limit(gltf, json, needed))
        return (keyframes){0};
    for (size_t i = 0; i < times.count; i++)
        if (!isfinite(times.reals[i]) || (i > 0 && times.reals[i] < times.reals[i - 1]))
            XR_GLTF_INVALID(gltf, json, "the time of key %zu is out of order or not finite", i);
    for (size_t i = 0; i < needed * width; i++)
        if (!isfinite(values.reals[i]))
            XR_GLTF_INVALID(gltf, json, "element %zu of its output is not finite", i / width);
    const keyframes keys = {times.reals, values.reals, times.count, width, interpolation, 0};
    return xr_gltf_ok(gltf) ? keys : (keyframes){0};
}

/* Returns the value of a key, without its tangents. */
static const float *value_of_key(const keyframes *sampler, size_t key)
{
    return sampler->values + sampler->width * (sampler->interpolation == CUBIC ? 3 * key + 1 : key);
}

/* Returns 0 if the keys do not lie on the frames of any rate. An exporter may leave out keys that
 * change nothing, so a gap can be several frames long. */
static float keys_a_second(const keyframes *sampler)
{
    enum { SLOWEST = 8, FASTEST = 1000 };
    const float *const times = sampler->times;
    double frame = (double)INFINITY, frames = 0;
    for (size_t i = 1; i < sampler->count; i++)
        frame = fmin(frame, (double)(times[i] - times[i - 1]));
    if (sampler->interpolation != LINEAR || frame * SLOWEST > 1 || frame * FASTEST < 1)
        return 0;
    for (size_t i = 1; i < sampler->count; i++) {
        const double gap = (double)(times[i] - times[i - 1]) / frame;
        if (fabs(gap - rint(gap)) > 0.05)
            return 0;
        frames += rint(gap);
    }
    return (float)(rint(100 * frames / (double)(times[sampler->count - 1] - times[0])) / 100);
}

/* A key's tangents lie before and after its value. */
static void along_spline(const float *from, const float *to, size_t width, float t, float span,
                         float *value)
{
    const float *const leaving = from + width, *const arriving = to - width, rest = 1 - t;
    for (size_t i = 0; i < width; i++)
        value[i] = rest * rest * ((1 + 2 * t) * from[i] + t * span * leaving[i]) +
                   t * t * ((1 + 2 * rest) * to[i] - rest * span * arriving[i]);
}

/* Interpolates the value at `time`, which must not go back from one call to the next. */
static void sample_at(keyframes *sampler, double time, float *value)
{
    /* A key that was made for a frame is at it only as nearly as a float can be. */
    const double slack = 1e-6 + 4e-7 * fabs(time);
    const float *const times = sampler->times;
    while (sampler->key + 1 < sampler->count && (double)times[sampler->key + 1] <= time + slack)
        sampler->key++;
    const size_t key = sampler->key, width = sampler->width;
    const float *const from = value_of_key(sampler, key);
    const double since = time - (double)times[key];
    memcpy(value, from, width * sizeof *value);
    if (key + 1 == sampler->count || since <= slack || sampler->interpolation == STEP)
        return;
    const float *const to = value_of_key(sampler, key + 1), span = times[key + 1] - times[key];
    const float fraction = (float)since / span;
    if (sampler->interpolation == CUBIC) {
        along_spline(from, to, width, fraction, span, value);
    } else if (memcmp((const uint8_t *)from, (const uint8_t *)to, width * sizeof *to) == 0) {
        return;
    } else if (width == 4) {
        const xr_quat q = xr_slerp(xr_unit_quat((xr_quat){from[0], from[1], from[2], from[3]}),
                                   xr_unit_quat((xr_quat){to[0], to[1], to[2], to[3]}), fraction);
        memcpy(value, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] += (to[i] - from[i]) * fraction;
    }
}

typedef struct {
    xr_gltf *gltf;
    xr_rig *rig;
    keyframes *keys; /* the current animation's translation and rotation of each step of the rig */
    double start, end;
    size_t poses;
    xr_names names;
} sampling;

/* A channel of an animation. `node` is NULL if it animates something else, such as a colour. */
typedef struct {
    xr_gltf_node *node;
    const xr_json *sampler;
    int32_t path;
} channel;

static channel channel_at(const xr_gltf *gltf, const xr_json *animation, const xr_json *json)
{
    const xr_json *const target = xr_gltf_required(gltf, json, "target");
    const xr_json *const index = xr_gltf_required(gltf, json, "sampler");
    channel found = {
        xr_gltf_node_at(gltf, xr_json_get(target, "node")),
        xr_json_at(xr_json_get(animation, "samplers"), xr_gltf_count(gltf, index, SIZE_MAX)),
        xr_word_index("translation,rotation,scale", xr_text_of(xr_json_text(target, "path")))};
    if (!found.sampler)
        XR_GLTF_INVALID(gltf, index, "the animation has no such sampler");
    if (!found.sampler || found.path < 0)
        found.node = NULL;
    return found;
}

/* Returns the channels of an animation, or NULL if the user has not chosen it. */
static const xr_json *channels_of(const xr_gltf *gltf, const xr_json *animation)
{
    const char *const name = xr_to_cp1251(gltf->import->arena, xr_json_text(animation, "name"));
    const xr_gltf_choices *const choices = gltf->choices;
    if (choices->no_motions ||
        (choices->wants && !choices->wants(choices->context, name ? name : "")))
        return NULL;
    return xr_gltf_array(gltf, animation, "channels");
}

bool xr_gltf_mark_animated(xr_gltf *gltf)
{
    const xr_json *const animations = xr_gltf_array(gltf, gltf->root, "animations");
    for (size_t i = 0; i < xr_json_size(animations); i++) {
        const xr_json *const channels = channels_of(gltf, &animations->items[i]);
        for (size_t j = 0; j < xr_json_size(channels); j++) {
            const channel found = channel_at(gltf, &animations->items[i], &channels->items[j]);
            if (found.node && found.path != SCALE)
                found.node->is_animated = true;
        }
    }
    return xr_gltf_ok(gltf);
}

/* Programs write a channel of scale for every bone, mostly with nothing in it. */
static bool changes_scale(const keyframes *sampler, xr_vec3 scale)
{
    const float size = fmaxf(fabsf(scale.x), fmaxf(fabsf(scale.y), fabsf(scale.z)));
    for (size_t i = 0; i < sampler->count; i++) {
        const float *const key = value_of_key(sampler, i);
        if (!xr_is_near((xr_vec3){key[0], key[1], key[2]}, scale, 1e-3F * size))
            return true;
    }
    return false;
}

/* Loads the keys of the channels, and returns whether any of them moves the rig. */
static bool take_channels(sampling *state, const xr_json *animation, const xr_json *channels)
{
    xr_warnings *const warnings = state->gltf->import->warnings;
    state->start = (double)INFINITY;
    state->end = -state->start;
    for (size_t i = 0; i < xr_json_size(channels); i++) {
        const channel found = channel_at(state->gltf, animation, &channels->items[i]);
        const bool is_used = found.node && found.node->step;
        xr_add_warning(
            warnings, !is_used && found.path != SCALE,
            "animation channels of other things than bones or the chosen node are left out");
        if (!found.node || (!is_used && found.path != SCALE))
            continue;
        const keyframes keys =
            read_keys(state->gltf, found.sampler, found.path == ROTATION ? 4 : 3);
        if (found.path == SCALE)
            xr_add_warning(warnings, changes_scale(&keys, found.node->scale),
                           "channels of scale keys are left out");
        else
            state->keys[2 * (found.node->step - 1) + (uint32_t)found.path] = keys;
        if (is_used && keys.count > 0) {
            state->start = fmin(state->start, (double)keys.times[0]);
            state->end = fmax(state->end, (double)keys.times[keys.count - 1]);
        }
    }
    return state->start <= state->end;
}

/* The last frame is the last key, even if that lies between two, so that a loop still closes. */
static void sample_frame(sampling *state, const xr_motion *motion, size_t frame)
{
    const double time = frame + 1 == motion->frame_count
                            ? state->end
                            : state->start + (double)frame / (double)motion->fps;
    for (size_t i = 0; i < state->rig->step_count; i++) {
        xr_rig_step *const step = &state->rig->steps[i];
        keyframes *const own = &state->keys[2 * i];
        float value[4];
        step->pose = step->node->pose;
        if (own[TRANSLATION].count > 0) {
            sample_at(&own[TRANSLATION], time, value);
            step->pose.position = xr_gltf_vector(value);
        }
        if (own[ROTATION].count > 0) {
            sample_at(&own[ROTATION], time, value);
            step->pose.rotation = xr_gltf_rotation(value);
        }
    }
    xr_pose_rig(state->rig);
    for (size_t i = 0; i < motion->track_count; i++) {
        motion->tracks[i].positions[frame] = state->rig->poses[i].position;
        motion->tracks[i].rotations[frame] = state->rig->poses[i].rotation;
    }
}

size_t xr_count_frames_in(double seconds, float fps)
{
    const double steps = seconds * (double)fps;
    return 1 + (size_t)fmin(fmax(rint(steps), steps > 1e-3), INT32_MAX);
}

bool xr_make_tracks(const xr_import *import, xr_motion *motion, const xr_model *model)
{
    const size_t frames = motion->frame_count;
    if (frames > XR_MOST_POSES / xr_max(model->bone_count, 1))
        return xr_fail(import->error,
                       "motion `%s`: %zu frames of %zu bones are past the limit of %d poses; make "
                       "it shorter",
                       xr_to_utf8(import->arena, motion->name), frames, model->bone_count,
                       XR_MOST_POSES);
    motion->track_count = model->bone_count;
    motion->tracks = XR_NEW(import->arena, xr_track, motion->track_count);
    for (size_t i = 0; i < motion->track_count; i++)
        motion->tracks[i] = (xr_track){.bone = model->bones[i].name,
                                       .positions = XR_NEW(import->arena, xr_vec3, frames),
                                       .rotations = XR_NEW(import->arena, xr_quat, frames),
                                       .position_count = frames,
                                       .rotation_count = frames};
    return true;
}

/* Whether frames at that rate meet every key, and nothing but straight lines lie between them. */
static bool loses_nothing_at(const sampling *state, float rate)
{
    for (size_t i = 0; i < 2 * state->rig->step_count; i++) {
        const keyframes *const keys = &state->keys[i];
        if (keys->interpolation == CUBIC || (keys->interpolation == STEP && keys->count > 2))
            return false;
        for (size_t key = 0; key < keys->count; key++) {
            const double frame = ((double)keys->times[key] - state->start) * (double)rate;
            if (fabs(frame - rint(frame)) > 0.05)
                return false;
        }
    }
    return rate > 0;
}

void xr_note_resampling(const xr_import *import, float key_rate, float fps)
{
    if (key_rate == 0 || fabsf(fps - key_rate * rintf(fps / key_rate)) < 0.011F)
        return;
    const char *const what =
        xr_sprintf(import->arena,
                   "motions with %g keys a second are resampled to %g, which bends quick "
                   "movements (in Blender, set the frame rate to %g before importing)",
                   (double)key_rate, (double)fps, (double)fps);
    xr_add_warning(import->warnings, 1, what);
}

static bool make_motion(sampling *state, const xr_json *animation, xr_motion *motion)
{
    xr_gltf *const gltf = state->gltf;
    const xr_node *const records = xr_first_with_records(xr_gltf_records(gltf, animation, true));
    const char *const name = xr_gltf_name(gltf, animation);
    const float recorded = xr_get_float(records, "fps"), chosen = gltf->choices->fps;
    float key_rate = 0; /* the highest that any channel has */
    for (size_t i = 0; i < 2 * state->rig->step_count; i++)
        key_rate = fmaxf(key_rate, keys_a_second(&state->keys[i]));
    float fps = recorded > 0 && isfinite(recorded) ? recorded : XR_GAME_FPS;
    if (gltf->choices->keeps_key_rate && loses_nothing_at(state, key_rate))
        fps = key_rate;
    else if (chosen > 0)
        fps = chosen;
    xr_note_resampling(gltf->import, key_rate, fps);
    const size_t frames = xr_count_frames_in(state->end - state->start, fps);
    const size_t width = state->rig->step_count;
    if (frames > XR_MOST_POSES / width)
        return XR_GLTF_REFUSE(gltf, animation,
                              "%zu frames of %zu nodes are past the limit of %d poses; make the "
                              "animation shorter",
                              frames, width, XR_MOST_POSES);
    if ((state->poses += xr_max(frames, LEAST_FRAMES) * width) > MOST_POSES)
        return XR_GLTF_REFUSE(
            gltf, animation,
            "the animations are past the limit of %d poses in all; choose some with -m",
            MOST_POSES);
    const char *const unique = xr_unique_name(&state->names, name[0] ? name : "motion");
    *motion = (xr_motion){.name = records ? name : unique, /* the game's own names may repeat */
                          .records = records,
                          .first_frame =
                              fps == recorded ? (int32_t)xr_get_integer(records, "frame_start") : 0,
                          .frame_count = frames,
                          .fps = fps};
    if (!xr_make_tracks(gltf->import, motion, state->rig->model))
        return false;
    for (size_t frame = 0; frame < frames; frame++)
        sample_frame(state, motion, frame);
    return xr_gltf_ok(gltf);
}

bool xr_gltf_read_motions(xr_gltf *gltf, xr_rig *rig, xr_motions *motions)
{
    const xr_json *const animations = xr_json_get(gltf->root, "animations");
    sampling state = {gltf, rig, XR_NEW(gltf->import->arena, keyframes, 2 * rig->step_count),
                      .names.arena = gltf->import->arena};
    *motions = (xr_motions){XR_NEW(gltf->import->arena, xr_motion, xr_json_size(animations)), 0};
    for (size_t i = 0; i < xr_json_size(animations) && xr_gltf_ok(gltf); i++) {
        const xr_json *const animation = &animations->items[i];
        if (take_channels(&state, animation, channels_of(gltf, animation)) &&
            make_motion(&state, animation, &motions->items[motions->count++]))
            memset(state.keys, 0, 2 * rig->step_count * sizeof *state.keys);
    }
    return xr_gltf_ok(gltf);
}
