#include "model/motion_playback.h"

#include "model/maths_grouping.h"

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
    const xr_names bones = in_order ? (xr_names){0} : xr_number_bones(arena, model);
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
