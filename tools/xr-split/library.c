#include "library.h"

#include "convert/split_names.h"
#include "formats/edit.h"
#include "formats/gamemtl.h"
#include "formats/library.h"

typedef struct {
    splitter *split;
    xr_arena *arena;
    const xr_format *format;
    xr_globs names;
    xr_names paths;   /* how many different names have led to each path */
    xr_names numbers; /* for each name of the current list, its number among those */
    struct {
        xr_nodes items;
        xr_names positions;
        bool *is_written;
    } internal[XR_LIBRARY_LISTS]; /* the matrices and constants, which go with their shaders */
} library;

/* Starts a library with the version of the whole one, and with all its lists empty. */
static xr_node *start_library(library *whole, xr_tree *tree)
{
    const xr_node *const from = whole->split->root;
    xr_node *const root = start_part(whole->split, tree, whole->format);
    xr_add_copy(tree, root, xr_record(from, "version"));
    xr_add_copy(tree, root, xr_record(from, "next_material_id"));
    xr_add_copy(tree, root, xr_record(from, "next_pair_id"));
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++)
        if (xr_branch(from, xr_library_lists[i].label))
            xr_add_branch(tree, root, xr_library_lists[i].label);
    if (xr_branch(from, "pairs"))
        xr_add_branch(tree, root, "pairs");
    if (xr_record(from, "name_list"))
        xr_add_string(tree, root, "name_list", XR_WORDS, "derived");
    return root;
}

static void add_item(xr_tree *tree, const xr_node *item)
{
    xr_remove_all(xr_add_copy(tree, xr_branch(tree->root, item->parent->key), item), "stored_id");
}

/* Adds the matrices and constants that the properties of a shader name. */
static void add_internal_items(library *whole, xr_tree *tree, const xr_node *shader)
{
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++) {
        const char *const key = xr_library_lists[i].internal_key;
        xr_names added = {.arena = whole->arena, .is_exact = true};
        XR_BRANCHES (property, key ? shader : NULL) {
            const xr_named *const found =
                xr_names_find(&whole->internal[i].positions, xr_get_string(property, key));
            if (found && xr_record(property, key) &&
                xr_names_add(&added, found->name)->value++ == 0) {
                add_item(tree, whole->internal[i].items.items[found->value - 1]);
                whole->internal[i].is_written[found->value - 1] = true;
            }
        }
    }
}

/* Returns the path of an item without extension; the folders of its name become real ones. Where
 * different names lead to one path, the later get .2 and so on, since ~2 marks a repeated name. */
static const char *path_for(library *whole, const char *list, const char *name)
{
    xr_arena *const arena = whole->arena;
    xr_buffer path = {0};
    xr_puts(&path, list);
    for (xr_text rest = xr_text_of(name); rest.data;) {
        const xr_text piece = xr_next_piece(&rest, '\\');
        const char *const part = xr_copy(arena, piece.data, piece.size);
        xr_putf(&path, "/%s",
                rest.data ? xr_folder_name_for(arena, part) : xr_file_name_for(arena, part));
    }
    const char *const plain = xr_keep_string(arena, &path);
    xr_named *const number = xr_names_add(&whole->numbers, name);
    if (number->value == 0)
        number->value = ++xr_names_add(&whole->paths, plain)->value;
    return number->value > 1 ? xr_sprintf(arena, "%s.%u", plain, number->value) : plain;
}

static bool write_list(library *whole, size_t number)
{
    const xr_library_list *const list = &xr_library_lists[number];
    const xr_nodes items =
        xr_list_branches(whole->arena, xr_branch(whole->split->root, list->label));
    whole->numbers = (xr_names){.arena = whole->arena, .is_exact = list->is_exact};
    for (size_t i = 0; i < items.count; i++) {
        const xr_node *const name = xr_record(items.items[i], "name");
        if (!name || !xr_is_selected(whole->names, name->text) ||
            (list->internal_key && whole->internal[number].is_written[i]))
            continue;
        xr_tree tree;
        const xr_node *const root = start_library(whole, &tree);
        add_item(&tree, items.items[i]);
        add_internal_items(whole, &tree, items.items[i]);
        if (!write_part(whole->split, path_for(whole, list->label, name->text), ".xr", root))
            return false;
    }
    return true;
}

/* A pair knows its materials only by their ids, so its part holds them too. */
static bool write_pairs(library *whole)
{
    xr_arena *const arena = whole->arena;
    const xr_material_index index = xr_index_materials(arena, whole->split->root);
    size_t orphans = 0;
    whole->numbers = (xr_names){.arena = arena};
    XR_BRANCHES (pair, xr_branch(whole->split->root, "pairs")) {
        const xr_node *const first = xr_material_of_pair(&index, pair, 0);
        const xr_node *const second = xr_material_of_pair(&index, pair, 1);
        const char *const a = xr_get_string(first, "name"), *const b =
                                                                xr_get_string(second, "name");
        orphans += !first || !second;
        if (!first || !second ||
            !(xr_is_selected(whole->names, a) || xr_is_selected(whole->names, b)))
            continue;
        xr_tree tree;
        const xr_node *const root = start_library(whole, &tree);
        add_item(&tree, first);
        if (second != first)
            add_item(&tree, second);
        add_item(&tree, pair);
        const char *const path = path_for(whole, "pairs", xr_sprintf(arena, "%s+\\%s", a, b));
        if (!write_part(whole->split, path, ".xr", root))
            return false;
    }
    xr_say_count(whole->split->job, orphans,
                 "pairs left out, as they name a material that is not there");
    return true;
}

bool write_library(splitter *split, const xr_format *format, xr_globs names)
{
    xr_arena *const arena = split->job->arena;
    library whole = {split, arena, format, names, .paths.arena = arena};
    for (size_t i = 0; i < XR_LIBRARY_LISTS; i++) {
        if (!xr_library_lists[i].internal_key)
            continue;
        const xr_node *const list = xr_branch(split->root, xr_library_lists[i].label);
        whole.internal[i].items = xr_list_branches(arena, list);
        whole.internal[i].positions = xr_index_items(arena, &xr_library_lists[i], list);
        whole.internal[i].is_written = XR_NEW(arena, bool, whole.internal[i].items.count + 1);
    }
    /* Backwards, since a matrix or constant gets a part only if no shader has taken it along. */
    for (size_t i = XR_LIBRARY_LISTS; i-- > 0;)
        if (!write_list(&whole, i))
            return false;
    return write_pairs(&whole);
}
