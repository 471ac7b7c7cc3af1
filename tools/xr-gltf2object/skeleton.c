/* Builds the skeleton of the result: first the bones of the original, if there is one, and then the
 * new bones of the glTF. */
#include "restore.h"

#include "model/maths_grouping.h"

typedef struct {
    restoration *work;
    const xr_model *imported;
    const uint32_t *order; /* of the imported bones: the SDK's, with parents first */
    /* Of each imported bone: */
    xr_bone *old;    /* what it was before the export; without records if it is new */
    int32_t *places; /* its number in the result, or XR_NOT_FOUND */
    const xr_placement *spaces;

    xr_model result;
    int32_t *sources; /* of each bone of the result, the imported one or XR_NOT_FOUND */
} builder;

static void take_place(builder *state, size_t imported, size_t place)
{
    state->places[imported] = (int32_t)place;
    state->sources[place] = (int32_t)imported;
}

/* Exact names go first: beside `arm`, an `arm.001` is a copy that the user has made. */
static size_t match_bones(builder *state)
{
    const xr_original *const like = state->work->like;
    size_t matched = 0;
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < state->imported->bone_count; i++) {
            const int32_t place = (pass == 0 ? xr_find_exact_name : xr_find_numbered_name)(
                &like->bones, state->imported->bones[i].name);
            if (place == XR_NOT_FOUND || !state->work->asset->nodes[i] ||
                state->places[i] != XR_NOT_FOUND || state->sources[place] != XR_NOT_FOUND)
                continue;
            take_place(state, i, (size_t)place);
            state->old[i] = like->model.bones[place];
            matched++;
        }
    }
    return matched;
}

/* A bone that the original lacks may still have its old pose in the records of its `extras`. */
static void read_recorded_poses(builder *state)
{
    for (size_t i = 0; i < state->imported->bone_count; i++) {
        const xr_bone *const bone = &state->imported->bones[state->order[i]];
        xr_bone *const old = &state->old[state->order[i]];
        if (old->records || !xr_record(bone->records, "bind_rotation"))
            continue;
        const xr_bone *const parent =
            bone->parent == XR_NO_PARENT ? NULL : &state->old[bone->parent];
        old->records = bone->records;
        old->local = (xr_pose){xr_get_vec3(bone->records, "bind_offset"),
                               xr_from_angles(xr_get_vec3(bone->records, "bind_rotation"))};
        old->world = parent && parent->records ? xr_compose(parent->world, old->local) : old->local;
    }
}

/* Returns the order that the bones were exported in, which Blender changes. xr-ogf2gltf records it
 * as `xr_bone_id`, unless it is the SDK's order. */
static const uint32_t *exported_order(const builder *state)
{
    const restoration *const work = state->work;
    const size_t count = state->imported->bone_count;
    uint32_t *const keys = XR_NEW(work->import->arena, uint32_t, count);
    bool has_ids = false;
    for (size_t i = 0; i < count; i++) {
        const xr_json *const node = work->asset->nodes[i] ? work->asset->nodes[i]->json : NULL;
        const xr_json *const id = xr_json_get(xr_json_get(node, "extras"), "xr_bone_id");
        const bool has_id = id && id->kind == XR_JSON_NUMBER && id->number >= 0;
        keys[i] = (uint32_t)(has_id ? fmin(id->number, (double)count) : (double)count);
        has_ids |= has_id;
    }
    if (!has_ids && work->gltf->is_from_blender)
        return state->order;
    return xr_sort_by_key(work->import->arena, keys, count + 1, NULL, count).items;
}

/* Programs put an armature, or a root of their own, above the skeleton. Such a bone is left out
 * unless a vertex needs it, since the original's root must stay the root. */
static void add_new_bones(builder *state)
{
    xr_arena *const arena = state->work->import->arena;
    const xr_model *const imported = state->imported;
    const bool *const has_weight = find_weighted_bones(arena, imported);
    bool *const is_above = XR_NEW(arena, bool, imported->bone_count);
    const uint32_t *const order = exported_order(state);
    for (size_t i = 0; i < imported->bone_count; i++) {
        const int32_t place = state->places[i];
        if (place != XR_NOT_FOUND && state->result.bones[place].parent == XR_NO_PARENT)
            for (int32_t at = imported->bones[i].parent; at != XR_NO_PARENT && !is_above[at];
                 at = imported->bones[at].parent)
                is_above[at] = true;
    }
    const bool has_original = state->result.bone_count > 0;
    for (size_t next = 0; next < imported->bone_count; next++) {
        const uint32_t i = order[next];
        /* Blender makes this one up, and its vertices go to bone 0 when it is left out. */
        const bool is_neutral = has_original && state->places[i] == XR_NOT_FOUND &&
                                strcmp(imported->bones[i].name, "neutral_bone") == 0;
        xr_add_warning(state->work->import->warnings, is_neutral,
                       "meshes have vertices without weights, which follow the root bone");
        if (state->places[i] == XR_NOT_FOUND && !is_neutral && (!is_above[i] || has_weight[i])) {
            state->result.bones[state->result.bone_count] = imported->bones[i];
            take_place(state, i, state->result.bone_count++);
        }
    }
}

/* Gives each bone from `first` on its parent: the nearest kept bone above it, or else `root`. */
static void find_parents(builder *state, size_t first, int32_t root)
{
    const xr_bone *const imported = state->imported->bones;
    int32_t *const holders =
        XR_NEW(state->work->import->arena, int32_t, state->imported->bone_count);
    for (size_t i = 0; i < state->imported->bone_count; i++) {
        const uint32_t bone = state->order[i];
        const int32_t place = state->places[bone];
        const int32_t above =
            imported[bone].parent == XR_NO_PARENT ? root : holders[imported[bone].parent];
        holders[bone] = place == XR_NOT_FOUND ? above : place;
        if (place >= (int32_t)first)
            state->result.bones[place].parent = above;
    }
}

/* A bone's space may be scaled, and the bone cannot be, so that goes into its shapes. */
static void place_imported_bone(builder *state, xr_bone *bone, size_t source)
{
    const xr_bone *const old = &state->old[source];
    xr_split_placement(&state->spaces[source], &bone->world, &(xr_vec3){0});
    const xr_placement to_bone = xr_placement_of(xr_invert(bone->world), XR_UNSCALED);
    xr_placement change = xr_place_within(&to_bone, &state->spaces[source]);
    change.origin = (xr_vec3){0};
    bone->records = scale_shapes(state->work->import->arena, bone->records, &change);
    if (old->records && is_untouched(bone->world, old->world))
        bone->world = old->world;
}

static void place_bones(builder *state)
{
    restoration *const work = state->work;
    const uint32_t *const order = xr_bones_in_sdk_order(work->import->arena, &state->result);
    work->is_restored = XR_NEW(work->import->arena, bool, state->result.bone_count);
    for (size_t i = 0; i < state->result.bone_count; i++) {
        xr_bone *const bone = &state->result.bones[order[i]];
        const int32_t source = state->sources[order[i]];
        const xr_pose above =
            bone->parent == XR_NO_PARENT ? XR_IDENTITY : state->result.bones[bone->parent].world;
        work->is_restored[order[i]] = source == XR_NOT_FOUND;
        if (source == XR_NOT_FOUND) {
            const xr_placement change =
                xr_placement_of(XR_IDENTITY, xr_scale(XR_UNSCALED, work->scale));
            bone->local.position = xr_scale(bone->local.position, work->scale);
            bone->world = xr_compose(above, bone->local);
            bone->records = scale_shapes(work->import->arena, bone->records, &change);
            continue;
        }
        place_imported_bone(state, bone, (size_t)source);
        bone->local = xr_compose(xr_invert(above), bone->world);
        const xr_bone *const old = &state->old[source];
        if (old->records && is_untouched(bone->local, old->local))
            bone->local = old->local;
        if (old->records && bone->parent == XR_NO_PARENT)
            work->has_moved_root |= !is_untouched(bone->local, old->local);
        else if (old->records)
            work->moved_bones += !xr_is_near(bone->local.position, old->local.position, 0.001F);
    }
}

/* The result starts as the skeleton of the original, with room for all imported bones. */
static void start_builder(builder *state, restoration *work, const xr_model *like)
{
    const xr_model *const imported = &work->asset->model;
    const size_t count = imported->bone_count, most = count + like->bone_count;
    *state = (builder){.work = work,
                       .imported = imported,
                       .order = xr_bones_in_sdk_order(work->import->arena, imported),
                       .old = XR_NEW(work->import->arena, xr_bone, count),
                       .places = XR_NEW(work->import->arena, int32_t, count),
                       .result.bones = XR_NEW(work->import->arena, xr_bone, most),
                       .sources = XR_NEW(work->import->arena, int32_t, most)};
    for (size_t i = 0; i < count; i++)
        state->places[i] = XR_NOT_FOUND;
    for (size_t i = 0; i < most; i++)
        state->sources[i] = XR_NOT_FOUND;
    for (size_t i = 0; i < like->bone_count; i++)
        state->result.bones[state->result.bone_count++] = like->bones[i];
}

static void note_new_parents(const builder *state, size_t old_count)
{
    for (size_t i = 0; i < old_count; i++) {
        const int32_t source = state->sources[i], parent = state->result.bones[i].parent;
        const int32_t in_gltf =
            source == XR_NOT_FOUND ? XR_NO_PARENT : state->imported->bones[source].parent;
        xr_add_warning(state->work->import->warnings,
                       in_gltf != XR_NO_PARENT && parent != XR_NO_PARENT &&
                           state->sources[parent] != XR_NOT_FOUND &&
                           state->sources[parent] != in_gltf,
                       "bones get back the parent that they have in the original");
        xr_add_warning(state->work->import->warnings, source == XR_NOT_FOUND,
                       "bones of the original are missing from the glTF and are put back");
    }
}

bool has_bone_records(const xr_model *model)
{
    for (size_t i = 0; i < model->bone_count; i++)
        if (model->bones[i].records)
            return true;
    return false;
}

/* Returns the scale of the first bone that is not new, or 1 if that is only rounding. */
static float scale_of(const builder *state)
{
    for (size_t i = 0; i < state->imported->bone_count; i++) {
        if (state->old[state->order[i]].records) {
            const float scale = xr_mean_scale(&state->spaces[state->order[i]]);
            return fabsf(scale - 1) > 1e-4F ? scale : 1;
        }
    }
    return 1;
}

static bool refuse_unmatched(const restoration *work)
{
    const xr_import *const import = work->import;
    if (!work->asset->has_skin)
        return xr_fail(
            import->error,
            "the glTF has animations but no skeleton, while %s has one; export the armature "
            "together with the mesh",
            work->like->file.name);
    return xr_fail(import->error,
                   "none of its bones has the name of one in %s, such as `%s`; give them their old "
                   "names, or leave --like out",
                   work->like->file.name, xr_to_utf8(import->arena, work->like->model.bones->name));
}

bool restore_skeleton(restoration *work)
{
    const xr_model *const like = work->like ? &work->like->model : &(xr_model){0};
    const size_t old_count = like->bone_count;
    builder state;
    work->scale = 1;
    if (old_count == 0 && !has_bone_records(&work->asset->model))
        return true;
    start_builder(&state, work, like);
    if (old_count > 0 && match_bones(&state) == 0 && state.imported->bone_count > 0)
        return refuse_unmatched(work);
    read_recorded_poses(&state);
    state.spaces = find_bone_spaces(work, state.old);
    const uint32_t *const old_order = xr_bones_in_sdk_order(work->import->arena, like);
    add_new_bones(&state);
    work->scale = scale_of(&state);
    find_parents(&state, old_count, old_count > 0 ? (int32_t)old_order[0] : XR_NO_PARENT);
    place_bones(&state);
    note_new_parents(&state, old_count);
    note_stale_shapes(work, state.old, state.spaces, &state.result);
    return replace_bones(work, state.result, state.sources);
}
