/* Writes a model's partitions, also called bone parts: the groups of bones, such as legs and torso,
 * that can each play a different motion at the same time. */

#include "formats/object.h"
#include "model/write.h"

typedef struct {
    xr_tree *tree;
    const xr_model *model;
    bool compiled;
    xr_names numbers;
    uint32_t *by_sdk_number;
    bool *placed;
    size_t strays;
} sorter;

static const xr_node *partitions_of(const xr_node *root)
{
    const xr_node *const old = xr_branch(root, "partitions_v0");
    return xr_count_branches(old) > 0 ? old : xr_branch(root, "partitions");
}

bool xr_has_partitions(const xr_node *root)
{
    return xr_count_branches(partitions_of(root)) > 0;
}

static xr_node *add_partition(xr_tree *tree, xr_node *partitions, const char *name)
{
    xr_node *const item = xr_add_branch(tree, partitions, name);
    xr_add_string(tree, item, "name", XR_STRING, name);
    return item;
}

static void place(sorter *state, xr_node *item, size_t bone)
{
    if (bone >= state->model->bone_count || state->placed[bone]) {
        state->strays++;
        return;
    }
    state->placed[bone] = true;
    /* The engine and the SDK lower the case of a bone's name, but not in a partition. */
    xr_add_string(state->tree, item, "bone", XR_STRING,
                  xr_lower_case(state->tree->arena, state->model->bones[bone].name));
    if (state->compiled)
        xr_add_integer(state->tree, item, "track", (int64_t)bone);
}

/* Adds the bones of the partition `given`. The oldest files list them by number, not by name. */
static void place_members(sorter *state, xr_node *item, const xr_node *given)
{
    XR_RECORDS (name, given, "bone")
        place(state, item, xr_find_number(&state->numbers, name->text));
    XR_RECORDS (track, xr_record(given, "bone") ? NULL : given, "track")
        place(state, item, (size_t)xr_cell(track, 0, 0));
    const xr_node *const ids = xr_record(given, "bone_id");
    for (size_t i = 0; ids && i < ids->count; i++) {
        const size_t id = (size_t)xr_cell(ids, i, 0);
        place(state, item, id < state->model->bone_count ? state->by_sdk_number[id] : SIZE_MAX);
    }
}

xr_node *xr_add_partitions(xr_tree *tree, xr_node *root, const xr_model *model, const xr_node *like,
                           bool compiled, xr_warnings *warnings)
{
    sorter state = {.tree = tree,
                    .model = model,
                    .compiled = compiled,
                    .numbers = xr_number_bones(tree->arena, model),
                    .by_sdk_number = xr_bones_in_sdk_order(tree->arena, model),
                    .placed = XR_NEW(tree->arena, bool, model->bone_count)};

    xr_node *const partitions = xr_add_branch(tree, root, "partitions");
    XR_BRANCHES (given, partitions_of(like))
        place_members(&state, add_partition(tree, partitions, xr_get_string(given, "name")), given);
    xr_add_warning(warnings, state.strays,
                   "unknown or repeated bones are left out of the partitions");

    const bool is_given = xr_first(partitions) != NULL;
    xr_node *const first =
        is_given ? partitions->first : add_partition(tree, partitions, "default");
    for (size_t bone = 0; bone < model->bone_count; bone++) {
        if (!state.placed[bone]) {
            place(&state, first, bone);
            xr_add_warning(warnings, is_given,
                           "bones that are in no partition are put in the first");
        }
    }
    return partitions;
}
