/* Turns each animation of a glTF into a motion that has a pose of each bone at each frame. */
#include "exchange/gltf_read_animation.h"

/* However short a motion is, it counts as LEAST_FRAMES toward the limit, for its tracks' memory. */
enum { MOST_POSES = 1 << 26, LEAST_FRAMES = 64 };
enum { TRANSLATION, ROTATION, SCALE };

typedef xr_sampler samplers[2]; /* translation and rotation */

typedef struct {
    xr_gltf *gltf;
    const xr_gltf_choices *choices;
    xr_rig *rig;
    samplers *steps; /* for each step of the rig, its keys in the current animation */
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
static const xr_json *channels_of(const xr_gltf *gltf, const xr_gltf_choices *choices,
                                  const xr_json *animation)
{
    const char *const name = xr_to_cp1251(gltf->import->arena, xr_json_text(animation, "name"));
    if (choices->no_motions ||
        (choices->wants && !choices->wants(choices->context, name ? name : "")))
        return NULL;
    return xr_gltf_array(gltf, animation, "channels");
}

bool xr_gltf_mark_animated(xr_gltf *gltf, const xr_gltf_choices *choices)
{
    const xr_json *const animations = xr_gltf_array(gltf, gltf->root, "animations");
    for (size_t i = 0; i < xr_json_size(animations); i++) {
        const xr_json *const channels = channels_of(gltf, choices, &animations->items[i]);
        for (size_t j = 0; j < xr_json_size(channels); j++) {
            const channel found = channel_at(gltf, &animations->items[i], &channels->items[j]);
            if (found.node && found.path != SCALE)
                found.node->is_animated = true;
        }
    }
    return xr_gltf_ok(gltf);
}

/* Programs write a channel of scale for every bone, mostly with nothing in it. */
static bool changes_scale(const xr_sampler *sampler, xr_vec3 scale)
{
    const float size = fmaxf(fabsf(scale.x), fmaxf(fabsf(scale.y), fabsf(scale.z)));
    for (size_t i = 0; i < sampler->count; i++) {
        const float *const key = xr_sampler_key(sampler, i);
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
        const xr_sampler keys =
            xr_gltf_sampler(state->gltf, found.sampler, found.path == ROTATION ? 4 : 3);
        if (found.path == SCALE)
            xr_add_warning(warnings, changes_scale(&keys, found.node->scale),
                           "channels of scale keys are left out");
        else
            state->steps[found.node->step - 1][found.path] = keys;
        if (is_used && keys.count > 0) {
            state->start = fmin(state->start, (double)keys.times[0]);
            state->end = fmax(state->end, (double)keys.times[keys.count - 1]);
        }
    }
    return state->start <= state->end;
}

static void pose_at(sampling *state, double time)
{
    for (size_t i = 0; i < state->rig->step_count; i++) {
        xr_rig_step *const step = &state->rig->steps[i];
        xr_sampler *const own = state->steps[i];
        float value[4];
        step->pose = step->node->pose;
        if (own[TRANSLATION].count > 0) {
            xr_sample_at(&own[TRANSLATION], time, value);
            step->pose.position = xr_gltf_vector(value);
        }
        if (own[ROTATION].count > 0) {
            xr_sample_at(&own[ROTATION], time, value);
            step->pose.rotation = xr_gltf_rotation(value);
        }
    }
    xr_pose_rig(state->rig);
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

/* The last frame is the last key, even if that lies between two, so that a loop still closes. */
static bool fill_tracks(sampling *state, xr_motion *motion)
{
    const size_t frames = motion->frame_count;
    if (!xr_make_tracks(state->gltf->import, motion, state->rig->model))
        return false;
    for (size_t frame = 0; frame < frames; frame++) {
        pose_at(state, frame + 1 == frames ? state->end
                                           : state->start + (double)frame / (double)motion->fps);
        for (size_t i = 0; i < motion->track_count; i++) {
            motion->tracks[i].positions[frame] = state->rig->poses[i].position;
            motion->tracks[i].rotations[frame] = state->rig->poses[i].rotation;
        }
    }
    return xr_gltf_ok(state->gltf);
}

/* Returns the highest number of keys a second that any channel has. */
static float key_rate_of(const sampling *state)
{
    float rate = 0;
    for (size_t i = 0; i < state->rig->step_count; i++)
        for (size_t path = TRANSLATION; path <= ROTATION; path++)
            rate = fmaxf(rate, xr_sampler_rate(&state->steps[i][path]));
    return rate;
}

/* Whether frames at that rate meet every key, and nothing but straight lines lie between them. */
static bool loses_nothing_at(const sampling *state, float rate)
{
    for (size_t i = 0; i < state->rig->step_count; i++) {
        for (size_t path = TRANSLATION; path <= ROTATION; path++) {
            const xr_sampler *const keys = &state->steps[i][path];
            if (keys->interpolation == XR_GL_CUBIC ||
                (keys->interpolation == XR_GL_STEP && keys->count > 2))
                return false;
            for (size_t key = 0; key < keys->count; key++) {
                const double frame = ((double)keys->times[key] - state->start) * (double)rate;
                if (fabs(frame - rint(frame)) > 0.05)
                    return false;
            }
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
    const float recorded = xr_get_float(records, "fps"), chosen = state->choices->fps;
    const float key_rate = key_rate_of(state);
    float fps = recorded > 0 && isfinite(recorded) ? recorded : XR_GAME_FPS;
    if (state->choices->keeps_key_rate && loses_nothing_at(state, key_rate))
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
    return fill_tracks(state, motion);
}

bool xr_gltf_read_motions(xr_gltf *gltf, const xr_gltf_choices *choices, xr_rig *rig,
                          xr_motions *motions)
{
    const xr_json *const animations = xr_json_get(gltf->root, "animations");
    sampling state = {gltf, choices, rig, XR_NEW(gltf->import->arena, samplers, rig->step_count),
                      .names.arena = gltf->import->arena};
    *motions = (xr_motions){XR_NEW(gltf->import->arena, xr_motion, xr_json_size(animations)), 0};
    for (size_t i = 0; i < xr_json_size(animations) && xr_gltf_ok(gltf); i++) {
        const xr_json *const animation = &animations->items[i];
        if (take_channels(&state, animation, channels_of(gltf, choices, animation)) &&
            make_motion(&state, animation, &motions->items[motions->count++]))
            memset(state.steps, 0, rig->step_count * sizeof *state.steps);
    }
    return xr_gltf_ok(gltf);
}
