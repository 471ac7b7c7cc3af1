/* Each object of an all.spawn needs an `id` and a `story_id` of its own, but two mods that add
 * objects both take the next free id. Scripts may know an object by its id, so another one is given
 * only on --ours or --theirs. */
#include "merge.h"
#include "record/escape.h"

#include <inttypes.h>

enum { NO_ID = -1 };

static entry *child_named(const entry *branch, const char *name)
{
    EACH_ENTRY (child, branch->children)
        if (strcmp(any_item(child)->name, name) == 0)
            return child;
    return NULL;
}

static int64_t id_in(const xr_item *object, const char *key)
{
    const xr_node *const record = object ? xr_record(object->node, key) : NULL;
    return record ? xr_cell(record, 0, 0) : NO_ID;
}

/* Returns the id that a side gives to the object, if no other version has it there. */
static int64_t new_id_of(const entry *object, version side, const char *key)
{
    const int64_t id = id_in(object->in[side], key);
    const bool is_new =
        id != id_in(object->in[BASE], key) && id != id_in(object->in[other_side(side)], key);
    return is_new ? id : NO_ID;
}

/* Returns the loser's objects that get an id which the winner gives to another object. */
static entries find_collisions(merger *merge, const entry *objects, const char *key)
{
    const version loser = other_side(merge->winner);
    xr_names owners = {.arena = merge->arena};
    entries colliding = {0};
    for (size_t i = 0; i < objects->children.count; i++) {
        const int64_t id = new_id_of(objects->children.items[i], merge->winner, key);
        xr_names_add_number(&owners, (uint64_t)id)->value = id == NO_ID ? 0 : (uint32_t)i + 1;
    }
    EACH_ENTRY (object, objects->children) {
        const int64_t id = new_id_of(object, loser, key);
        const uint32_t owner = xr_names_add_number(&owners, (uint64_t)id)->value;
        if (owner == 0)
            continue;
        report_conflict(merge, "%s gives the %s %" PRId64 " to %s, and %s to %s",
                        side_name(merge->winner), key, id,
                        place_of(merge, objects->children.items[owner - 1]), side_name(loser),
                        place_of(merge, object));
        XR_APPEND(merge->arena, colliding, object);
    }
    return colliding;
}

static void settle_record(entry *object, const char *key)
{
    entry *const record = child_named(object, key);
    if (record)
        settle(record);
}

void check_spawn_ids(merger *merge)
{
    const entry *const objects = child_named(merge->root, "objects");
    if (!objects || !xr_has_format(&merge->files[BASE], "all_spawn"))
        return;
    const entries same_story = find_collisions(merge, objects, "story_id");
    EACH_ENTRY (object, same_story) {
        settle_record(object, "story_id");
        if (!object->is_open)
            settle(object);
    }
    /* A compiler numbers the objects in a row, so one addition may shift all later ids. */
    uint8_t shifters = 0;
    EACH_ENTRY (object, objects->children) {
        const entry *const id = child_named(object, "id");
        shifters |= id ? id->changed : 0;
    }
    if (shifters == BOTH)
        report_conflict(merge, "objects: both sides change the ids of objects");
    merge->renumbers = shifters == BOTH || find_collisions(merge, objects, "id").count > 0;
    EACH_ENTRY (object, objects->children) {
        if (merge->renumbers) {
            settle_record(object, "id");
            settle_record(object, "spawn_id");
        }
    }
}

void renumber_spawns(merger *merge, xr_node *root)
{
    xr_names owners = {.arena = merge->arena};
    const xr_nodes winners =
        xr_list_branches(merge->arena, xr_branch(merge->root->in[merge->winner]->node, "objects"));
    int64_t highest = 0;
    for (size_t i = 0; i < winners.count; i++) {
        const int64_t id = xr_get_integer(winners.items[i], "id");
        xr_names_add_number(&owners, (uint64_t)id)->value = (uint32_t)i + 1;
        highest = id > highest ? id : highest;
    }
    XR_BRANCHES (object, xr_branch(root, "objects"))
        highest = xr_get_integer(object, "id") > highest ? xr_get_integer(object, "id") : highest;
    XR_BRANCHES (object, xr_branch(root, "objects")) {
        const int64_t id = xr_get_integer(object, "id");
        const uint32_t owner = xr_names_add_number(&owners, (uint64_t)id)->value;
        if (owner == 0 || xr_same_name(winners.items[owner - 1]->key, object->key))
            continue;
        const uint32_t next = (uint32_t)++highest;
        xr_say(merge->job,
               "%s gets the id %u in place of %" PRId64
               "; correct any script that creates it by that number",
               xr_path_of(merge->arena, object), next, id);
        /* The low bytes come first, so the same bytes serve for the shorter spawn_id. */
        const uint8_t *const bytes = (const uint8_t *)xr_copy(merge->arena, &next, sizeof next);
        xr_node *const copy = xr_record(object, "spawn_id");
        if (copy && xr_cell(copy, 0, 0) == id)
            copy->data = bytes;
        xr_record(object, "id")->data = bytes;
    }
}
