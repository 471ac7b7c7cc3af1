/* Makes the motions follow the plan. A motion has a track of keys for each bone, and an effect (fx)
 * motion also has the number of the bone at which it starts. No key is changed. */
#include "bone.h"

#include "formats/omf.h"
#include "model/compile.h"
#include "model/write.h"

/* Returns a track that holds an added bone in its bind pose. */
static xr_node *resting_track(const edit *state, const bone *own, const xr_node *motion)
{
    xr_node holder = {0};
    if (xr_record(motion, "frames")) {
        xr_node *const track = xr_add_branch(state->tree, &holder, own->name);
        xr_compile_track(state->tree, track, &own->rest.local, 1, XR_8_BITS);
        return track;
    }
    const float start = (float)xr_get_integer(motion, "frame_start") / xr_get_float(motion, "fps");
    const xr_sample rest = {isfinite(start) ? start : 0, own->rest.local.position,
                            xr_bind_angles(&own->rest)};
    xr_track track = {.bone = own->name, .samples = &rest, .sample_count = 1};
    xr_add_source_motion(state->tree, &holder,
                         &(xr_motion){.name = "", .tracks = &track, .track_count = 1}, true);
    return holder.first->last;
}

static void arrange_tracks(const edit *state, xr_node *motion, slots planned)
{
    const xr_nodes old = xr_list_branches(state->arena, motion);
    const xr_nodes tracks = {XR_NEW(state->arena, xr_node *, planned.count), planned.count};
    for (size_t i = 0; i < planned.count; i++) {
        const bone *const own = planned.items[i].bone;
        xr_node *const track = xr_node_at(old, planned.items[i].place);
        if (own && is_renamed(own) && xr_record(track, "bone"))
            xr_record(track, "bone")->text = own->name;
        tracks.items[i] = own && !track ? resting_track(state, own, motion) : track;
    }
    xr_set_items(motion, tracks);
}

static void edit_compiled_tracks(edit *state, xr_names *numbers)
{
    const xr_strings names = xr_track_names(state->arena, state->tree->root);
    const slots planned = plan_list(state, names);
    for (uint32_t i = 0; i < planned.count; i++) {
        const slot *const next = &planned.items[i];
        xr_names_add(numbers, next->bone ? next->bone->name : names.items[next->place])->value =
            i + 1;
    }
    XR_BRANCHES (motion, xr_branch(state->tree->root, "motions"))
        arrange_tracks(state, motion, planned);
}

/* Out of its .object, an effect's bone_or_part is the number of a track, so the tracks must be in
 * the order of the bones' numbers. Returns the plan unchanged unless each bone has one track. */
static slots in_order_of_ids(const edit *state, slots planned)
{
    const slots ordered = {XR_NEW(state->arena, slot, planned.count), planned.count};
    for (size_t i = 0; i < planned.count; i++) {
        const bone *const own = planned.items[i].bone;
        if (!own || own->id >= planned.count || ordered.items[own->id].bone)
            return planned;
        ordered.items[own->id] = planned.items[i];
    }
    return ordered;
}

static bool edit_source_tracks(edit *state, xr_node *motion)
{
    xr_strings names = {0};
    XR_BRANCHES (track, motion) {
        if (!xr_record(track, "bone"))
            return xr_fail(&state->job->error,
                           "the motion `%s` is of version 4, whose tracks do not name their bones; "
                           "save it again with the SDK",
                           shown(state, xr_get_string(motion, "name")));
        XR_APPEND(state->arena, names, xr_get_string(track, "bone"));
    }
    const slots planned = plan_list(state, names);
    const bool is_effect = xr_motion_flags(motion) & XR_MOTION_FX && state->skeleton.bone_count > 0;
    arrange_tracks(state, motion, is_effect ? in_order_of_ids(state, planned) : planned);
    return true;
}

/* Returns whether the motion is an effect whose bone is deleted. */
static bool follow_effect(const edit *state, const xr_node *motion)
{
    const size_t id = (size_t)xr_get_integer(motion, "bone_or_part") & UINT16_MAX;
    if (!(xr_motion_flags(motion) & XR_MOTION_FX) || id >= state->skeleton.bone_count ||
        !state->by_old_id[id])
        return false;
    const bone *const own = state->by_old_id[id];
    if (own->heir->id != id)
        xr_copy_values(xr_record(motion, "bone_or_part"),
                       xr_add_integer(state->tree, &(xr_node){0}, "", own->heir->id));
    return is_deleted(own);
}

bool edit_motions(edit *state)
{
    const xr_node *const root = state->tree->root;
    const bool is_compiled =
        xr_is_of_kind(state->file, XR_KIND_COMPILED_MODEL | XR_KIND_COMPILED_MOTIONS);
    xr_names track_numbers = {.arena = state->arena};
    if (is_compiled && changes_numbers(state) && xr_count_tracks(root) > 0)
        edit_compiled_tracks(state, &track_numbers);
    size_t orphans = 0;
    XR_BRANCHES (motion, xr_branch(root, "motions")) {
        if (!is_compiled && !edit_source_tracks(state, motion))
            return false;
        orphans += follow_effect(state, motion);
    }
    edit_partitions(state, &track_numbers);
    xr_say_count(state->job, orphans,
                 "effect motions that started at a deleted bone start at an ancestor of it");
    return true;
}
