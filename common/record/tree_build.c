#include "record/tree.h"

#include "base/names.h"

xr_node *xr_start_tree(xr_tree *tree, xr_arena *arena)
{
    *tree = (xr_tree){.arena = arena, .root = XR_NEW(arena, xr_node, 1)};
    tree->root->key = ".";
    return tree->root;
}

static void link_after(xr_node *node, xr_node *parent, xr_node *before)
{
    xr_node **const link = before ? &before->next : &parent->first;
    node->parent = parent;
    node->next = *link;
    *link = node;
    if (!node->next)
        parent->last = node;
}

xr_node *xr_add_node(xr_tree *tree, xr_node *parent, const char *key, xr_kind kind)
{
    return parent && key ? xr_append_node(tree->arena, parent, key, kind) : NULL;
}

xr_node *xr_add_branch(xr_tree *tree, xr_node *parent, const char *label)
{
    return xr_add_node(tree, parent, label, XR_BRANCH);
}

xr_node *xr_add_string(xr_tree *tree, xr_node *parent, const char *key, xr_kind kind,
                       const char *text)
{
    xr_node *node = text ? xr_add_node(tree, parent, key, kind) : NULL;
    if (node)
        node->text = text;
    return node;
}

xr_node *xr_add_raw(xr_tree *tree, xr_node *parent, const char *key, xr_bytes bytes)
{
    xr_node *node = bytes.size > 0 ? xr_add_node(tree, parent, key, XR_RAW) : NULL;
    if (node) {
        node->data = bytes.data;
        node->count = (uint32_t)bytes.size;
    }
    return node;
}

xr_node *xr_add_table(xr_tree *tree, xr_node *parent, const char *key, const char *spec,
                      const void *rows, size_t count)
{
    const xr_shape *shape = xr_shape_of(&tree->shapes, tree->arena, spec);
    xr_node *node = rows && count > 0 ? xr_add_node(tree, parent, key, XR_TABLE) : NULL;
    if (node) {
        node->shape = shape;
        node->data = rows;
        node->count = (uint32_t)count;
    }
    return node;
}

static xr_node *add_field(xr_tree *tree, xr_node *parent, const char *key, const char *spec,
                          xr_bytes row)
{
    xr_node *node =
        xr_add_table(tree, parent, key, spec, xr_copy(tree->arena, row.data, row.size), 1);
    if (node)
        node->kind = XR_FIELD;
    return node;
}

xr_node *xr_add_integer(xr_tree *tree, xr_node *parent, const char *key, int64_t value)
{
    return add_field(tree, parent, key, "s64", (xr_bytes){(const uint8_t *)&value, sizeof value});
}

xr_node *xr_add_floats(xr_tree *tree, xr_node *parent, const char *key, const float *values,
                       size_t count)
{
    static const char *const specs[] = {"f32", XR_VEC2, XR_VEC3, XR_VEC4};
    return add_field(tree, parent, key, specs[count - 1],
                     (xr_bytes){(const uint8_t *)values, count * sizeof *values});
}

xr_node *xr_add_copy(xr_tree *tree, xr_node *parent, const xr_node *node)
{
    xr_node *copy = node ? xr_add_node(tree, parent, node->key, node->kind) : NULL;
    if (!copy)
        return NULL;
    copy->count = node->count;
    if (node->kind != XR_BRANCH) {
        copy->data = node->data;
        copy->shape = node->shape;
        return copy;
    }
    for (const xr_node *child = node->first; child; child = child->next)
        xr_add_copy(tree, copy, child);
    return copy;
}

void xr_remove(xr_node *node)
{
    if (!node || !node->parent)
        return;
    xr_node *before = NULL;
    for (xr_node *child = node->parent->first; child != node; child = child->next)
        before = child;
    *(before ? &before->next : &node->parent->first) = node->next;
    if (!node->next)
        node->parent->last = before;
    node->parent = NULL;
}

void xr_move_after(xr_node *node, xr_node *parent, xr_node *before)
{
    if (!node || node == before)
        return;
    xr_remove(node);
    link_after(node, parent, before);
}

void xr_cut_after(xr_node *parent, xr_node *last)
{
    *(last ? &last->next : &parent->first) = NULL;
    parent->last = last;
}

void xr_number_repeats(xr_tree *tree, xr_node *parent)
{
    xr_names labels = {.arena = tree->arena};
    XR_BRANCHES (branch, parent)
        branch->count = xr_names_add(&labels, branch->key)->value++;
}
