/* Lines up three versions of a tree of records, and finds out which side changes what. */
#include "merge.h"
#include "record/pairing.h"

static bool is_stored(const xr_node *node)
{
    /* stored_text holds the comments of an editor scene. */
    return strncmp(node->key, "stored_", strlen("stored_")) == 0 &&
           strcmp(node->key, "stored_text") != 0;
}

bool is_incidental(const xr_node *node)
{
    if (node->kind == XR_BRANCH)
        return is_blank_line(node);
    return is_stored(node) ||
           xr_word_index("modifier,modification_time,builder,build_time,computer,padding",
                         xr_text_of(node->key)) >= 0;
}

bool is_list_member(const xr_node *node)
{
    return node->kind != XR_BRANCH &&
           xr_word_index("motion_ref,member", xr_text_of(node->key)) >= 0;
}

const xr_item *first_difference(const xr_item *a, const xr_item *b,
                                bool (*is_ignored)(const xr_node *node))
{
    if (!a || !b)
        return a ? a : b;
    if (strcmp(a->name, b->name) != 0 || xr_is_branch_item(a) != xr_is_branch_item(b))
        return a;
    if (!xr_is_branch_item(a))
        return xr_same_values(a->node, b->node) ? NULL : a;
    for (size_t i = 0, j = 0; i < a->count || j < b->count; i++, j++) {
        while (i < a->count && is_ignored(a->children[i].node))
            i++;
        while (j < b->count && is_ignored(b->children[j].node))
            j++;
        const xr_item *const found =
            first_difference(i < a->count ? &a->children[i] : NULL,
                             j < b->count ? &b->children[j] : NULL, is_ignored);
        if (found)
            return found;
    }
    return NULL;
}

static uint8_t who_changes(const entry *own)
{
    const xr_item *const *const in = own->in;
    if (is_incidental(any_item(own)->node) ||
        !first_difference(in[OURS], in[THEIRS], is_incidental))
        return 0;
    return (uint8_t)((first_difference(in[BASE], in[OURS], is_incidental) ? OURS : 0) |
                     (first_difference(in[BASE], in[THEIRS], is_incidental) ? THEIRS : 0));
}

static entry *add_child(xr_arena *arena, entry *parent)
{
    entry *const child = XR_NEW(arena, entry, 1);
    child->parent = parent;
    XR_APPEND(arena, parent->children, child);
    return child;
}

/* Two additions are the same entry if they have one name. Where names tell nothing, they must be
 * equal, and comments must also be added at the same place. */
static uint64_t identity_of_addition(const xr_item *item, size_t place)
{
    if (is_config_comment(item->node))
        return xr_mix_hashes(item->name_hash, place);
    return !item->name[0] || is_list_member(item->node) ? item->hash : item->name_hash;
}

/* `additions` gives the number of the child that an identity stands for, counted from 1. */
static void add_side(xr_arena *arena, entry *own, version side, xr_names *additions, bool *guesses)
{
    const xr_item *const base = own->in[BASE], *const item = own->in[side];
    const xr_partner *const partners = xr_pair_children(arena, base, item).of_new;
    xr_names repeats = {.arena = arena};
    size_t number = 0, place = 0;
    for (size_t i = 0; i < item->count; i++) {
        if (partners[i].item) {
            number = place = (size_t)(partners[i].item - base->children) + 1;
            guesses[number - 1] |= partners[i].is_guess;
        } else {
            const uint64_t identity = identity_of_addition(&item->children[i], place);
            const uint32_t repeat = xr_names_add_number(&repeats, identity)->value++;
            xr_named *const known = xr_names_add_number(additions, xr_mix_hashes(identity, repeat));
            if (known->value == 0 && add_child(arena, own))
                known->value = (uint32_t)own->children.count;
            number = known->value;
        }
        own->children.items[number - 1]->in[side] = &item->children[i];
        XR_APPEND(arena, own->order[side], own->children.items[number - 1]);
    }
}

static bool has_place_that_counts(const entry *own)
{
    return !is_incidental(any_item(own)->node) && !is_config_comment(any_item(own)->node);
}

/* Whether the children that two versions share come in different orders. */
static bool orders_differ(const entry *own, version a, version b)
{
    const xr_item *latest = NULL;
    EACH_ENTRY (child, own->order[a]) {
        if (!child->in[b] || !has_place_that_counts(child))
            continue;
        if (latest && child->in[b] < latest)
            return true;
        latest = child->in[b];
    }
    return false;
}

static void sum_up(entry *own)
{
    if (orders_differ(own, OURS, THEIRS)) {
        own->reordered = (uint8_t)((orders_differ(own, OURS, BASE) ? OURS : 0) |
                                   (orders_differ(own, THEIRS, BASE) ? THEIRS : 0));
        /* Otherwise both sides add one child, each at another place. */
        own->rearranged = own->reordered ? own->reordered : BOTH;
    }
    EACH_ENTRY (child, own->children) {
        own->changed |= child->changed;
        if (is_on_one_side(child) && has_place_that_counts(child))
            own->rearranged |= !child->in[OURS] != !child->in[BASE] ? OURS : THEIRS;
    }
    own->changed |= own->rearranged;
}

/* If it is only a guess that the versions are one thing, their changes are not combined. */
static void examine(xr_arena *arena, entry *own, bool is_guess)
{
    const xr_item *const base = own->in[BASE];
    own->is_open = base && own->in[OURS] && own->in[THEIRS] && xr_is_branch_item(base) &&
                   (!own->parent || !xr_same_item(own->in[OURS], own->in[THEIRS])) &&
                   !(is_guess && who_changes(own) == BOTH);
    if (!own->is_open) {
        own->changed = who_changes(own);
        return;
    }
    for (size_t i = 0; i < base->count; i++)
        add_child(arena, own)->in[BASE] = &base->children[i];
    bool *const guesses = XR_NEW(arena, bool, base->count);
    xr_names additions = {.arena = arena};
    add_side(arena, own, OURS, &additions, guesses);
    add_side(arena, own, THEIRS, &additions, guesses);
    for (size_t i = 0; i < own->children.count; i++)
        examine(arena, own->children.items[i], i < base->count && guesses[i]);
    sum_up(own);
}

entry *align(xr_arena *arena, const xr_node *const roots[VERSIONS])
{
    entry *const root = XR_NEW(arena, entry, 1);
    for (size_t i = 0; i < VERSIONS; i++)
        root->in[i] = xr_outline(arena, roots[i], false);
    examine(arena, root, false);
    return root;
}
