#include "record/tree.h"

#include "base/parse_number.h"

xr_node *xr_branch_from(xr_node *node)
{
    while (node && node->kind != XR_BRANCH)
        node = node->next;
    return node;
}

xr_node *xr_record_from(xr_node *node, const char *key)
{
    while (node &&
           (node->kind == XR_BRANCH || node->key[0] != key[0] || strcmp(node->key, key) != 0))
        node = node->next;
    return node;
}

xr_node *xr_branch(const xr_node *node, const char *path)
{
    xr_text rest = xr_text_of(path);
    const xr_text label = xr_next_piece(&rest, '/');
    for (xr_node *child = xr_first(node); child; child = child->next)
        if (child->kind == XR_BRANCH && (child->key[0] == path[0] || label.size == 0) &&
            xr_is(label, child->key))
            return rest.data ? xr_branch(child, rest.data) : child;
    return NULL;
}

xr_node *xr_record(const xr_node *node, const char *key)
{
    return xr_record_from(xr_first(node), key);
}

size_t xr_count_branches(const xr_node *node)
{
    size_t count = 0;
    XR_BRANCHES (child, node)
        count++;
    return count;
}

size_t xr_count_records(const xr_node *node, const char *key)
{
    size_t count = 0;
    XR_RECORDS (child, node, key)
        count++;
    return count;
}

size_t xr_count_rows(const xr_node *node, const char *key)
{
    const xr_node *table = xr_record(node, key);
    return table ? table->count : 0;
}

const char *xr_get_string(const xr_node *node, const char *key)
{
    const xr_node *found = xr_record(node, key);
    return found && found->kind >= XR_STRING ? found->text : "";
}

static const xr_node *numbers(const xr_node *node, const char *key)
{
    const xr_node *found = xr_record(node, key);
    return found && (found->kind == XR_FIELD || found->kind == XR_TABLE) ? found : NULL;
}

int64_t xr_get_integer(const xr_node *node, const char *key)
{
    const xr_node *found = numbers(node, key);
    return found ? xr_cell(found, 0, 0) : 0;
}

void xr_get_floats(const xr_node *node, const char *key, float *values, size_t count)
{
    const xr_node *found = numbers(node, key);
    xr_text spelled = xr_text_of(found ? "" : xr_get_string(node, key));
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        if (!found && xr_parse_float_bits(xr_next_word(&spelled), &bits) != XR_PARSED)
            bits = 0;
        values[i] = found && i < found->shape->width ? xr_cell_float(found, 0, i) : xr_f32(&bits);
    }
}

float xr_get_float(const xr_node *node, const char *key)
{
    float value = 0;
    xr_get_floats(node, key, &value, 1);
    return value;
}

xr_nodes xr_list_branches(xr_arena *arena, const xr_node *node)
{
    xr_nodes list = {XR_NEW(arena, xr_node *, xr_count_branches(node)), 0};
    XR_BRANCHES (child, node)
        list.items[list.count++] = child;
    return list;
}

xr_names xr_names_of(xr_arena *arena, const xr_node *node)
{
    xr_names names = {.arena = arena};
    uint32_t number = 0;
    XR_BRANCHES (child, node) {
        xr_named *const entry = xr_names_add(&names, xr_get_string(child, "name"));
        number++;
        if (!entry->value)
            entry->value = number;
    }
    return names;
}
