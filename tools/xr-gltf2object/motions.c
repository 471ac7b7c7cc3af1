/* Restores the motions of an imported model from those of the original. A 3D program drops their
 * parameters and samples them at its own rate, so a track that still moves as it did gets its old
 * keys back. */
#include "restore.h"

typedef struct {
    restoration *work;
    xr_motions old;
    const xr_motion **imported; /* of each old motion; NULL if the glTF lacks it */
    const bool *is_missing;     /* of each bone: the glTF has neither it nor any below it */
} matcher;

/* Exporters call an action `walk_Armature` or `Armature|walk`. */
static const char *without_armature(const restoration *work, const char *name)
{
    const xr_gltf_node *const armature = work->asset->armature;
    const char *const suffix = armature ? xr_gltf_name(work->gltf, armature->json) : "";
    const char *const bar = strrchr(name, '|'), *const start = bar ? bar + 1 : name;
    const size_t length = strlen(start), cut = strlen(suffix) + 1;
    const bool has_suffix =
        length > cut && start[length - cut] == '_' && strcmp(start + length - cut + 1, suffix) == 0;
    return xr_copy(work->import->arena, start, has_suffix ? length - cut : length);
}

/* Exact names go first: beside `walk`, a `walk.001` is a copy that the user has made. */
static void match_motions(matcher *state, bool *is_matched)
{
    xr_arena *const arena = state->work->import->arena;
    const xr_motions imported = state->work->asset->motions;
    xr_name_index old_names = xr_start_name_index(arena), own = xr_start_name_index(arena);
    for (size_t i = 0; i < state->old.count; i++)
        xr_index_name(&old_names, state->old.items[i].name, i);
    /* xr's own glTF repeats a name where the original does, so those get their numbers here. */
    const char **const names = XR_NEW(arena, const char *, imported.count);
    for (size_t i = 0; i < imported.count; i++)
        names[i] = xr_index_name(&own, imported.items[i].name, i);
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < imported.count; i++) {
            if (is_matched[i])
                continue;
            const int32_t old =
                pass == 0
                    ? xr_find_exact_name(&old_names, names[i])
                    : xr_find_numbered_name(&old_names, without_armature(state->work, names[i]));
            is_matched[i] = old != XR_NOT_FOUND && !state->imported[old];
            if (is_matched[i])
                state->imported[old] = &imported.items[i];
        }
    }
}

static double seconds_of(const xr_motion *motion)
{
    return (double)(xr_max(motion->frame_count, 1) - 1) / (double)motion->fps;
}

static xr_pose old_pose(const matcher *state, const xr_playback *old, size_t bone, double frame)
{
    const double last = (double)(xr_max(old->motion->frame_count, 1) - 1);
    xr_pose pose = xr_played_pose(old, bone, fmin(frame, last));
    pose.position = xr_scale(pose.position, state->work->scale);
    return pose;
}

static float angle_between(xr_quat a, xr_quat b)
{
    const xr_quat turn = xr_multiply(xr_conjugate(a), b);
    return 2 * xr_atan2(xr_length((xr_vec3){turn.x, turn.y, turn.z}), fabsf(turn.w));
}

/* Programs go from key to key in a straight line and not along the arc, which strays from it by the
 * cube of the angle. */
static bool moves_as_before(const matcher *state, const xr_motion *imported, const xr_playback *old,
                            size_t bone)
{
    const xr_track *const track = &imported->tracks[bone];
    for (size_t i = 0; i < imported->frame_count; i++) {
        const double frame = (double)i * (double)old->motion->fps / (double)imported->fps;
        const xr_pose from = old_pose(state, old, bone, floor(frame));
        const xr_pose to = old_pose(state, old, bone, floor(frame) + 1);
        const float fraction = (float)(frame - floor(frame));
        const xr_vec3 position =
            xr_add(xr_scale(from.position, 1 - fraction), xr_scale(to.position, fraction));
        const float step = fraction > 0 ? angle_between(from.rotation, to.rotation) : 0;
        if (!xr_is_near(track->positions[i], position, 2e-4F * (1 + xr_length(position))) ||
            !(angle_between(track->rotations[i], xr_slerp(from.rotation, to.rotation, fraction)) <
              1e-3F + 0.006F * step * step * step))
            return false;
    }
    return true;
}

static bool is_still(const xr_track *track)
{
    for (size_t i = 1; i < track->position_count; i++)
        if (!is_untouched((xr_pose){track->positions[i], track->rotations[i]},
                          (xr_pose){track->positions[0], track->rotations[0]}))
            return false;
    return true;
}

static void set_key(xr_track *track, size_t frame, xr_pose pose)
{
    track->positions[frame] = pose.position;
    track->rotations[frame] = pose.rotation;
}

/* The last frame is the last key, even if that lies between two, so that a loop still closes. */
static void resample_track(xr_motion *motion, const xr_motion *imported, size_t bone)
{
    for (size_t i = 0; i < motion->frame_count; i++) {
        const double frame = i + 1 == motion->frame_count
                                 ? (double)(imported->frame_count - 1)
                                 : (double)i * (double)imported->fps / (double)motion->fps;
        set_key(&motion->tracks[bone], i, xr_pose_at(imported, &imported->tracks[bone], frame));
    }
}

/* Makes one motion of the result. `imported` is NULL if the glTF lacks it, `old` if it is new. */
static bool make_motion(const matcher *state, const xr_motion *imported, const xr_motion *old,
                        xr_motion *motion)
{
    const xr_import *const import = state->work->import;
    const xr_model *const model = &state->work->asset->model;
    const xr_model *const like = &state->work->like->model;
    /* A program can end a motion only on a frame of its own. */
    const bool keeps_length =
        old &&
        (!imported || fabs(seconds_of(imported) - seconds_of(old)) * (double)imported->fps < 0.999);
    *motion = old ? *old : *imported;
    if (old)
        motion->records = renumber_effect(import->arena, old->records, like, model);
    else if (!xr_record(motion->records, "fps"))
        motion->fps = XR_GAME_FPS;
    if (!keeps_length)
        motion->frame_count = xr_count_frames_in(seconds_of(imported), motion->fps);
    motion->frame_count = xr_max(motion->frame_count, 1);
    xr_add_warning(import->warnings, old && !keeps_length && xr_record(old->records, "mark"),
                   "motions have a new length, but their marks keep the old times (xr-set mark=... "
                   "changes them)");
    xr_playback playback;
    if (!xr_make_tracks(import, motion, model))
        return false;
    if (old)
        xr_start_playback(&playback, import->arena, like, old);
    bool is_resampled = false;
    for (size_t bone = 0; bone < model->bone_count; bone++) {
        const bool is_old = keeps_length && bone < like->bone_count &&
                            (!imported || state->is_missing[bone] ||
                             moves_as_before(state, imported, &playback, bone));
        is_resampled |= !is_old && imported && !is_still(&imported->tracks[bone]);
        if (!is_old && imported)
            resample_track(motion, imported, bone);
        for (size_t i = 0; (is_old || !imported) && i < motion->frame_count; i++)
            set_key(&motion->tracks[bone], i,
                    is_old ? old_pose(state, &playback, bone, (double)i)
                           : model->bones[bone].local);
    }
    if (is_resampled)
        xr_note_resampling(import, imported->fps, motion->fps);
    return true;
}

static const bool *find_missing_bones(const restoration *work)
{
    const xr_model *const model = &work->asset->model;
    bool *const is_missing = XR_NEW(work->import->arena, bool, model->bone_count);
    const size_t old_count = work->like->model.bone_count;
    for (size_t i = 0; i < old_count; i++)
        is_missing[i] = work->is_restored[i];
    for (size_t i = 0; i < model->bone_count; i++)
        for (int32_t at = model->bones[i].parent;
             (i >= old_count || !work->is_restored[i]) && at != XR_NO_PARENT && is_missing[at];
             at = model->bones[at].parent)
            is_missing[at] = false;
    return is_missing;
}

bool restore_motions(restoration *work, xr_motions old)
{
    const xr_import *const import = work->import;
    const xr_motions imported = work->asset->motions;
    matcher state = {work, old, XR_NEW(import->arena, const xr_motion *, old.count),
                     find_missing_bones(work)};
    bool *const is_matched = XR_NEW(import->arena, bool, imported.count);
    xr_motions result = {XR_NEW(import->arena, xr_motion, old.count + imported.count), 0};
    match_motions(&state, is_matched);
    for (size_t i = 0; i < old.count; i++) {
        const bool is_own = old.items[i].records->parent->parent == work->like->file.tree.root;
        xr_add_warning(import->warnings, is_own && !state.imported[i],
                       "motions of the original are missing from the glTF and are put back (-m or "
                       "--no-motions leaves them out)");
        xr_add_warning(
            import->warnings,
            is_own && !state.imported[i] && work->scale == 1 &&
                (work->has_moved_root || work->moved_bones > 0),
            "motions that are put back undo the moves of the bones; export them from the "
            "3D program too");
        if ((is_own || state.imported[i]) &&
            !make_motion(&state, state.imported[i], &old.items[i], &result.items[result.count++]))
            return false;
    }
    for (size_t i = 0; i < imported.count; i++) {
        xr_add_warning(import->warnings, !is_matched[i] && !imported.items[i].records,
                       "animations match no motion of the original, so they get the default flags "
                       "and speed, and no marks");
        if (!is_matched[i] &&
            !make_motion(&state, &imported.items[i], NULL, &result.items[result.count++]))
            return false;
    }
    work->asset->motions = result;
    return !xr_failed(import->error);
}
