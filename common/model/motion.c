#include "model/motion.h"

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
    const float fraction = (float)(frame - (double)key);
    if (track->position_count > 0)
        pose.position = track->positions[xr_min(key, track->position_count - 1)];
    if (track->rotation_count > 0)
        pose.rotation = track->rotations[xr_min(key, track->rotation_count - 1)];
    if (fraction > 0 && key + 1 < track->position_count)
        pose.position =
            xr_add(pose.position,
                   xr_scale(xr_subtract(track->positions[key + 1], pose.position), fraction));
    if (fraction > 0 && key + 1 < track->rotation_count)
        pose.rotation = xr_slerp(pose.rotation, track->rotations[key + 1], fraction);
    return pose;
}

static bool is_in_bone_order(const xr_model *model, const xr_motion *motion)
{
    size_t same = 0;
    while (same < xr_min(model->bone_count, motion->track_count) &&
           strcmp(model->bones[same].name, motion->tracks[same].bone) == 0)
        same++;
    return same == motion->track_count;
}

void xr_start_playback(xr_playback *playback, xr_arena *arena, const xr_model *model,
                       const xr_motion *motion)
{
    *playback = (xr_playback){model, motion, XR_NEW(arena, const xr_track *, model->bone_count), 0};
    const bool in_order = is_in_bone_order(model, motion);
    const xr_names bones = in_order ? (xr_names){0} : xr_index_bones_by_name(arena, model);
    for (size_t i = 0; i < motion->track_count; i++) {
        const size_t bone = in_order ? i : xr_find_number(&bones, motion->tracks[i].bone);
        if (bone != SIZE_MAX && !playback->tracks[bone]) {
            playback->tracks[bone] = &motion->tracks[i];
            playback->matched++;
        }
    }
}

static xr_pose own_pose(const xr_playback *playback, size_t bone, double frame)
{
    const xr_track *const track = playback->tracks[bone];
    return track ? xr_pose_at(playback->motion, track, frame) : playback->model->bones[bone].local;
}

static bool is_world_oriented(const xr_playback *playback, size_t bone)
{
    return playback->tracks[bone] && playback->tracks[bone]->world_oriented;
}

xr_pose xr_played_pose(const xr_playback *playback, size_t bone, double frame)
{
    const xr_bone *const bones = playback->model->bones;
    xr_pose pose = own_pose(playback, bone, frame);
    if (!is_world_oriented(playback, bone))
        return pose;
    xr_quat above = XR_IDENTITY.rotation;
    for (int32_t at = bones[bone].parent; at != XR_NO_PARENT;
         at = is_world_oriented(playback, (size_t)at) ? XR_NO_PARENT : bones[at].parent)
        above = xr_multiply(own_pose(playback, (size_t)at, frame).rotation, above);
    pose.rotation = xr_multiply(xr_conjugate(above), pose.rotation);
    return pose;
}
