/* Finds the conflicts in which one side moves or deletes an item, and the other side refers to it:
 * by its number, as a vertex does to its bones, or by its name, as a section does to its parent. */
#include "merge.h"

typedef struct {
    xr_arena *arena;
    xr_names numbers; /* for the address of a node, its position in `all`, counted from 1 */
    entries all;
} entry_index;

static void add_to_index(entry_index *index, entry *own)
{
    XR_APPEND(index->arena, index->all, own);
    for (version side = OURS; side <= THEIRS; side++)
        if (own->in[side])
            xr_names_add_number(&index->numbers, (uintptr_t)own->in[side]->node)->value =
                (uint32_t)index->all.count;
    EACH_ENTRY (child, own->children)
        if (child->changed)
            add_to_index(index, child);
}

/* Returns the entry of the node, or of the nearest branch above it that a side changes. */
static entry *entry_around(entry_index *index, const xr_node *node)
{
    uint32_t number = 0;
    for (; number == 0; node = node->parent)
        number = xr_names_add_number(&index->numbers, (uintptr_t)node)->value;
    return index->all.items[number - 1];
}

static void note_users(void *context, const xr_numbered_list *list)
{
    entry_index *const index = context;
    entry *const items = entry_around(index, list->items);
    if (!items->rearranged ||
        (items->in[OURS]->node != list->items && items->in[THEIRS]->node != list->items))
        return;
    XR_APPEND(index->arena, items->users, items);
    const xr_number_column *const columns = (const void *)list->columns.data;
    for (size_t i = 0; i < list->columns.size / sizeof *columns; i++) {
        entry *const user = entry_around(index, columns[i].table);
        if (!user->is_open)
            XR_APPEND(index->arena, items->users, user);
    }
}

void find_users_of_numbers(merger *merge)
{
    const xr_format *const format = merge->files[BASE].format;
    if (!format->list_numbered)
        return;
    entry_index index = {merge->arena, .numbers.arena = merge->arena};
    add_to_index(&index, merge->root);
    for (version side = OURS; side <= THEIRS; side++)
        format->list_numbered(&(xr_list_visitor){note_users, &index}, merge->root->in[side]->node);
}

/* A numbered list counts as one of its own users, so that both sides cannot add to it. */
void check_numbered_lists(merger *merge, entry *branch)
{
    tie set = {.reason = "the items of that list are referred to by their numbers"};
    xr_names seen = {.arena = merge->arena};
    EACH_ENTRY (user, branch->users)
        if (xr_names_add_number(&seen, (uintptr_t)user)->value++ == 0)
            XR_APPEND(merge->arena, set,
                      (member){user, user == branch ? MUTUAL : DEPENDENT, user == branch});
    check_tie(merge, &set);
    EACH_ENTRY (child, branch->children)
        if (child->changed)
            check_numbered_lists(merge, child);
}

/* The items that one side deletes, each with a tie to what the other side says of it. */
typedef struct {
    merger *merge;
    version side;
    xr_names numbers; /* for each name, the position of its tie, counted from 1 */
    tie *items;
    size_t count;
} deletions;

/* A section is known only inside its own config, which is the `owner`. */
static xr_named *find_name(deletions *gone, const entry *owner, xr_text name)
{
    uint64_t hash = (uintptr_t)owner;
    for (size_t i = 0; i < name.size; i++)
        hash = xr_mix_hashes(hash, xr_fold((uint8_t)name.data[i]));
    return xr_names_add_number(&gone->numbers, hash);
}

static void list_deletions(deletions *gone, entry *own)
{
    EACH_ENTRY (child, own->children)
        list_deletions(gone, child);
    const xr_item *const item = own->in[other_side(gone->side)];
    if (own->in[gone->side] || !(sides_of(gone->merge, own) & gone->side) ||
        !xr_is_branch_item(item) || is_config_line(item->node) || !item->name[0] ||
        !xr_record(item->node, "name"))
        return;
    const entry *const owner = is_config_section(item->node) ? own->parent : NULL;
    xr_named *const number = find_name(gone, owner, xr_text_of(item->name));
    if (number->value == 0) {
        XR_APPEND(gone->merge->arena, *gone, (tie){.reason = "one names what the other deletes"});
        number->value = (uint32_t)gone->count;
    }
    add_to_tie(gone->merge, &gone->items[number->value - 1], own, BASIS);
}

static void note_mention(deletions *gone, entry *user, const entry *config, xr_text name)
{
    uint32_t number = find_name(gone, config, name)->value;
    number = number ? number : find_name(gone, NULL, name)->value;
    tie *const set = number ? &gone->items[number - 1] : NULL;
    if (set && set->items[set->count - 1].own != user)
        add_to_tie(gone->merge, set, user, DEPENDENT);
}

static void find_mentions_in(deletions *gone, entry *user, const entry *config, const xr_item *item)
{
    const xr_node *const node = item->node;
    for (size_t i = 0; i < item->count; i++)
        find_mentions_in(gone, user, config, &item->children[i]);
    if (node->kind < XR_STRING)
        return;
    if (!is_config_line(node->parent)) {
        /* An object of a scene is often named after the file of the library that it shows. */
        if (xr_word_index("name,reference,group_ref", xr_text_of(node->key)) < 0)
            note_mention(gone, user, config, xr_text_of(node->text));
    } else if (strcmp(node->key, "remark") != 0) {
        for (const char *at = node->text; *at; at += *at != '\0') {
            const xr_text word = {at, strcspn(at, " \t,:[]\"")};
            note_mention(gone, user, config, word);
            at += word.size;
        }
    }
}

static void find_mentions(deletions *gone, entry *own, const entry *config)
{
    const version side = other_side(gone->side);
    if (own->parent && is_config_section(any_item(own)->node))
        config = own->parent;
    EACH_ENTRY (child, own->children)
        find_mentions(gone, child, config);
    if (!own->is_open && own->in[side] && sides_of(gone->merge, own) & side &&
        (own->in[gone->side] || !(sides_of(gone->merge, own) & gone->side)))
        find_mentions_in(gone, own, config, own->in[side]);
}

void check_deleted_names(merger *merge)
{
    for (version side = OURS; side <= THEIRS; side++) {
        deletions gone = {merge, side, .numbers.arena = merge->arena};
        list_deletions(&gone, merge->root);
        if (gone.count > 0)
            find_mentions(&gone, merge->root, NULL);
        for (size_t i = 0; i < gone.count; i++)
            check_tie(merge, &gone.items[i]);
    }
}
