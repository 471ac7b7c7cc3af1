/* Reading motions, source and compiled, and posing them. */
#include "model/motion.h"

#include "formats/omf.h"
#include "formats/parts.h"
#include "record/escape.h"

static bool read_curves(xr_track *track, xr_arena *arena, const xr_node *records)
{
    track->world_oriented = xr_get_integer(records, "bone_flags") & XR_WORLD_ORIENT;
    track->curves = XR_NEW(arena, xr_curve, XR_CHANNELS);
    for (size_t i = 0; track->curves && i < XR_CHANNELS; i++)
        xr_read_curve(&track->curves[i], arena, xr_branch(records, xr_channel_name(i)));
    return !arena->failed;
}

static xr_quat key_in(const uint8_t *row, const xr_shape *shape)
{
    int16_t parts[4];
    if (shape->columns[0].type == XR_F32)
        return (xr_quat){xr_f32(row), xr_f32(row + 4), xr_f32(row + 8), xr_f32(row + 12)};
    memcpy(parts, row, sizeof parts);
    return (xr_quat){parts[0], parts[1], parts[2], parts[3]};
}

static void read_rotations(xr_track *track, xr_arena *arena, const xr_node *table)
{
    track->rotations = table ? XR_NEW(arena, xr_quat, table->count) : NULL;
    track->rotation_count = track->rotations ? table->count : 0;
    for (size_t i = 0; i < track->rotation_count; i++)
        track->rotations[i] = xr_unit_quat(xr_conjugate(key_in(xr_row(table, i), table->shape)));
}

static void read_positions(xr_track *track, xr_arena *arena, const xr_node *table, size_t x)
{
    track->positions = table ? XR_NEW(arena, xr_vec3, table->count) : NULL;
    track->position_count = track->positions ? table->count : 0;
    for (size_t i = 0; i < track->position_count; i++)
        track->positions[i] = (xr_vec3){xr_cell_float(table, i, x), xr_cell_float(table, i, x + 1),
                                        xr_cell_float(table, i, x + 2)};
}

static bool read_keys(xr_track *track, xr_arena *arena, const xr_node *records)
{
    const xr_node *const poses = xr_record(records, "pose");
    const xr_node *const steps = xr_record(records, "translation");
    read_rotations(track, arena, poses ? poses : xr_record(records, "rotation"));
    read_positions(track, arena,
                   poses   ? poses
                   : steps ? steps
                           : xr_record(records, "position"),
                   poses ? 4 : 0);
    const xr_vec3 scale = xr_get_vec3(records, "translation_scale"),
                  base = xr_get_vec3(records, "translation_base");
    for (size_t i = 0; steps && i < track->position_count; i++) {
        const xr_vec3 key = track->positions[i];
        track->positions[i] =
            xr_add((xr_vec3){key.x * scale.x, key.y * scale.y, key.z * scale.z}, base);
    }
    return !arena->failed;
}

static bool read_tracks(xr_motion *motion, xr_arena *arena, bool compiled)
{
    const xr_strings names =
        compiled ? xr_track_names(arena, motion->records->parent->parent) : (xr_strings){0};
    xr_track *track = motion->tracks;
    XR_BRANCHES (records, motion->records) {
        const size_t index = (size_t)(track - motion->tracks);
        track->bone = index < names.count          ? names.items[index]
                      : xr_record(records, "bone") ? xr_get_string(records, "bone")
                                                   : records->key;
        if (!(compiled ? read_keys : read_curves)(track++, arena, records))
            return false;
    }
    return true;
}

bool xr_read_motion(xr_motion *motion, xr_arena *arena, const xr_node *records, xr_error *error)
{
    const bool compiled = xr_record(records, "frames") != NULL;
    const bool skeletal = xr_record(records, "speed") != NULL;
    *motion = (xr_motion){.name = xr_get_string(records, "name"),
                          .records = records,
                          .first_frame = xr_get_integer(records, "frame_start"),
                          .frame_count = xr_count_frames(records),
                          .fps = compiled ? XR_GAME_FPS : xr_get_float(records, "fps"),
                          .track_count = skeletal ? xr_count_branches(records) : 1};
    if (!(motion->fps > 0) || isinf(motion->fps))
        return xr_fail(error,
                       "%s: its fps, %g, is not a positive number; correct it with xr-set fps=30",
                       xr_path_of(arena, records), (double)motion->fps);
    if (motion->frame_count > XR_MOST_POSES / xr_max(motion->track_count, 1))
        return xr_fail(error,
                       "%s: %zu frames of %zu tracks are past the limit of %d poses; lower its "
                       "frame_end with xr-set",
                       xr_path_of(arena, records), motion->frame_count, motion->track_count,
                       XR_MOST_POSES);
    motion->tracks = XR_NEW(arena, xr_track, motion->track_count);
    if (motion->tracks && !skeletal)
        motion->tracks->bone = "";
    return (motion->tracks && (skeletal ? read_tracks(motion, arena, compiled)
                                        : read_curves(motion->tracks, arena, records))) ||
           xr_fail(error, "out of memory");
}

xr_motion *xr_read_motions(xr_arena *arena, const xr_node *motions, size_t *count, xr_error *error)
{
    xr_motion *const all = XR_NEW(arena, xr_motion, xr_count_branches(motions));
    if (!all)
        xr_fail(error, "out of memory");
    *count = 0;
    XR_BRANCHES (item, all ? motions : NULL)
        if (!xr_read_motion(&all[(*count)++], arena, item, error))
            return NULL;
    return all;
}

static xr_vec3 channels_at(const xr_motion *motion, const xr_curve *x, const xr_curve *y,
                           const xr_curve *z, double frame)
{
    const float time = (float)((double)motion->first_frame + frame) / motion->fps;
    return (xr_vec3){xr_curve_at(x, time), xr_curve_at(y, time), xr_curve_at(z, time)};
}

xr_vec3 xr_angles_at(const xr_motion *motion, const xr_track *track, double frame, xr_vec3 previous)
{
    if (track->curves)
        return channels_at(motion, &track->curves[4], &track->curves[3], &track->curves[5], frame);
    return xr_nearest_angles(xr_to_angles(xr_pose_at(motion, track, frame).rotation), previous);
}

xr_pose xr_pose_at(const xr_motion *motion, const xr_track *track, double frame)
{
    const xr_curve *const curves = track->curves;
    if (curves)
        return (xr_pose){
            channels_at(motion, &curves[0], &curves[1], &curves[2], frame),
            xr_from_angles(channels_at(motion, &curves[4], &curves[3], &curves[5], frame))};
    xr_pose pose = XR_IDENTITY;
    const size_t key = frame > 0 ? (size_t)fmin(frame, XR_MOST_POSES) : 0;
    const float part = (float)(frame - (double)key);
    if (track->position_count > 0)
        pose.position = track->positions[xr_min(key, track->position_count - 1)];
    if (track->rotation_count > 0)
        pose.rotation = track->rotations[xr_min(key, track->rotation_count - 1)];
    if (part > 0 && key + 1 < track->position_count)
        pose.position = xr_add(
            pose.position, xr_scale(xr_subtract(track->positions[key + 1], pose.position), part));
    if (part > 0 && key + 1 < track->rotation_count)
        pose.rotation = xr_slerp(pose.rotation, track->rotations[key + 1], part);
    return pose;
}
