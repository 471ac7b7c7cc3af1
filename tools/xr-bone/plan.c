/* Works out what becomes of each bone of a file, and refuses what cannot be done. The options act
 * in this order: --rename, --delete, --add, --like. */
#include "bone.h"

#include "base/sort.h"
#include "formats/bone_order.h"
#include "formats/omf.h"
#include "model/read.h"

/* Engines load at most a few hundred bones. With this limit, the plan may simply search. */
enum { MOST_BONES_READ = 1024 };

const char *shown(const edit *state, const char *name)
{
    return xr_escaped(state->arena, name, XR_AS_STRING);
}

/* Each source motion names its own bones, and may lack some. */
static xr_strings bones_of_source_motions(xr_arena *arena, const xr_node *root)
{
    xr_strings names = {0};
    xr_names seen = {.arena = arena};
    XR_BRANCHES (motion, xr_branch(root, "motions"))
        XR_BRANCHES (track, motion)
            if (xr_names_add(&seen, xr_get_string(track, "bone"))->value++ == 0)
                XR_APPEND(arena, names, xr_get_string(track, "bone"));
    return names;
}

xr_model read_bones(xr_arena *arena, const xr_file *file, bool *is_model)
{
    const xr_node *const root = file->tree.root;
    xr_model model = {0};
    *is_model = xr_is_of_kind(file, XR_KIND_COMPILED_MODEL | XR_KIND_SOURCE_MODEL);
    if (*is_model || xr_is_of_kind(file, XR_KIND_BONE_SETTINGS)) {
        xr_read_skeleton(&model, arena, xr_newest_branch(root, "bones"));
        return model;
    }
    const xr_strings names = xr_is_of_kind(file, XR_KIND_COMPILED_MOTIONS)
                                 ? xr_track_names(arena, root)
                                 : bones_of_source_motions(arena, root);
    model.bones = XR_NEW(arena, xr_bone, names.count);
    for (; model.bone_count < names.count; model.bone_count++)
        model.bones[model.bone_count] =
            (xr_bone){names.items[model.bone_count], XR_NO_PARENT, XR_IDENTITY, XR_IDENTITY, NULL};
    return model;
}

bone *find_old(const edit *state, const char *name)
{
    const size_t number = xr_find_number(&state->old_names, name);
    return number == SIZE_MAX ? NULL : &state->bones[number];
}

/* Returns the bone that has this name so far, or NULL. */
static bone *find_current(const edit *state, const char *name)
{
    for (bone *own = state->bones; own < state->bones + state->count; own++)
        if (!is_deleted(own) && xr_same_name(own->name, name))
            return own;
    return NULL;
}

static bone *append_bone(edit *state, xr_bone rest)
{
    bone *const own = &state->bones[state->count];
    *own = (bone){.name = rest.name, .heir = own, .rank = state->count++, .rest = rest};
    return own;
}

static void take_parents(edit *state, const xr_model *model)
{
    for (const xr_bone *given = model->bones; given < model->bones + model->bone_count; given++)
        if (given->parent != XR_NO_PARENT)
            find_old(state, given->name)->parent =
                find_old(state, model->bones[given->parent].name);
}

static bool has_bones_of(const edit *state, const xr_model *model)
{
    xr_names seen = {.arena = state->arena};
    for (size_t i = 0; i < model->bone_count; i++)
        if (!find_old(state, model->bones[i].name) ||
            xr_names_add(&seen, model->bones[i].name)->value++ > 0)
            return false;
    return model->bone_count == state->count;
}

/* Returns a skeleton that tells the parents of the file's bones, or NULL. */
static const xr_model *find_hierarchy(const edit *state)
{
    if (state->is_model)
        return &state->skeleton;
    for (size_t i = 0; i < state->wanted->inputs.skeletons.count; i++)
        if (has_bones_of(state, &state->wanted->inputs.skeletons.items[i]))
            return &state->wanted->inputs.skeletons.items[i];
    return NULL;
}

static bool list_bones(edit *state)
{
    const options *const wanted = state->wanted;
    const xr_model *const old = &state->skeleton;
    state->bones = XR_NEW(state->arena, bone,
                          old->bone_count + wanted->additions.count + wanted->like.bone_count);
    state->by_old_id = XR_NEW(state->arena, bone *, old->bone_count);
    state->old_names.arena = state->arena;
    const uint32_t *const ids =
        xr_is_of_kind(state->file, XR_KIND_SOURCE_MODEL)
            ? xr_number_records_as_sdk(state->arena, xr_newest_branch(state->tree->root, "bones"))
            : NULL;
    for (size_t i = 0; i < old->bone_count; i++) {
        bone *const own = append_bone(state, old->bones[i]);
        own->old_name = own->name;
        state->by_old_id[ids ? ids[i] : i] = own;
        if (xr_number_key(&state->old_names, own->name) != i)
            return xr_fail(&state->job->error,
                           "two bones have the name `%s`, so it is not clear which is meant; "
                           "rename one with xr-dump and xr-pack",
                           shown(state, own->name));
    }
    const xr_model *const hierarchy = find_hierarchy(state);
    if (hierarchy)
        take_parents(state, hierarchy);
    for (state->root = state->bones; state->root->parent;)
        state->root = state->root->parent;
    return true;
}

/* Notes whether a request has found its bone. A file in a folder need not have that. */
static bool note_match(edit *state, request *asked, bool is_found)
{
    if (is_found)
        asked->is_used = state->wanted->editor.matched = true;
    return is_found || state->job->found ||
           xr_fail(&state->job->error, "there is no bone `%s`; %s lists the bones",
                   shown(state, asked->bone),
                   xr_newest_branch(state->tree->root, "bones") ? "xr-dump -k name -p bones"
                                                                : "xr-dump -k bone");
}

static bool refuse_taken_name(edit *state, const char *name)
{
    return xr_fail(&state->job->error, "there is a bone `%s` already; choose another name",
                   shown(state, name));
}

/* All names change at once, so two bones can swap theirs. */
static bool rename_bones(edit *state)
{
    const requests renames = state->wanted->renames;
    for (request *asked = renames.items; asked < renames.items + renames.count; asked++) {
        bone *const own = find_old(state, asked->bone);
        if (!note_match(state, asked, own != NULL))
            return false;
        if (own)
            own->name = asked->name;
    }
    for (bone *own = state->bones; renames.count > 0 && own < state->bones + state->count; own++)
        if (find_current(state, own->name) != own)
            return refuse_taken_name(state, own->name);
    return true;
}

/* A deleted bone leaves its weights to the nearest ancestor that stays, or else to the root. */
static void delete_chosen(edit *state, const bool *is_chosen)
{
    for (bone *own = state->bones; own < state->bones + state->count; own++)
        for (const bone *above = own; above; above = above->parent)
            if (is_chosen[above - state->bones])
                own->heir = above->parent ? above->parent : state->root;
}

static bool delete_bones(edit *state)
{
    const requests globs = state->wanted->deletions;
    bool *const is_chosen = XR_NEW(state->arena, bool, state->count);
    for (request *asked = globs.items; asked < globs.items + globs.count; asked++) {
        bool is_found = false;
        for (size_t i = 0; i < state->count; i++)
            if (xr_glob(asked->typed, state->bones[i].name) ||
                xr_same_name(asked->bone, state->bones[i].name))
                is_found = is_chosen[i] = true;
        if (!note_match(state, asked, is_found))
            return false;
    }
    if (is_chosen[state->root - state->bones])
        return xr_fail(&state->job->error,
                       "`%s` is the root bone, which a skeleton cannot do without; choose bones "
                       "below it",
                       shown(state, state->root->name));
    delete_chosen(state, is_chosen);
    size_t chosen = 0, descendants = 0, shapes = 0;
    for (size_t i = 0; i < state->count; i++) {
        chosen += is_chosen[i];
        descendants += !is_chosen[i] && is_deleted(&state->bones[i]);
        shapes += is_deleted(&state->bones[i]) &&
                  xr_get_integer(state->bones[i].rest.records, "shape_type") != 0;
    }
    xr_say_count(state->job, descendants, "descendants that are deleted too");
    xr_say_count(state->job, shapes, "collision shapes that are deleted with their bones");
    if (chosen > 0 && !find_hierarchy(state) && !state->wanted->like_path)
        xr_say(state->job, "this file does not tell which bones descend from those deleted, so any "
                           "such bones stay; --like MODEL gives it exactly the bones of a model");
    return true;
}

static bool add_bones(edit *state)
{
    const requests names = state->wanted->additions;
    for (request *asked = names.items; asked < names.items + names.count; asked++) {
        bone *const parent = find_current(state, asked->bone);
        if (!note_match(state, asked, parent != NULL))
            return false;
        if (parent && find_current(state, asked->name))
            return refuse_taken_name(state, asked->name);
        if (parent)
            append_bone(state, (xr_bone){.name = asked->name, .local = XR_IDENTITY})->parent =
                parent;
    }
    return true;
}

/* Gives a file that is not a model exactly the bones of --like. `found` has the file's bone for
 * each of those, or NULL. */
static bool take_set_of_bones(edit *state, bone **found)
{
    const xr_model *const like = &state->wanted->like;
    const size_t count = state->count;
    size_t dropped = 0;
    for (size_t i = 0; i < like->bone_count; i++) {
        if (!found[i] && !state->wanted->like_has_poses)
            return xr_fail(&state->job->error,
                           "it lacks the bone `%s`, and %s has no bind pose for that; give --like "
                           "a model",
                           shown(state, like->bones[i].name), state->wanted->like_path);
        found[i] = found[i] ? found[i] : append_bone(state, like->bones[i]);
        found[i]->rank = i;
    }
    for (bone *own = state->bones; own < state->bones + count; own++) {
        dropped += !is_deleted(own) && own->rank >= like->bone_count;
        own->heir = own->rank >= like->bone_count ? found[0] : own;
    }
    for (size_t i = 0; i < like->bone_count; i++)
        found[i]->parent = like->bones[i].parent < 0 ? NULL : found[like->bones[i].parent];
    xr_say_count(state->job, dropped, "bones that the model lacks are left out");
    xr_say_count(state->job, state->count - count, "bones of the model are added, at rest");
    return true;
}

/* Bones that --like lacks go last, except the root, which the engine needs first. */
static bool follow_like(edit *state)
{
    const xr_model *const like = &state->wanted->like;
    bone **const found = XR_NEW(state->arena, bone *, like->bone_count);
    size_t shared = 0;
    for (size_t i = 0; i < like->bone_count; i++) {
        found[i] = find_current(state, like->bones[i].name);
        shared += found[i] != NULL;
    }
    /* A dog and a man share many names, and a folder may hold the motions of both. */
    if (state->job->found && 2 * shared <= xr_max(like->bone_count, state->skeleton.bone_count)) {
        xr_say_count(state->job, shared,
                     "--like passes over this file unless you name it, since it seems to be for "
                     "another skeleton. The number of bones that the two share");
        return true;
    }
    if (shared == 0)
        return xr_fail(&state->job->error,
                       "it has none of the bones of %s; bones are matched by name, and --rename "
                       "OLD=NEW changes one",
                       state->wanted->like_path);
    for (size_t i = 0; i < state->count; i++)
        state->bones[i].rank = like->bone_count + 1 + i;
    for (size_t i = 0; i < like->bone_count; i++)
        if (found[i])
            found[i]->rank = i + 1;
    state->wanted->editor.matched = true;
    if (!state->is_model)
        return take_set_of_bones(state, found);
    state->root->rank = 0;
    xr_say_count(
        state->job, like->bone_count - shared,
        "the numbers of the bones differ from those of --like unless --add makes the bones "
        "that are missing");
    return true;
}

static bool count_changes(edit *state)
{
    const bone *last = NULL;
    for (const bone *own = state->bones; own < state->bones + state->count; own++) {
        state->renamed += is_renamed(own);
        state->deleted += is_deleted(own) && own->old_name;
        state->added += !is_deleted(own) && !own->old_name;
        if (!is_deleted(own)) {
            state->reorders |= last && last->rank > own->rank;
            last = own;
        }
    }
    const size_t total = state->skeleton.bone_count + state->added - state->deleted;
    return state->added == 0 || total <= XR_MOST_BONES ||
           xr_fail(&state->job->error,
                   "there would be %zu bones, and the game takes at most %d; make room with "
                   "--delete GLOB --keep-mesh",
                   total, XR_MOST_BONES);
}

bool make_plan(edit *state)
{
    const size_t most = xr_max(state->skeleton.bone_count, state->wanted->like.bone_count);
    if (most > MOST_BONES_READ)
        return xr_fail(&state->job->error, "a skeleton of %zu bones is past the limit of %d", most,
                       MOST_BONES_READ);
    return list_bones(state) && rename_bones(state) && delete_bones(state) && add_bones(state) &&
           (!state->wanted->like_path || follow_like(state)) && count_changes(state);
}

static int by_rank(const void *left, const void *right)
{
    const slot *const a = left, *const b = right;
    const size_t first = a->bone ? a->bone->rank : SIZE_MAX;
    const size_t second = b->bone ? b->bone->rank : SIZE_MAX;
    if (first != second)
        return first < second ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

slots plan_list(const edit *state, xr_strings names)
{
    slots list = {XR_NEW(state->arena, slot, names.count + state->added), 0};
    for (size_t i = 0; i < names.count; i++) {
        const bone *const own = find_old(state, names.items[i]);
        if (!own || !is_deleted(own))
            list.items[list.count++] = (slot){own, i};
    }
    for (size_t i = state->skeleton.bone_count; i < state->count; i++)
        if (!is_deleted(&state->bones[i]))
            list.items[list.count++] = (slot){&state->bones[i], SIZE_MAX};
    if (state->reorders)
        xr_sort(list.items, list.count, sizeof(slot), by_rank);
    return list;
}

slots plan_skeleton(const edit *state)
{
    xr_strings names = {0};
    for (size_t i = 0; i < state->skeleton.bone_count; i++)
        XR_APPEND(state->arena, names, state->bones[i].old_name);
    return plan_list(state, names);
}
