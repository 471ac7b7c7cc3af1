/* Making source motions. */
#include "formats/parts.h"
#include "model/motion.h"

/* A packed parameter cannot be 0; the SDK writes this for it. */
enum { NEAREST_TO_ZERO = 32768, KEY_SIZE = 23 };

static float channel_of(const xr_sample *sample, size_t channel)
{
    const float values[] = {sample->position.x, sample->position.y, sample->position.z,
                            sample->angles.y,   sample->angles.x,   sample->angles.z};
    return values[channel];
}

/* A key between two of the same value says nothing, nor does the last of a level run. */
static size_t fit_curve(xr_key *keys, const xr_sample *samples, size_t count, size_t channel)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const float value = channel_of(&samples[i], channel);
        if (i > 0 && value == channel_of(&samples[i - 1], channel) &&
            (i + 1 == count || value == channel_of(&samples[i + 1], channel)))
            continue;
        if (keys)
            keys[kept] = (xr_key){.time = samples[i].time,
                                  .value = value,
                                  .reach = samples[i].time,
                                  .shape = XR_LINEAR};
        kept++;
    }
    return kept;
}

bool xr_fit_curves(xr_track *track, xr_arena *arena, const xr_sample *samples, size_t count)
{
    track->curves = XR_NEW(arena, xr_curve, XR_CHANNELS);
    for (size_t i = 0; track->curves && i < XR_CHANNELS; i++) {
        xr_key *const keys = XR_NEW(arena, xr_key, fit_curve(NULL, samples, count, i));
        if (keys)
            track->curves[i] =
                (xr_curve){keys, fit_curve(keys, samples, count, i), XR_CONSTANT, XR_CONSTANT};
    }
    return !arena->failed;
}

static void add_curve(xr_tree *tree, xr_node *channel, const xr_curve *curve)
{
    static const uint8_t constant[] = {XR_CONSTANT, XR_CONSTANT};
    uint8_t *const rows = xr_alloc(tree->arena, curve->count, KEY_SIZE);
    for (size_t i = 0; rows && i < curve->count; i++) {
        uint8_t *const row = rows + i * KEY_SIZE;
        memcpy(row, &curve->keys[i].value, 4);
        memcpy(row + 4, &curve->keys[i].time, 4);
        row[8] = XR_LINEAR;
        for (size_t high_byte = 10; high_byte < KEY_SIZE; high_byte += 2)
            row[high_byte] = NEAREST_TO_ZERO >> 8;
    }
    xr_add_table(tree, channel, "behaviour", "u8 before after", constant, 1);
    xr_add_table(tree, channel, "key", XR_PACKED_KEY, rows, curve->count);
}

static bool fit_to_frames(xr_track *track, xr_arena *arena, const xr_motion *motion)
{
    const bool moves = track->position_count > 1 || track->rotation_count > 1;
    const size_t count = moves ? motion->frame_count : 1;
    xr_sample *const samples = XR_NEW(arena, xr_sample, count);
    xr_vec3 angles = {0};
    for (size_t i = 0; samples && i < count; i++) {
        if (i == 0 || track->rotation_count > 1)
            angles = xr_angles_at(motion, track, (double)i, angles);
        samples[i] = (xr_sample){(float)(motion->first_frame + (int64_t)i) / motion->fps,
                                 xr_pose_at(motion, track, (double)i).position, angles};
    }
    return samples && xr_fit_curves(track, arena, samples, count);
}

static void add_channels(xr_tree *tree, xr_node *parent, const xr_motion *motion, xr_track track)
{
    if (track.curves || fit_to_frames(&track, tree->arena, motion))
        for (size_t i = 0; i < XR_CHANNELS; i++)
            add_curve(tree, xr_add_branch(tree, parent, xr_channel_name(i)), &track.curves[i]);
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
        add_channels(tree, item, motion, motion->tracks[0]);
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
        add_channels(tree, branch, motion, *track);
    }
    xr_add_marks(tree, item, like);
}

void xr_add_marks(xr_tree *tree, xr_node *parent, const xr_node *records)
{
    for (const xr_node *node = xr_first(records); node; node = node->next)
        if (node->kind != XR_BRANCH &&
            (strcmp(node->key, "mark") == 0 || strcmp(node->key, "interval") == 0))
            xr_add_copy(tree, parent, node);
}
