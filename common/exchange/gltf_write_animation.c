/* Writes a motion as a glTF animation. Each track becomes a translation channel and a rotation
 * channel, with a key for each frame, or a single key if it does not move. */
#include "exchange/gltf_write_document.h"

/* Outside these frame rates, the times of the keys would not all be finite and distinct. */
#define SLOWEST 1e-20F
#define FASTEST 1e20F

/* When a channel has its keys. Channels with the same timing share one accessor of times. */
typedef enum { ONE_KEY, BOTH_ENDS, EVERY_FRAME, TIMINGS } timing;

typedef struct {
    xr_glb *glb;
    const xr_motion *motion;
    size_t frames;
    size_t view, start;    /* the one buffer view of all its keys, and where that starts */
    size_t times[TIMINGS]; /* the number of each accessor of times plus 1, or 0 */
    size_t channel_count;
    xr_buffer channels;
    xr_buffer positions, rotations; /* room for the keys of the current track */
} animation;

static size_t add_keys(animation *state, size_t start, size_t count, size_t width,
                       const float *span)
{
    return xr_glb_add_accessor(state->glb,
                               (xr_glb_accessor){state->view, start - state->start, XR_GL_FLOAT,
                                                 count, width, span, span ? span + 1 : NULL});
}

static size_t times_of(animation *state, timing kind, size_t count)
{
    xr_buffer *const binary = &state->glb->binary;
    if (!state->times[kind]) {
        const size_t start = binary->size, step = kind == BOTH_ENDS ? state->frames - 1 : 1;
        const float fps = fminf(fmaxf(state->motion->fps, SLOWEST), FASTEST);
        float span[] = {0, 0};
        for (size_t i = 0; i < count; i++) {
            span[1] = (float)(i * step) / fps;
            xr_put(binary, &span[1], sizeof(float));
        }
        state->times[kind] = add_keys(state, start, count, 1, span) + 1;
    }
    return state->times[kind] - 1;
}

static void add_channel(animation *state, size_t node, const void *keys, size_t key_count,
                        size_t width)
{
    xr_glb *const glb = state->glb;
    const size_t size = width * sizeof(float), start = glb->binary.size;
    /* The first channel lasts to the end even if it is still, so that the length is kept. */
    const bool moves = memcmp(keys, (const uint8_t *)keys + size, (key_count - 1) * size) != 0;
    const bool lasts = state->channel_count == 0 && state->frames > 1;
    const timing kind = moves ? EVERY_FRAME : lasts ? BOTH_ENDS : ONE_KEY;
    const size_t count = moves ? state->frames : lasts ? 2 : 1;
    xr_put(&glb->binary, keys, moves ? count * size : size);
    if (kind == BOTH_ENDS)
        xr_put(&glb->binary, keys, size);

    xr_buffer *const sampler = &glb->animations.json, *const channel = &state->channels;
    xr_put_json(sampler, NULL, "{");
    xr_put_json_count(sampler, "output", add_keys(state, start, count, width, NULL));
    xr_put_json_count(sampler, "input", times_of(state, kind, count));
    xr_put_byte(sampler, '}');
    xr_put_json(channel, NULL, "{");
    xr_put_json_count(channel, "sampler", state->channel_count++);
    xr_put_json(channel, "target", "{");
    xr_put_json_count(channel, "node", node);
    xr_put_json(channel, "path", width == 3 ? "\"translation\"}}" : "\"rotation\"}}");
}

static bool is_still(const xr_track *track)
{
    for (size_t i = 0; track->curves && i < XR_CHANNELS; i++)
        if (track->curves[i].count > 1)
            return false;
    return !track->world_oriented && track->position_count <= 1 && track->rotation_count <= 1;
}

/* Of q and -q, which are one rotation, returns the nearer to `to`: some programs blend naively. */
static xr_quat nearest(xr_quat q, xr_quat to)
{
    const bool is_far = q.x * to.x + q.y * to.y + q.z * to.z + q.w * to.w < 0;
    return is_far ? (xr_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

static void add_track(animation *state, const xr_playback *playback, size_t bone)
{
    const size_t count = is_still(playback->tracks[bone]) ? 1 : state->frames;
    xr_vec3 *const positions = xr_room(&state->positions, count * sizeof *positions);
    xr_quat *const rotations = xr_room(&state->rotations, count * sizeof *rotations);
    xr_quat previous = {0};
    for (size_t frame = 0; frame < count; frame++) {
        const xr_pose pose = xr_played_pose(playback, bone, (double)frame);
        positions[frame] = xr_glb_vector(state->glb, pose.position);
        previous = rotations[frame] = nearest(xr_glb_rotation(state->glb, pose.rotation), previous);
    }
    add_channel(state, bone, positions, count, 3);
    add_channel(state, bone, rotations, count, 4);
}

void xr_glb_add_motion(xr_glb *glb, const xr_motion *motion)
{
    /* The track of an .anm names no bone. It moves the first node, which is then its camera. */
    const xr_model camera = {.bones = &(xr_bone){.name = "", .parent = XR_NO_PARENT},
                             .bone_count = 1};
    const xr_model *model = glb->source->model;
    if (model->bone_count == 0 && model->placements)
        model = &camera;
    xr_playback playback;
    xr_start_playback(&playback, glb->arena, model, motion);
    if (playback.matched == 0) {
        xr_add_warning(glb->warnings, 1, "motions that move none of its bones are left out");
        return;
    }
    xr_add_warning(glb->warnings, motion->track_count - playback.matched,
                   "tracks that match no bone are left out");

    xr_buffer *const json = &glb->animations.json;
    animation state = {.glb = glb,
                       .motion = motion,
                       .frames = xr_max(motion->frame_count, 1),
                       .view = glb->views.count,
                       .start = glb->binary.size};
    xr_glb_open_element(glb, &glb->animations, motion->name);
    xr_put_json(json, "samplers", "[");
    for (size_t bone = 0; bone < model->bone_count; bone++)
        if (playback.tracks[bone])
            add_track(&state, &playback, bone);
    xr_glb_add_view(glb, state.start, 0, XR_GL_NO_TARGET);
    xr_puts(json, "],\"channels\":[");
    xr_put(json, state.channels.data, state.channels.size);
    xr_put_byte(json, ']');
    xr_glb_collect_records(glb, motion->records, false);
    xr_glb_close_with_extras(glb, json);
    xr_buffer_free(&state.channels);
    xr_buffer_free(&state.positions);
    xr_buffer_free(&state.rotations);
}
