/* Makes the list of bones and the partitions (bone parts) follow the plan. */
#include "bone.h"

#include "formats/bone_order.h"
#include "model/write.h"

static void add_compiled_bone(xr_tree *tree, xr_node *item, const bone *own, const xr_node *list)
{
    const xr_vec3 zero = {0};
    xr_add_string(tree, item, "name", XR_STRING, own->name);
    xr_add_string(tree, item, "parent", XR_STRING, own->parent->name);
    xr_add_string(tree, item, "bounds_axes", XR_WORDS, "1 0 0 0 1 0 0 0 1");
    xr_add_vec3(tree, item, "bounds_center", zero);
    xr_add_vec3(tree, item, "bounds_half_size", zero);
    if (strcmp(xr_get_string(list, "layout"), "plain") == 0)
        return;
    xr_add_bone_physics(tree, item, NULL, false);
    xr_add_vec3(tree, item, "bind_rotation", zero);
    xr_add_vec3(tree, item, "bind_offset", zero);
    xr_add_bone_mass(tree, item, NULL);
}

/* The oldest lists of bones have no versions and no physics. */
static void add_source_bone(xr_tree *tree, xr_node *item, const bone *own, const xr_node *list)
{
    const bool is_old = strcmp(list->key, "bones_v0") == 0;
    if (!is_old)
        xr_add_integer(tree, item, "version", 2);
    xr_add_string(tree, item, "name", XR_STRING, own->name);
    xr_add_string(tree, item, "parent", XR_STRING, own->parent->name);
    xr_add_string(tree, item, "weight_map", XR_STRING, own->name);
    xr_add_vec3(tree, item, "bind_offset", (xr_vec3){0});
    xr_add_vec3(tree, item, "bind_rotation", (xr_vec3){0});
    xr_add_string(tree, item, "length", XR_WORDS, "0.5");
    if (is_old)
        return;
    xr_add_branch(tree, item, "name_copy");
    xr_add_bone_physics(tree, item, NULL, true);
    xr_add_bone_mass(tree, item, NULL);
}

static xr_node *new_bone(const edit *state, const bone *own, const xr_node *list)
{
    xr_tree *const tree = state->tree;
    xr_node *const item = xr_add_branch(tree, &(xr_node){0}, own->name);
    if (state->is_model) {
        const bool is_compiled = xr_is_of_kind(state->file, XR_KIND_COMPILED_MODEL);
        (is_compiled ? add_compiled_bone : add_source_bone)(tree, item, own, list);
        return item;
    }
    xr_add_string(tree, item, "name", XR_STRING, own->name);
    xr_add_bone_physics(tree, item, own->rest.records, true);
    xr_add_bone_mass(tree, item, own->rest.records);
    return item;
}

static void rename_in_bone(xr_node *item, const bone *own)
{
    if (is_renamed(own)) {
        xr_record(item, "name")->text = own->name;
        xr_remove(xr_record(xr_branch(item, "name_copy"), "stored_name"));
    }
    if (own->parent && is_renamed(own->parent) && xr_record(item, "parent"))
        xr_record(item, "parent")->text = own->parent->name;
}

void edit_skeleton(edit *state)
{
    xr_node *const list = xr_newest_branch(state->tree->root, "bones");
    const xr_nodes old = xr_list_branches(state->arena, list);
    const slots planned = plan_skeleton(state);
    xr_nodes items = {0};
    for (const slot *next = planned.items; list && next < planned.items + planned.count; next++) {
        xr_node *const item = xr_node_at(old, next->place);
        if (item)
            rename_in_bone(item, next->bone);
        XR_APPEND(state->arena, items, item ? item : new_bone(state, next->bone, list));
    }
    if (list)
        xr_set_items(list, items);
    const uint32_t *const sdk_numbers = xr_is_of_kind(state->file, XR_KIND_SOURCE_MODEL)
                                            ? xr_number_records_as_sdk(state->arena, list)
                                            : NULL;
    for (uint32_t i = 0; i < planned.count; i++)
        state->bones[planned.items[i].bone - state->bones].id = sdk_numbers ? sdk_numbers[i] : i;
}

/* Returns the partition for each bone of the plan. An added bone joins its nearest ancestor, or
 * else the first partition. */
static const xr_node **assign_partitions(const edit *state, const xr_node *partitions)
{
    const xr_node **const homes = XR_NEW(state->arena, const xr_node *, state->count);
    XR_BRANCHES (partition, partitions) {
        XR_RECORDS (member, partition, "bone")
            if (find_old(state, member->text))
                homes[find_old(state, member->text) - state->bones] = partition;
        const xr_node *const ids = xr_record(partition, "bone_id");
        for (size_t i = 0; ids && i < ids->count; i++)
            if ((size_t)xr_cell(ids, i, 0) < state->skeleton.bone_count &&
                state->by_old_id[xr_cell(ids, i, 0)])
                homes[state->by_old_id[xr_cell(ids, i, 0)] - state->bones] = partition;
    }
    for (size_t i = state->skeleton.bone_count; i < state->count; i++) {
        const bone *above = &state->bones[i];
        if (is_deleted(above))
            continue;
        while (above && !homes[above - state->bones])
            above = above->parent;
        homes[i] = above ? homes[above - state->bones] : xr_branch_from(xr_first(partitions));
    }
    return homes;
}

/* The engine and the SDK lower the case of a bone's name, but not where a partition lists it. */
static void add_member(const edit *state, xr_node *partition, const char *old_name, const bone *own)
{
    const bool stays = !own || (own->old_name && !is_renamed(own));
    xr_add_string(state->tree, partition, "bone", XR_STRING,
                  stays ? old_name : xr_lower_case(state->arena, own->name));
}

static void edit_members(edit *state, xr_node *partition, const xr_node **homes,
                         const xr_names *numbers)
{
    xr_node *const old = partition->first;
    xr_cut_after(partition, NULL);
    bool is_kept = true;
    for (const xr_node *node = old; node; node = node->next) {
        if (xr_is_string_record(node, "bone")) {
            const bone *const own = find_old(state, node->text);
            is_kept = !own || !is_deleted(own);
            if (is_kept)
                add_member(state, partition, node->text, own);
        } else if (strcmp(node->key, "track") != 0 || (is_kept && numbers->count == 0)) {
            xr_add_copy(state->tree, partition, node);
        } else if (is_kept) {
            xr_add_integer(state->tree, partition, "track",
                           (int64_t)xr_find_number(numbers, partition->last->text));
        }
    }
    for (size_t i = state->skeleton.bone_count; i < state->count; i++) {
        if (homes[i] == partition)
            add_member(state, partition, NULL, &state->bones[i]);
        if (homes[i] == partition && numbers->count > 0)
            xr_add_integer(state->tree, partition, "track",
                           (int64_t)xr_find_number(numbers, state->bones[i].name));
    }
}

/* The oldest partitions of an .object list their bones by the SDK's numbers. */
static void edit_numbered_members(edit *state, xr_node *partition, const xr_node **homes)
{
    const xr_node *const old = xr_record(partition, "bone_id");
    uint32_t *const ids = XR_NEW(state->arena, uint32_t, (old ? old->count : 0) + state->added);
    size_t count = 0;
    for (size_t i = 0; old && i < old->count; i++) {
        const size_t id = (size_t)xr_cell(old, i, 0);
        const bone *const own = id < state->skeleton.bone_count ? state->by_old_id[id] : NULL;
        if (own && !is_deleted(own))
            ids[count++] = own->id;
    }
    for (size_t i = state->skeleton.bone_count; i < state->count; i++)
        if (homes[i] == partition)
            ids[count++] = state->bones[i].id;
    xr_remove_all(partition, "bone_id");
    xr_add_table(state->tree, partition, "bone_id", "u32", ids, count);
}

void edit_partitions(edit *state, const xr_names *track_numbers)
{
    const xr_node *const named = xr_branch(state->tree->root, "partitions");
    const xr_node *const numbered = xr_branch(state->tree->root, "partitions_v0");
    const xr_node **homes = assign_partitions(state, named);
    XR_BRANCHES (partition, named)
        edit_members(state, partition, homes, track_numbers);
    homes = assign_partitions(state, numbered);
    XR_BRANCHES (partition, numbered)
        edit_numbered_members(state, partition, homes);
}
