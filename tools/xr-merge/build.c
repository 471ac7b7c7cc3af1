/* Makes the merged tree of records from the entries, once the conflicts are settled. */
#include "merge.h"

static bool keeps_base_order(const entry *own, version side)
{
    const xr_item *latest = NULL;
    EACH_ENTRY (child, own->order[side]) {
        if (child->in[BASE] && latest && child->in[BASE] < latest)
            return false;
        latest = child->in[BASE] ? child->in[BASE] : latest;
    }
    return true;
}

/* Returns the side whose order the children keep. */
static version leader_of(const merger *merge, const entry *own)
{
    if (own->is_order_settled || own->reordered == BOTH)
        return merge->winner;
    if (own->reordered)
        return (version)own->reordered;
    return keeps_base_order(own, OURS) && !keeps_base_order(own, THEIRS) ? THEIRS : OURS;
}

static bool is_line(const entry *own)
{
    return !xr_is_branch_item(any_item(own)) || is_config_line(any_item(own)->node);
}

/* Links the children after `head`. One that the leader lacks follows the child that it follows on
 * the other side, but after any of its kind that the leader adds there. */
static void put_in_order(const entry *own, version leader, entry *head)
{
    const version follower = other_side(leader);
    entry *last = head;
    EACH_ENTRY (child, own->order[leader])
        last = last->next = child;
    last = head;
    EACH_ENTRY (child, own->order[follower]) {
        if (!child->in[leader]) {
            while (last->next && !last->next->in[BASE] && !last->next->in[follower] &&
                   is_line(last->next) == is_line(child))
                last = last->next;
            child->next = last->next;
            last->next = child;
        }
        last = child;
    }
}

static const xr_item *choose(const merger *merge, const entry *own)
{
    if (own->is_settled)
        return own->in[merge->winner];
    if (own->changed)
        return own->in[own->changed == THEIRS ? THEIRS : OURS];
    return own->in[xr_same_item(own->in[BASE], own->in[OURS]) ? THEIRS : OURS];
}

static void copy_item(xr_tree *tree, xr_node *parent, const xr_item *item)
{
    if (!xr_is_branch_item(item)) {
        xr_add_copy(tree, parent, item->node);
        return;
    }
    xr_node *const branch = xr_add_branch(tree, parent, item->node->key);
    branch->count = item->node->count;
    for (size_t i = 0; i < item->count; i++)
        copy_item(tree, branch, &item->children[i]);
}

static const char *label_of(const entry *own)
{
    return own->in[strcmp(own->in[BASE]->name, own->in[OURS]->name) == 0 ? THEIRS : OURS]
        ->node->key;
}

/* A child without a name is labelled with its position, as when it is decoded. */
static void relabel(xr_tree *tree, xr_node *branch, const entry *own, size_t position)
{
    if (!any_item(own)->name[0])
        branch->key = xr_sprintf(tree->arena, "%zu", position);
}

void build_children(const merger *merge, entry *own, xr_tree *tree, xr_node *branch)
{
    entry head = {0};
    put_in_order(own, leader_of(merge, own), &head);
    size_t position = 0;
    own->merged = branch;
    for (entry *child = head.next; child; child = child->next) {
        if (child->is_open)
            build_children(merge, child, tree, xr_add_branch(tree, branch, label_of(child)));
        else if (child->blend && !child->is_settled)
            xr_add_copy(tree, branch, child->blend);
        else if (choose(merge, child))
            copy_item(tree, branch, choose(merge, child));
        else
            continue;
        if (branch->last->kind == XR_BRANCH)
            relabel(tree, branch->last, child, position++);
    }
    xr_number_repeats(tree, branch);
}
