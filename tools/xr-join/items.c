/* Finds, compares and places the items of the library that xr-join builds. */
#include "library.h"

#include "record/escape.h"

void say_once(xr_job *job, joined_library *result, const char *format, ...)
{
    xr_error message;
    XR_FORMAT_INTO(message, format);
    if (xr_names_find(&result->said, message.text))
        return;
    xr_names_add(&result->said, xr_sprintf(result->tree->arena, "%s", message.text));
    xr_say(job, "%s", message.text);
}

const char *shown_name(xr_job *job, const xr_node *item)
{
    return xr_escaped(job->arena, xr_get_string(item, "name"), XR_AS_STRING);
}

static const xr_node *next_value(const xr_node *node)
{
    while (node &&
           xr_word_index("name,padding,unused,computer,modification_time,authors,stored_id,"
                         "parent_pair_id,own_fields",
                         xr_text_of(node->key)) >= 0 &&
           !(node->kind == XR_BRANCH && xr_record(node, "property")))
        node = node->next;
    return node;
}

bool has_same_values(const xr_node *a, const xr_node *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind >= XR_STRING)
        return strcmp(a->text, b->text) == 0;
    if (a->kind != XR_BRANCH)
        return xr_same_bytes(
            (xr_bytes){a->data, (size_t)a->count * (a->shape ? a->shape->size : 1)},
            (xr_bytes){b->data, (size_t)b->count * (b->shape ? b->shape->size : 1)});
    for (a = next_value(a->first), b = next_value(b->first); a && b;
         a = next_value(a->next), b = next_value(b->next))
        if (strcmp(a->key, b->key) != 0 || !has_same_values(a, b))
            return false;
    return !a && !b;
}

xr_node *find_item(const item_list *list, const char *name)
{
    const xr_named *const found = xr_names_find(&list->positions, name);
    return found ? list->items.items[found->value - 1] : NULL;
}

void remember_item(joined_library *result, item_list *list, const char *name, xr_node *item)
{
    xr_named *const entry = xr_names_add(&list->positions, name);
    XR_APPEND(result->tree->arena, list->items, item);
    entry->value = entry->value ? entry->value : (uint32_t)list->items.count;
}

bool put_item(joined_library *result, item_list *list, const char *name, xr_node *item,
              xr_node *old)
{
    const bool differs = old && !has_same_values(old, item);
    xr_node *const target = old ? old : xr_add_branch(result->tree, list->branch, item->key);
    xr_remove_all(item, "stored_id");
    xr_take_children(target, item);
    if (!old)
        remember_item(result, list, name, target);
    return differs;
}
