/* Gives the game materials of an input their ids in the result, and adds its pairs. A level's
 * collision mesh stores material ids, so an id that the result has never changes, a new material
 * keeps its own if that is free, and every material that gets another id is named in a message. */
#include "library.h"

#include "formats/gamemtl.h"

#define NO_PARENT UINT32_MAX

static uint32_t number_in(const xr_node *item, const char *key)
{
    return (uint32_t)xr_get_integer(item, key);
}

static void set_numbers(joined_library *result, xr_node *record, const uint32_t *numbers)
{
    record->data = (const uint8_t *)xr_copy(result->tree->arena, numbers, record->shape->size);
}

static const char *decimal(joined_library *result, uint32_t number)
{
    return xr_sprintf(result->tree->arena, "%u", number);
}

/* Takes an id, and returns whether it was free. */
static bool claim(joined_library *result, xr_names *ids, uint32_t *next, uint32_t id)
{
    *next = id >= *next && id < UINT32_MAX ? id + 1 : *next;
    return xr_names_add(ids, decimal(result, id))->value++ == 0;
}

/* The order of the two materials does not matter to the game. */
static const char *key_of(joined_library *result, const xr_node *pair)
{
    const xr_node *const ids = xr_record(pair, "material_ids");
    const size_t a = ids ? (size_t)xr_cell(ids, 0, 0) : 0, b = ids ? (size_t)xr_cell(ids, 0, 1) : 0;
    return xr_sprintf(result->tree->arena, "%zu %zu", xr_min(a, b), xr_max(a, b));
}

static void raise_next_ids(joined_library *result, const xr_node *root)
{
    result->next_material_id =
        (uint32_t)xr_max(result->next_material_id, number_in(root, "next_material_id"));
    result->next_pair_id = (uint32_t)xr_max(result->next_pair_id, number_in(root, "next_pair_id"));
}

void prepare_materials(joined_library *result)
{
    const xr_node *const root = result->tree->root;
    result->material_ids.arena = result->pair_ids.arena = result->tree->arena;
    result->pairs = (item_list){xr_branch(root, "pairs"), .positions.arena = result->tree->arena};
    raise_next_ids(result, root);
    XR_BRANCHES (material, xr_branch(root, "materials"))
        claim(result, &result->material_ids, &result->next_material_id,
              number_in(material, "material_id"));
    XR_BRANCHES (pair, result->pairs.branch) {
        claim(result, &result->pair_ids, &result->next_pair_id, number_in(pair, "pair_id"));
        xr_remove_all(pair, "stored_id");
        const char *const key = key_of(result, pair);
        remember_item(result, &result->pairs, key, pair);
        /* Of two pairs for the same materials, the game uses the later. */
        xr_names_add(&result->pairs.positions, key)->value = (uint32_t)result->pairs.items.count;
    }
}

bool is_one_pair(xr_arena *arena, const xr_node *input)
{
    const xr_nodes pairs = xr_list_branches(arena, xr_branch(input, "pairs"));
    if (pairs.count != 1)
        return false;
    const xr_material_index index = xr_index_materials(arena, input);
    XR_BRANCHES (material, xr_branch(input, "materials"))
        if (material != xr_material_of_pair(&index, pairs.items[0], 0) &&
            material != xr_material_of_pair(&index, pairs.items[0], 1))
            return false;
    return true;
}

static void renumber(xr_job *job, joined_library *result, xr_node *material, uint32_t id)
{
    if (id == number_in(material, "material_id"))
        return;
    say_once(job, result, "the game material `%s` gets the id %u instead of %u%s",
             shown_name(job, material), id, number_in(material, "material_id"),
             xr_get_integer(material, "material_flags") & XR_MATERIAL_DYNAMIC
                 ? ""
                 : "; a level.cform that was compiled with this file needs the same change");
    set_numbers(result, xr_record(material, "material_id"), &id);
}

static bool number_materials(xr_job *job, joined_library *result, const item_list *known,
                             xr_nodes materials)
{
    xr_nodes displaced = {0};
    for (size_t i = 0; i < materials.count; i++) {
        xr_node *const material = materials.items[i];
        const xr_node *const old = find_item(known, xr_get_string(material, "name"));
        if (!xr_record(material, "material_id"))
            continue;
        result->has_new_materials |= !old;
        if (old)
            renumber(job, result, material, number_in(old, "material_id"));
        else if (!claim(result, &result->material_ids, &result->next_material_id,
                        number_in(material, "material_id")))
            XR_APPEND(job->arena, displaced, material);
    }
    for (size_t i = 0; i < displaced.count; i++) {
        const uint32_t id = result->next_material_id;
        if (id >= XR_MATERIAL_IDS)
            return xr_fail(
                &job->error,
                "the id of the game material `%s` is taken, and the next one, %u, is too "
                "high for a level; give it a free id below %d with xr-set",
                shown_name(job, displaced.items[i]), id, XR_MATERIAL_IDS);
        claim(result, &result->material_ids, &result->next_material_id, id);
        renumber(job, result, displaced.items[i], id);
    }
    return true;
}

/* Makes the pairs name the new ids of their materials, and returns those that have both. */
static xr_nodes follow_materials(xr_job *job, joined_library *result,
                                 const xr_material_index *old_ids, const xr_node *input)
{
    xr_nodes pairs = {0};
    XR_BRANCHES (pair, xr_branch(input, "pairs")) {
        const xr_node *const a = xr_material_of_pair(old_ids, pair, 0);
        const xr_node *const b = xr_material_of_pair(old_ids, pair, 1);
        if (!a || !b)
            continue;
        set_numbers(result, xr_record(pair, "material_ids"),
                    (const uint32_t[]){number_in(a, "material_id"), number_in(b, "material_id")});
        XR_APPEND(job->arena, pairs, pair);
    }
    xr_say_count(job, xr_count_branches(xr_branch(input, "pairs")) - pairs.count,
                 "pairs left out, as they name a material that is not there");
    return pairs;
}

/* Only the editor uses the id of a pair, as the parent from which other pairs inherit. */
static void number_pairs(xr_job *job, joined_library *result, xr_nodes pairs)
{
    xr_names new_ids = {.arena = job->arena};
    bool *const is_renumbered = XR_NEW(job->arena, bool, pairs.count + 1);
    for (size_t i = 0; i < pairs.count; i++) {
        const xr_node *const old = find_item(&result->pairs, key_of(result, pairs.items[i]));
        const uint32_t own = number_in(pairs.items[i], "pair_id");
        uint32_t id = old ? number_in(old, "pair_id") : own;
        if (!old && !claim(result, &result->pair_ids, &result->next_pair_id, id)) {
            id = result->next_pair_id;
            claim(result, &result->pair_ids, &result->next_pair_id, id);
        }
        is_renumbered[i] = id != own;
        xr_names_add(&new_ids, decimal(result, own))->value = id;
        set_numbers(result, xr_record(pairs.items[i], "pair_id"), &id);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        const xr_named *const parent =
            xr_names_find(&new_ids, decimal(result, number_in(pairs.items[i], "parent_pair_id")));
        if (parent || is_renumbered[i])
            set_numbers(result, xr_record(pairs.items[i], "parent_pair_id"),
                        &(uint32_t){parent ? parent->value : NO_PARENT});
    }
}

bool match_materials(xr_job *job, joined_library *result, const item_list *materials,
                     const xr_node *input)
{
    const xr_material_index old_ids = xr_index_materials(job->arena, input);
    raise_next_ids(result, input);
    if (!number_materials(job, result, materials, old_ids.materials))
        return false;
    const xr_nodes pairs = follow_materials(job, result, &old_ids, input);
    number_pairs(job, result, pairs);
    if (!result->pairs.branch)
        result->pairs.branch = xr_add_chunk(result->tree, "pairs", "");
    size_t replaced = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        const char *const key = key_of(result, pairs.items[i]);
        replaced +=
            put_item(result, &result->pairs, key, pairs.items[i], find_item(&result->pairs, key));
    }
    xr_say_count(job, replaced, "pairs of game materials replaced");
    return true;
}

/* A dynamic material needs a pair with every material, since it may touch any. */
static size_t count_missing_pairs(xr_arena *arena, const joined_library *result)
{
    const xr_material_index index = xr_index_materials(arena, result->tree->root);
    size_t dynamic = 0, present = 0;
    for (size_t i = 0; i < index.materials.count; i++)
        dynamic +=
            (xr_get_integer(index.materials.items[i], "material_flags") & XR_MATERIAL_DYNAMIC) != 0;
    XR_BRANCHES (pair, result->pairs.branch) {
        const xr_node *const a = xr_material_of_pair(&index, pair, 0);
        const xr_node *const b = xr_material_of_pair(&index, pair, 1);
        present += a && b &&
                   (xr_get_integer(a, "material_flags") | xr_get_integer(b, "material_flags")) &
                       XR_MATERIAL_DYNAMIC;
    }
    const size_t needed = dynamic * (index.materials.count - dynamic) + dynamic * (dynamic + 1) / 2;
    return needed - xr_min(present, needed);
}

void finish_materials(xr_job *job, joined_library *result)
{
    const xr_node *const root = result->tree->root;
    if (!xr_record(root, "next_material_id"))
        return;
    set_numbers(result, xr_record(root, "next_material_id"), &result->next_material_id);
    set_numbers(result, xr_record(root, "next_pair_id"), &result->next_pair_id);
    size_t orphans = 0;
    XR_BRANCHES (pair, result->pairs.branch) {
        const uint32_t parent = number_in(pair, "parent_pair_id");
        if (xr_record(pair, "parent_pair_id") && parent != NO_PARENT &&
            !xr_names_find(&result->pair_ids, decimal(result, parent))) {
            set_numbers(result, xr_record(pair, "parent_pair_id"), &(uint32_t){NO_PARENT});
            orphans++;
        }
    }
    xr_say_count(job, orphans, "pairs that lose their parent pair, which only the editor uses");
    xr_say_count(
        job, result->has_new_materials ? count_missing_pairs(job->arena, result) : 0,
        "the game may crash when a dynamic material touches one with which it has no pair; "
        "such pairs that no input has");
}
