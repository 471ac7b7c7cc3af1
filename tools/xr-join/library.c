/* Adds the items of a library to the result, where they replace items of the same names. */
#include "library.h"

#include "base/path.h"

static void prepare(joined_library *result)
{
    xr_tree *const tree = result->tree;
    result->said = (xr_names){.arena = tree->arena, .is_exact = true};
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++) {
        item_list *const list = &result->lists[i];
        list->branch = xr_branch(tree->root, xr_library_lists[i].label);
        list->positions =
            (xr_names){.arena = tree->arena, .is_exact = xr_library_lists[i].is_exact};
        XR_BRANCHES (item, list->branch) {
            xr_remove_all(item, "stored_id");
            remember_item(result, list, xr_get_string(item, "name"), item);
        }
    }
    xr_set_words(xr_record(tree->root, "name_list"), "derived");
    xr_remove_all(tree->root, "listed_name");
    prepare_materials(result);
    note_effect_form(result, tree->root);
}

static void rename_uses(const xr_node *input, const char *key, const xr_names *renamed,
                        const xr_nodes *items)
{
    XR_BRANCHES (shader, xr_branch(input, "shaders")) {
        XR_BRANCHES (property, shader) {
            xr_node *const use = xr_record(property, key);
            const xr_named *const found = use ? xr_names_find(renamed, use->text) : NULL;
            if (found)
                use->text = xr_get_string(items->items[found->value - 1], "name");
        }
    }
}

/* The editor numbers matrices and constants anew in each library, so one name means different
 * things in two of them. Such an item therefore replaces nothing, and is renamed if need be. */
static void add_internal_items(xr_job *job, joined_library *result, size_t number,
                               const xr_node *input)
{
    const xr_library_list *const kind = &xr_library_lists[number];
    item_list *const list = &result->lists[number];
    const xr_nodes items = xr_list_branches(job->arena, xr_branch(input, kind->label));
    const xr_names old_names = xr_index_items(job->arena, kind, xr_branch(input, kind->label));
    for (size_t i = 0; i < items.count; i++) {
        xr_node *const item = items.items[i], *const name = xr_record(item, "name");
        const char *const first = name->text, *const shown = shown_name(job, item);
        const xr_node *old = NULL;
        for (size_t n = 2; (old = find_item(list, name->text)) && !has_same_values(old, item); n++)
            name->text = xr_sprintf(result->tree->arena, "%s_%zu", first, n);
        if (old)
            continue;
        if (name->text != first)
            xr_say(job, "its %s `%s` differs from the earlier one, and is added as `%s`",
                   kind->what, shown, shown_name(job, item));
        put_item(result, list, name->text, item, NULL);
    }
    rename_uses(input, kind->internal_key, &old_names, &items);
}

/* An item replaces only one from an earlier input, so repeats within an input stay as they were. */
static void add_items(xr_job *job, joined_library *result, size_t number, const xr_file *input)
{
    item_list *const list = &result->lists[number];
    const xr_node *const root = input->tree.root;
    const xr_nodes items =
        xr_list_branches(job->arena, xr_branch(root, xr_library_lists[number].label));
    const bool is_repeat =
        items.count == 1 && input->name && xr_glob("*~[0-9]*.xr", xr_base_name(input->name));
    const bool only_adds = is_one_pair(job->arena, root);
    const size_t earlier = is_repeat && !only_adds ? 0 : list->items.count;
    for (size_t i = 0; i < items.count; i++) {
        const char *const name = xr_get_string(items.items[i], "name");
        const xr_named *const found = xr_names_find(&list->positions, name);
        xr_node *const old = found && found->value <= earlier ? find_item(list, name) : NULL;
        if (!xr_record(items.items[i], "name") || (old && only_adds))
            continue;
        if (put_item(result, list, name, items.items[i], old))
            xr_say(job, "replaces the %s `%s`", xr_library_lists[number].what,
                   shown_name(job, old));
    }
}

static size_t count_unknown_chunks(const xr_node *input)
{
    size_t count = xr_branch(input, "old_systems") ? 1 : 0;
    XR_BRANCHES (chunk, input)
        count += strncmp(chunk->key, "0x", 2) == 0;
    return count;
}

bool join_library(xr_job *job, joined_library *result, const xr_file *input)
{
    const xr_node *const root = input->tree.root;
    if (!result->said.arena)
        prepare(result);
    note_effect_form(result, root);
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++) {
        const xr_library_list *const kind = &xr_library_lists[i];
        if (!xr_branch(root, kind->label))
            continue;
        if (!result->lists[i].branch)
            result->lists[i].branch = xr_add_chunk(result->tree, kind->label, "name_list");
        if (strcmp(kind->label, "materials") == 0 &&
            !match_materials(job, result, &result->lists[i], root))
            return false;
        if (kind->internal_key)
            add_internal_items(job, result, i, root);
        else
            add_items(job, result, i, input);
    }
    xr_say_count(job, count_unknown_chunks(root), "chunks left out that the game does not read");
    return true;
}

/* The game looks for an effect first, so it never finds a group of the same name. */
static void warn_of_hidden_groups(xr_job *job, const xr_node *root)
{
    xr_names effects = {.arena = job->arena, .is_exact = true};
    XR_BRANCHES (effect, xr_branch(root, "effects"))
        xr_names_add(&effects, xr_get_string(effect, "name"));
    XR_BRANCHES (group, xr_branch(root, "groups"))
        if (xr_names_find(&effects, xr_get_string(group, "name")))
            xr_say(job, "the particle group `%s` is hidden by the effect of that name; rename one",
                   shown_name(job, group));
}

void finish_library(xr_job *job, joined_library *result, const xr_game *game)
{
    note_effect_form(result, result->tree->root);
    unify_effects(job, result, game);
    warn_of_hidden_groups(job, result->tree->root);
    if (result->said.arena)
        finish_materials(job, result);
}
