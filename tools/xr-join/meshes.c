/* Matches the skeleton of a later model to that of the result, and says what of that model is left
 * out. */
#include "meshes.h"

#include "model/read.h"

static const char *shown(const graft *state, const char *name)
{
    return xr_escaped(state->job->arena, name, XR_AS_STRING);
}

/* A vertex keeps its place as seen from its bone, so a motion takes it where it did before. */
static binding bind(const graft *state, size_t bone, xr_pose old_pose)
{
    const xr_pose new_pose = state->ours.bones[bone].world;
    const xr_placement before = xr_placement_of(old_pose, XR_UNSCALED);
    const xr_placement after = xr_placement_of(new_pose, XR_UNSCALED);
    const bool moves = !xr_same_placement(&before, &after);
    return (binding){(uint32_t)bone, moves,
                     moves ? xr_placement_of(xr_compose(new_pose, xr_invert(old_pose)), XR_UNSCALED)
                           : XR_UNMOVED};
}

/* A later model that has the very same bone was made for this skeleton, and stays where it is. Any
 * other is held by its origin: a root of the same name may be turned any way. */
static bool bind_to_anchor(graft *state, const char *typed)
{
    xr_arena *const arena = state->job->arena;
    const char *const name = xr_to_cp1251(arena, typed);
    const xr_names ours = xr_index_bones_by_name(arena, &state->ours);
    const xr_names theirs = xr_index_bones_by_name(arena, &state->theirs);
    if (!name || !xr_names_find(&ours, name))
        return xr_fail(&state->job->error,
                       "the first model has no bone `%s`; xr-dump -k name -p bones lists its bones",
                       typed);
    const size_t bone = xr_find_number(&ours, name), own = xr_find_number(&theirs, name);
    const bool is_in_place =
        own != SIZE_MAX && !bind(state, bone, state->theirs.bones[own].world).moves;
    state->bindings[0] =
        bind(state, bone, is_in_place ? state->ours.bones[bone].world : XR_IDENTITY);
    state->anchor = state->bindings;
    xr_say_count(state->job, state->theirs.bone_count > 1 ? state->theirs.bone_count : 0,
                 "its meshes move as one piece, so its bones are left out");
    return true;
}

static const char *parent_name(const xr_model *model, size_t bone)
{
    const int32_t parent = model->bones[bone].parent;
    return parent == XR_NO_PARENT ? "" : model->bones[parent].name;
}

static bool bind_by_name(graft *state)
{
    const xr_names ours = xr_index_bones_by_name(state->job->arena, &state->ours);
    size_t moved = 0, adopted = 0;
    if (state->theirs.bone_count == 0 && state->ours.bone_count > 0)
        return xr_fail(&state->job->error,
                       "it has no bones; --at BONE fixes it to a bone of the first model");
    for (size_t i = 0; i < state->theirs.bone_count; i++) {
        const xr_bone *const given = &state->theirs.bones[i];
        const size_t bone = xr_find_number(&ours, given->name);
        if (bone == SIZE_MAX)
            return xr_fail(&state->job->error,
                           "the first model has no bone `%s`; --at BONE fixes this model to one "
                           "bone, and xr-bone renames, deletes and adds bones",
                           shown(state, given->name));
        state->bindings[i] = bind(state, bone, given->world);
        moved += state->bindings[i].moves;
        adopted += !xr_same_name(parent_name(&state->theirs, i), parent_name(&state->ours, bone));
    }
    xr_say_count(state->job, moved,
                 "bones that have another bind pose in the first model take their vertices along");
    xr_say_count(state->job, adopted, "bones that have another parent in the first model");
    return true;
}

/* Counts the strings of this key in a branch of the input that the result's branch lacks. */
static size_t count_missing(const graft *state, const xr_node *ours, const xr_node *theirs,
                            const char *key)
{
    xr_names known = {.arena = state->job->arena};
    size_t missing = 0;
    XR_RECORDS (record, ours, key)
        xr_names_add(&known, record->text);
    XR_RECORDS (record, theirs, key)
        missing += record->text[0] && !xr_names_find(&known, record->text);
    return missing;
}

static void say_left_out(const graft *state)
{
    const xr_node *const ours = state->result->tree.root, *const theirs = state->input->tree.root;
    const xr_names known = xr_names_of(state->job->arena, xr_branch(ours, "motions"));
    size_t motions = 0;
    XR_BRANCHES (motion, xr_branch(theirs, "motions"))
        motions += !xr_names_find(&known, xr_get_string(motion, "name"));
    xr_say_count(state->job, motions, "motions that the first model lacks are left out");
    xr_say_count(
        state->job,
        count_missing(state, xr_motion_refs_of(ours), xr_motion_refs_of(theirs), "motion_ref"),
        "motion references that the first model lacks are left out");
    xr_say_count(
        state->job,
        count_missing(state, xr_branch(ours, "userdata"), xr_branch(theirs, "userdata"), "text"),
        "lines of userdata that the first model lacks are left out");
    const char *const lod = xr_get_string(xr_branch(ours, "lod"), "lod_ref");
    if (xr_trim(xr_text_of(lod)).size > 0 &&
        !xr_same_name(lod, xr_get_string(xr_branch(theirs, "lod"), "lod_ref")))
        xr_say(state->job, "from afar the game draws the LOD model `%s`, which lacks these meshes",
               xr_escaped(state->job->arena, lod, XR_AS_ASSET));
}

bool join_meshes(xr_job *job, const xr_file *file)
{
    joiner *const join = job->context;
    xr_arena *const arena = &join->arena;
    graft state = {job, &join->result, .input = file};
    xr_error cause = {0};
    if (!xr_can_edit_meshes(state.result, &cause))
        return xr_fail(&job->error, "in the first model, %s", cause.text);
    if (!xr_can_edit_meshes(file, &job->error))
        return false;
    const size_t added = xr_list_meshes(file).count;
    if (added == 0)
        return xr_fail(&job->error, "it has no mesh to add; xr-split takes out its motions");
    xr_read_skeleton(&state.ours, arena, xr_newest_branch(state.result->tree.root, "bones"));
    xr_read_skeleton(&state.theirs, arena, xr_newest_branch(file->tree.root, "bones"));
    state.bindings = XR_NEW(arena, binding, state.theirs.bone_count + 1);
    state.mesh_count = xr_list_meshes(state.result).count;
    state.stale.meshes = XR_NEW(arena, bool, state.mesh_count + added);
    state.stale.bones = XR_NEW(arena, bool, state.ours.bone_count);
    if (!(join->anchor ? bind_to_anchor(&state, join->anchor) : bind_by_name(&state)))
        return false;
    xr_forget_dumped_indices(state.result->tree.root);
    xr_forget_dumped_indices(file->tree.root);
    join->has_meshes = true;
    say_left_out(&state);
    return (xr_has_format(file, "ogf") ? add_compiled_meshes : add_source_meshes)(&state) &&
           xr_refit_stale_bounds(state.result, state.stale, &job->error);
}
