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
