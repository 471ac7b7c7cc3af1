/* Compiles neutral motions into the form that the game plays, for an .omf or for inside an .ogf. */

#include "game/motion_limits.h"
#include "model/compile.h"
#include "model/read.h"
#include "model/write.h"

enum { ROOT_MOVER = 0x20 };

typedef struct {
    xr_tree *tree;
    const xr_motion_target *target;
    const xr_model *skeleton;
    xr_warnings *warnings;
    xr_error *error;
    xr_names numbers;
    const uint32_t *sdk_order;
    size_t partition_count;
    xr_names names[2]; /* the names so far; fx motions have a list of their own */

    xr_arena scratch; /* this and the rest belong to the motion being compiled */
    const xr_motion *motion;
    const xr_track **tracks; /* of each bone, or NULL */
    xr_pose *poses;          /* all the frames of the first bone, then of the next */
} compiler;

static const char *escaped(const compiler *state, const char *name)
{
    return xr_escaped(state->tree->arena, name, XR_AS_STRING);
}

/* If a motion does not move a bone, the SDK gives that bone a track without keys. */
static bool is_empty(const xr_track *track)
{
    size_t keys = track->position_count + track->rotation_count;
    for (size_t i = 0; track->curves && i < XR_CHANNELS; i++)
        keys += track->curves[i].count;
    return keys == 0;
}

/* Motions of version 4 do not name their tracks, but have them in the SDK's order of bones. */
static bool names_its_tracks(const xr_motion *motion)
{
    return xr_get_integer(motion->records, "version") != 4;
}

static size_t bone_for(const compiler *state, size_t track, bool by_name)
{
    if (!by_name && track < state->skeleton->bone_count)
        return state->target->lacks_bind_pose ? track : state->sdk_order[track];
    return xr_find_number(&state->numbers, state->motion->tracks[track].bone);
}

static bool match_tracks(compiler *state)
{
    const xr_motion *const motion = state->motion;
    const size_t bone_count = state->skeleton->bone_count;
    const bool has_names = names_its_tracks(motion);
    size_t matched = 0, strays = 0;
    for (size_t i = 0; i < motion->track_count; i++) {
        const size_t bone = bone_for(state, i, has_names);
        if (is_empty(&motion->tracks[i]))
            continue;
        if (bone < bone_count && !state->tracks[bone]) {
            state->tracks[bone] = &motion->tracks[i];
            matched++;
        } else {
            strays++;
        }
    }
    if (matched == 0 && strays > 0)
        return xr_fail(state->error,
                       "motion `%s` moves no bone of this skeleton: its first track is for `%s`, "
                       "and the first bone is `%s`; use the model that it was made for, or rename "
                       "the bones with xr-sub",
                       escaped(state, motion->name), escaped(state, motion->tracks[0].bone),
                       escaped(state, state->skeleton->bones[0].name));
    for (size_t bone = 0; state->target->lacks_bind_pose && bone < bone_count; bone++)
        if (!state->tracks[bone])
            return xr_fail(state->error,
                           "motion `%s` has no track for `%s`, and no model gives its bind pose; "
                           "name the model with --skeleton",
                           escaped(state, motion->name),
                           escaped(state, state->skeleton->bones[bone].name));
    xr_add_warning(state->warnings, strays, "tracks of bones that the skeleton lacks are left out");
    xr_add_warning(state->warnings, bone_count - matched,
                   "bones with missing tracks hold the bind pose");
    return true;
}

static xr_pose *poses_of(const compiler *state, size_t bone)
{
    return state->poses + bone * state->motion->frame_count;
}

static void sample_poses(compiler *state, size_t bone)
{
    const xr_pose rest = state->skeleton->bones[bone].local;
    const xr_track *const track = state->tracks[bone];
    xr_pose *const poses = poses_of(state, bone);
    size_t replaced = 0;
    bool is_far = false;
    for (size_t frame = 0; frame < state->motion->frame_count; frame++) {
        poses[frame] = track ? xr_pose_at(state->motion, track, (double)frame) : rest;
        if (xr_is_within(poses[frame].position, XR_BONE_REACH) && isfinite(poses[frame].rotation.w))
            continue;
        if (xr_is_finite(xr_scale(poses[frame].position, 4)) && isfinite(poses[frame].rotation.w)) {
            is_far = true;
        } else {
            poses[frame] = XR_IDENTITY;
            replaced++;
        }
    }
    if (is_far)
        xr_add_warning(
            state->warnings, 1,
            xr_sprintf(
                state->tree->arena,
                "tracks take a bone more than %g km from its parent; check the scale and units",
                XR_BONE_REACH / 1000.0));
    xr_add_warning(state->warnings, replaced, "poses that are NaN or infinite are written as zero");
}

/* The keys of a second root are relative to the model, but it has become a child of the first. */
static void reparent_extra_roots(compiler *state)
{
    for (size_t bone = 0; bone < state->skeleton->bone_count; bone++) {
        if (!state->tracks[bone] || !xr_was_extra_root(state->skeleton, bone))
            continue;
        const xr_pose *const root = poses_of(state, (size_t)state->skeleton->bones[bone].parent);
        xr_pose *const poses = poses_of(state, bone);
        for (size_t frame = 0; frame < state->motion->frame_count; frame++)
            poses[frame] = xr_compose(xr_invert(root[frame]), poses[frame]);
    }
}

/* Turns rotations that are given in the model's space into the parent's. */
static void make_rotations_local(compiler *state)
{
    const size_t bone_count = state->skeleton->bone_count;
    bool is_needed = false;
    for (size_t bone = 0; bone < bone_count; bone++)
        is_needed |= state->tracks[bone] && state->tracks[bone]->world_oriented;
    xr_quat *const world = XR_NEW(&state->scratch, xr_quat, bone_count);
    for (size_t frame = 0; is_needed && frame < state->motion->frame_count; frame++) {
        for (size_t i = 0; i < bone_count; i++) {
            const uint32_t bone = state->sdk_order[i];
            const int32_t parent = state->skeleton->bones[bone].parent;
            const xr_quat above = parent == XR_NO_PARENT ? XR_IDENTITY.rotation : world[parent];
            xr_quat *const own = &poses_of(state, bone)[frame].rotation;
            if (state->tracks[bone] && state->tracks[bone]->world_oriented)
                *own = xr_multiply(xr_conjugate(above), *own);
            world[bone] = xr_multiply(above, *own);
        }
    }
}

static void apply_object_transform(compiler *state)
{
    const xr_node *const transform = xr_branch(state->target->like, "transform");
    const xr_pose place = {xr_get_vec3(transform, "position"),
                           xr_from_angles(xr_scale(xr_get_vec3(transform, "rotation"), -1))};
    if (!transform || !xr_is_finite(place.position))
        return;
    xr_pose *const poses = poses_of(state, state->sdk_order[0]);
    for (size_t frame = 0; frame < state->motion->frame_count; frame++)
        poses[frame] = xr_compose(place, poses[frame]);
}

/* Whether each frame in which the bone travels has its own key. Such a track was probably
 * decompiled, perhaps from 16-bit keys, and should not lose precision. */
static bool is_baked(const xr_motion *motion, const xr_track *track)
{
    for (size_t axis = 0; track && track->curves && axis < 3; axis++) {
        const xr_key *const keys = track->curves[axis].keys;
        for (size_t i = 1; i < track->curves[axis].count; i++)
            if (keys[i].value != keys[i - 1].value &&
                (keys[i].time - keys[i - 1].time) * motion->fps > 1.5F)
                return false;
    }
    return true;
}

static xr_key_bits bits_for(const compiler *state, size_t bone)
{
    if (!state->target->game->has_16_bit_keys)
        return XR_8_BITS;
    if (state->target->high_quality)
        return XR_16_BITS;
    return is_baked(state->motion, state->tracks[bone]) ? XR_16_BITS_IF_INEXACT : XR_16_BITS_IF_FAR;
}

/* Returns the skeleton's number for the bone that an fx motion (an effect) starts at, or a higher
 * one if it lacks that bone. An .object gives the SDK's number. Elsewhere the number is that of the
 * bone's track, and the motion may have been made for another order of bones. */
static size_t start_of_effect(const compiler *state, size_t given)
{
    const xr_node *const records = state->motion->records;
    const xr_node *const root = records->parent ? records->parent->parent : NULL;
    const size_t bone_count = state->skeleton->bone_count;
    if (root && xr_record(xr_holder_of_object_flags(root), "object_flags") &&
        xr_count_branches(xr_newest_branch(root, "bones")) == bone_count)
        return given < bone_count ? state->sdk_order[given] : given;
    if (given >= state->motion->track_count)
        return given;
    const size_t bone = bone_for(state, given, names_its_tracks(state->motion));
    if (bone == given)
        return given;
    /* If tracks are missing, those that are left have lost their numbers. */
    const bool is_partial = state->motion->track_count < bone_count && given < bone_count;
    const size_t start = is_partial ? given : bone;
    if (start < bone_count)
        xr_add_warning(state->warnings, 1,
                       xr_sprintf(state->tree->arena,
                                  "effects whose tracks are not in this skeleton's order start at "
                                  "`%s`; if that is wrong, set their bone_or_part",
                                  escaped(state, state->skeleton->bones[start].name)));
    return start;
}

/* Returns the partition that the motion plays on, or for an effect the bone that it starts at. */
static size_t bone_or_part(const compiler *state)
{
    const xr_node *const records = state->motion->records;
    const size_t given = (size_t)xr_get_integer(records, "bone_or_part") & UINT16_MAX;
    if (given == XR_ALL_PARTS || !xr_record(records, "bone_or_part"))
        return XR_ALL_PARTS;
    const bool is_effect = xr_motion_flags(records) & XR_MOTION_FX;
    const size_t number = is_effect ? start_of_effect(state, given) : given;
    if (number < (is_effect ? state->skeleton->bone_count : state->partition_count))
        return number;
    xr_add_warning(state->warnings, 1,
                   is_effect ? "effects that start at a missing bone start at the root"
                             : "motions of a missing partition play on all bones");
    return XR_ALL_PARTS;
}

static xr_node *add_definition(compiler *state, xr_node *motions)
{
    xr_tree *const tree = state->tree;
    const xr_motion *const motion = state->motion;
    const int64_t flags = xr_motion_flags(motion->records);
    xr_node *const item = xr_add_branch(tree, motions, motion->name);
    xr_add_string(tree, item, "name", XR_STRING, motion->name);
    xr_add_integer(tree, item, "flags", flags);
    xr_add_integer(tree, item, "bone_or_part", (int64_t)bone_or_part(state));
    xr_compile_settings(tree, item, motion->records, state->target->game, state->warnings);
    xr_add_integer(tree, item, "frames", (int64_t)motion->frame_count);
    if (motion->fps != XR_GAME_FPS)
        xr_add_warning(
            state->warnings, 1,
            xr_sprintf(tree->arena,
                       "unless their speed makes up for it, motions of another frame rate "
                       "will play at %d frames a second",
                       XR_GAME_FPS));
    xr_named *const seen = xr_names_add(&state->names[flags & XR_MOTION_FX], motion->name);
    xr_add_warning(
        state->warnings, seen->value++ > 0,
        "motions have the name of an earlier one, so the game never plays them; rename them");
    return item;
}

static bool compile(compiler *state, xr_node *motions)
{
    const xr_motion *const motion = state->motion;
    const size_t bone_count = state->skeleton->bone_count;
    if (motion->frame_count == 0)
        return xr_fail(state->error,
                       "motion `%s` has no frames, since its frame_end is before its frame_start; "
                       "correct them with xr-set",
                       escaped(state, motion->name));
    if (motion->frame_count > XR_MOST_POSES / bone_count)
        return xr_fail(state->error,
                       "motion `%s`: %zu frames of %zu bones are past the limit of %d poses; lower "
                       "its frame_end",
                       escaped(state, motion->name), motion->frame_count, bone_count,
                       XR_MOST_POSES);
    xr_arena_reset(&state->scratch);
    state->tracks = XR_NEW(&state->scratch, const xr_track *, bone_count);
    state->poses = XR_NEW(&state->scratch, xr_pose, bone_count * motion->frame_count);
    if (!match_tracks(state))
        return false;
    for (size_t bone = 0; bone < bone_count; bone++)
        sample_poses(state, bone);
    reparent_extra_roots(state);
    make_rotations_local(state);
    if (xr_motion_flags(motion->records) & ROOT_MOVER)
        xr_move_root(&state->scratch, state->target, state->sdk_order, state->poses,
                     motion->frame_count, state->warnings);
    apply_object_transform(state);
    xr_node *const item = add_definition(state, motions);
    for (size_t bone = 0; bone < bone_count; bone++) {
        xr_node *const track = xr_add_branch(state->tree, item, state->skeleton->bones[bone].name);
        const float error = xr_compile_track(state->tree, track, poses_of(state, bone),
                                             motion->frame_count, bits_for(state, bone));
        xr_add_warning(state->warnings, error > 0.01F,
                       "tracks travel so far that keys are over 1 cm off");
    }
    return true;
}

static bool add_partitions(compiler *state)
{
    const xr_motion_target *const target = state->target;
    xr_arena *const arena = state->tree->arena;
    const xr_node *const partitions = xr_add_partitions(
        state->tree, state->tree->root, state->skeleton,
        target->partitions ? target->partitions : target->like, true, state->warnings);
    state->partition_count = xr_count_branches(partitions);
    XR_BRANCHES (partition, partitions) {
        xr_check_name_length(arena, "partition", partition->key, XR_MOTION_NAME_BUFFER,
                             state->error);
        XR_RECORDS (bone, partition, "bone")
            xr_check_name_length(arena, "bone", bone->text, XR_MOTION_NAME_BUFFER, state->error);
    }
    return !xr_failed(state->error);
}

/* Two keys can span any number of frames, so a small file could ask for hours of work. */
static bool check_size(const xr_motion *motions, size_t count, size_t bone_count, xr_error *error)
{
    enum { MOST_POSES_IN_ALL = 8 * XR_MOST_POSES };
    if (bone_count == 0)
        return xr_fail(error,
                       "the skeleton has no bones; name a model that has some with --skeleton");
    if (!xr_check_motion_count(count, error))
        return false;
    size_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += motions[i].frame_count;
    return frames <= MOST_POSES_IN_ALL / bone_count ||
           xr_fail(error,
                   "%zu frames of %zu bones are past the limit of %d poses in a file; share the "
                   "motions out among several .omf files",
                   frames, bone_count, MOST_POSES_IN_ALL);
}

bool xr_compile_motions(xr_tree *tree, const xr_motion *motions, size_t count,
                        const xr_motion_target *target, xr_warnings *warnings, xr_error *error)
{
    if (!check_size(motions, count, target->skeleton->bone_count, error))
        return false;
    compiler state = {.tree = tree,
                      .target = target,
                      .skeleton = target->skeleton,
                      .warnings = warnings,
                      .error = error,
                      .names = {{.arena = tree->arena}, {.arena = tree->arena}},
                      .numbers = xr_index_bones_by_name(tree->arena, target->skeleton),
                      .sdk_order = xr_bones_in_sdk_order(tree->arena, target->skeleton)};
    xr_add_integer(tree, xr_add_branch(tree, tree->root, "params"), "version",
                   target->game->motions_version);
    bool done = add_partitions(&state);
    xr_node *const items = xr_add_branch(tree, tree->root, "motions");
    for (size_t i = 0; done && i < count; i++) {
        state.motion = &motions[i];
        done = compile(&state, items);
    }
    xr_arena_free(&state.scratch);
    const xr_fault fault = done ? xr_motions_fault(tree->arena, tree->root) : (xr_fault){0};
    if (!fault.message)
        return done;
    return xr_fail(error, "%s%s", fault.message,
                   fault.node->parent == items
                       ? ""
                       : ", or give xr-skls2omf another --skeleton or --partitions");
}
