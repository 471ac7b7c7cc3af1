#include "model/write_motion.h"

/* A key's tension and other parameters are packed so that none is exactly 0. The SDK writes
 * ZERO. */
enum { ZERO = 32768, KEY_SIZE = 23 };

/* A key is needed unless it repeats the value before it, and no different value follows at once. */
static bool is_needed(const float *values, size_t count, size_t i)
{
    return i == 0 || values[i] != values[i - 1] || (i + 1 < count && values[i] != values[i + 1]);
}

static size_t count_needed(const float *values, size_t count)
{
    size_t needed = 0;
    for (size_t i = 0; i < count; i++)
        needed += is_needed(values, count, i);
    return needed;
}

static float channel_of(const xr_sample *sample, size_t channel)
{
    const float values[] = {sample->position.x, sample->position.y, sample->position.z,
                            sample->angles.y,   sample->angles.x,   sample->angles.z};
    return values[channel];
}

void xr_fit_curves(xr_track *track, xr_arena *arena, const xr_sample *samples, size_t count)
{
    float *const values = XR_NEW(arena, float, count);
    track->curves = XR_NEW(arena, xr_curve, XR_CHANNELS);
    for (size_t channel = 0; channel < XR_CHANNELS; channel++) {
        xr_curve *const curve = &track->curves[channel];
        for (size_t i = 0; i < count; i++)
            values[i] = channel_of(&samples[i], channel);
        *curve = (xr_curve){XR_NEW(arena, xr_key, count_needed(values, count)), 0, XR_CONSTANT,
                            XR_CONSTANT};
        for (size_t i = 0; i < count; i++)
            if (is_needed(values, count, i))
                curve->keys[curve->count++] = (xr_key){.time = samples[i].time,
                                                       .value = values[i],
                                                       .reach = samples[i].time,
                                                       .shape = XR_LINEAR};
    }
}

/* Returns the rows of the channel's keys, for the caller to fill in. */
static uint8_t *add_channel(xr_tree *tree, xr_node *parent, size_t channel, size_t key_count)
{
    static const uint8_t constant[] = {XR_CONSTANT, XR_CONSTANT};
    xr_node *const branch = xr_add_branch(tree, parent, xr_channel_name(channel));
    uint8_t *const rows = xr_alloc(tree->arena, key_count, KEY_SIZE);
    xr_add_table(tree, branch, "behaviour", "u8 " XR_BEHAVIOURS, constant, 1);
    xr_add_table(tree, branch, "key", XR_PACKED_KEY, rows, key_count);
    return rows;
}

static uint8_t *put_key(uint8_t *row, float time, float value)
{
    static const uint16_t parameters[] = {ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO};
    memcpy(row, &value, sizeof value);
    memcpy(row + 4, &time, sizeof time);
    row[8] = XR_LINEAR;
    memcpy(row + 9, parameters, sizeof parameters);
    return row + KEY_SIZE;
}

static void add_curves(xr_tree *tree, xr_node *parent, const xr_curve *curves)
{
    for (size_t channel = 0; channel < XR_CHANNELS; channel++) {
        const xr_curve *const curve = &curves[channel];
        uint8_t *row = add_channel(tree, parent, channel, curve->count);
        for (size_t i = 0; i < curve->count; i++)
            row = put_key(row, curve->keys[i].time, curve->keys[i].value);
    }
}

static void add_frames(xr_tree *tree, xr_node *parent, const xr_motion *motion, size_t channel,
                       const float *values, size_t count)
{
    uint8_t *row = add_channel(tree, parent, channel, count_needed(values, count));
    for (size_t i = 0; i < count; i++)
        if (is_needed(values, count, i))
            row = put_key(row, (float)(motion->first_frame + (int64_t)i) / motion->fps, values[i]);
}

/* Turns a track with a pose for each frame into curves. Each gets at least one key, which is 0 if
 * the track has no positions or no rotations. */
static void add_poses(xr_tree *tree, xr_node *parent, const xr_motion *motion,
                      const xr_track *track, xr_buffer *scratch)
{
    const size_t moves = xr_max(xr_min(track->position_count, motion->frame_count), 1);
    const size_t turns = xr_max(xr_min(track->rotation_count, motion->frame_count), 1);
    const size_t most = xr_max(moves, turns);
    float *const values = xr_room(scratch, XR_CHANNELS * most * sizeof *values);
    for (size_t i = 0; i < moves; i++) {
        const xr_vec3 position = track->position_count ? track->positions[i] : (xr_vec3){0};
        values[i] = position.x;
        values[most + i] = position.y;
        values[2 * most + i] = position.z;
    }
    xr_vec3 angles = {0};
    for (size_t i = 0; i < turns; i++) {
        if (track->rotation_count)
            angles = xr_nearest_angles(xr_to_angles(track->rotations[i]), angles);
        values[3 * most + i] = angles.y;
        values[4 * most + i] = angles.x;
        values[5 * most + i] = angles.z;
    }
    for (size_t channel = 0; channel < XR_CHANNELS; channel++)
        add_frames(tree, parent, motion, channel, values + channel * most,
                   channel < 3 ? moves : turns);
}

static void add_channels(xr_tree *tree, xr_node *parent, const xr_motion *motion,
                         const xr_track *track)
{
    xr_buffer scratch = {0};
    if (track->curves)
        add_curves(tree, parent, track->curves);
    else
        add_poses(tree, parent, motion, track, &scratch);
    xr_buffer_free(&scratch);
}

void xr_add_motion_setting(xr_tree *tree, xr_node *parent, const xr_node *records, const char *key)
{
    const float usual = strcmp(key, "accrue") == 0 || strcmp(key, "falloff") == 0 ? 2 : 1;
    const float value = xr_record(records, key) ? xr_get_float(records, key) : usual;
    xr_add_floats(tree, parent, key, &value, 1);
}

void xr_add_source_motion(xr_tree *tree, xr_node *motions, const xr_motion *motion, bool skeletal)
{
    const xr_node *const like = motion->records;
    xr_node *const item = xr_add_branch(tree, motions, motion->name);
    xr_add_string(tree, item, "name", XR_STRING, motion->name);
    xr_add_integer(tree, item, "frame_start", motion->first_frame);
    xr_add_integer(tree, item, "frame_end", motion->first_frame + (int64_t)motion->frame_count - 1);
    xr_add_floats(tree, item, "fps", &motion->fps, 1);
    xr_add_integer(tree, item, "version", !skeletal ? 5 : xr_record(like, "mark") ? 7 : 6);
    if (!skeletal) {
        add_channels(tree, item, motion, motion->tracks);
        return;
    }
    xr_add_integer(tree, item, "flags", xr_motion_flags(like) & UINT8_MAX);
    xr_add_integer(tree, item, "bone_or_part",
                   xr_record(like, "bone_or_part")
                       ? xr_get_integer(like, "bone_or_part") & UINT16_MAX
                       : XR_ALL_PARTS);
    xr_add_motion_setting(tree, item, like, "speed");
    xr_add_motion_setting(tree, item, like, "accrue");
    xr_add_motion_setting(tree, item, like, "falloff");
    xr_add_motion_setting(tree, item, like, "power");
    for (const xr_track *track = motion->tracks; track < motion->tracks + motion->track_count;
         track++) {
        xr_node *const branch = xr_add_branch(tree, item, track->bone);
        xr_add_string(tree, branch, "bone", XR_STRING, track->bone);
        xr_add_integer(tree, branch, "bone_flags", track->world_oriented ? XR_WORLD_ORIENT : 0);
        add_channels(tree, branch, motion, track);
    }
    for (const xr_node *node = xr_first(like); node; node = node->next)
        if (node->kind != XR_BRANCH &&
            (strcmp(node->key, "mark") == 0 || strcmp(node->key, "interval") == 0))
            xr_add_copy(tree, item, node);
}
