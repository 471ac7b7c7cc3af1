/* Writes a neutral motion as the records of a source motion, the SDK's form that holds curves. */
#include "model/write.h"

/* A key's tension and other parameters are packed so that none is exactly 0. ZERO is nearest. */
enum { ZERO = 32768, KEY_SIZE = 23 };

/* `offset` is that of one of the floats in an xr_sample. */
static float value_at(const xr_sample *sample, size_t offset)
{
    return xr_f32((const uint8_t *)sample + offset);
}

/* A key is needed unless it repeats the value before it, and no different value follows at once. */
static inline bool is_needed(const xr_sample *samples, size_t count, size_t i, size_t offset)
{
    const float value = value_at(&samples[i], offset);
    return i == 0 || value != value_at(&samples[i - 1], offset) ||
           (i + 1 < count && value != value_at(&samples[i + 1], offset));
}

static void add_curve(xr_tree *tree, xr_node *branch, const xr_sample *samples, size_t count,
                      size_t offset)
{
    static const uint8_t constant[] = {XR_CONSTANT, XR_CONSTANT};
    static const uint16_t parameters[] = {ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO};
    size_t key_count = 0;
    for (size_t i = 0; i < count; i++)
        key_count += is_needed(samples, count, i, offset);
    uint8_t *row = xr_alloc(tree->arena, key_count, KEY_SIZE);
    xr_add_table(tree, branch, "behaviour", "u8 " XR_BEHAVIOURS, constant, 1);
    xr_add_table(tree, branch, "key", XR_PACKED_KEY, row, key_count);
    for (size_t i = 0; i < count; i++) {
        if (!is_needed(samples, count, i, offset))
            continue;
        memcpy(row, (const float[]){value_at(&samples[i], offset), samples[i].time}, 8);
        row[8] = XR_LINEAR;
        memcpy(row + 9, parameters, sizeof parameters);
        row += KEY_SIZE;
    }
}

/* The first `moves` samples have a position, and the first `turns` have angles. */
static void add_curves(xr_tree *tree, xr_node *parent, const xr_sample *samples, size_t moves,
                       size_t turns)
{
    static const size_t offsets[XR_CHANNELS] = {
        offsetof(xr_sample, position.x), offsetof(xr_sample, position.y),
        offsetof(xr_sample, position.z), offsetof(xr_sample, angles.y),
        offsetof(xr_sample, angles.x),   offsetof(xr_sample, angles.z)};
    for (size_t i = 0; i < XR_CHANNELS; i++)
        add_curve(tree, xr_add_branch(tree, parent, xr_channel_name(i)), samples,
                  i < 3 ? moves : turns, offsets[i]);
}

/* Each curve gets at least one key, which is 0 if the track has no positions or no rotations. */
static void add_channels(xr_tree *tree, xr_node *parent, const xr_motion *motion,
                         const xr_track *track)
{
    if (track->samples) {
        add_curves(tree, parent, track->samples, track->sample_count, track->sample_count);
        return;
    }
    const size_t moves = xr_max(xr_min(track->position_count, motion->frame_count), 1);
    const size_t turns = xr_max(xr_min(track->rotation_count, motion->frame_count), 1);
    xr_buffer scratch = {0};
    xr_sample *const samples = xr_room(&scratch, xr_max(moves, turns) * sizeof *samples);
    xr_vec3 angles = {0};
    /* In a loop of their own, the processor works on several of these at once. */
    for (size_t i = 0; i < xr_min(xr_max(moves, turns), track->rotation_count); i++)
        samples[i].angles = xr_to_angles(track->rotations[i]);
    for (size_t i = 0; i < xr_max(moves, turns); i++) {
        if (i < track->rotation_count)
            angles = xr_nearest_angles(samples[i].angles, angles);
        samples[i] =
            (xr_sample){(float)(motion->first_frame + (int64_t)i) / motion->fps,
                        i < track->position_count ? track->positions[i] : (xr_vec3){0}, angles};
    }
    add_curves(tree, parent, samples, moves, turns);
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
