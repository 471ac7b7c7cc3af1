#include "scene/value.h"

xr_text xr_scene_spell(const xr_scene_value *value, xr_scene_digits *digits)
{
    char *end = digits->text;
    switch (value->type) {
    case XR_SCENE_NUMBER:
        return xr_between(digits->text, xr_scene_print_number(end, value->number));
    case XR_SCENE_VECTOR:
        for (size_t i = 0; i < value->length; i++) {
            *end++ = i ? ' ' : '(';
            end = xr_scene_print_number(end, value->vector[i]);
        }
        *end++ = ')';
        return xr_between(digits->text, end);
    case XR_SCENE_NIL:
        return xr_text_of("NIL");
    case XR_SCENE_REFERENCE:
        return xr_scene_name(value->item);
    default:
        return xr_scene_view(value->text);
    }
}

const xr_scene_value *xr_scene_get_property(const xr_scene_item *item, xr_text name)
{
    const xr_scene_property *const property = xr_scene_look_up(&item->properties, 0, name);
    return property ? &property->value : NULL;
}

static void drop_value(void *property)
{
    xr_scene_drop(&((xr_scene_property *)property)->value);
}

static void remove_property(xr_scene_item *item, xr_scene_property *property)
{
    *(property->older ? &property->older->newer : &item->oldest) = property->newer;
    *(property->newer ? &property->newer->older : &item->newest) = property->older;
    drop_value(property);
    xr_scene_discard(&item->properties, &property->entry);
}

bool xr_scene_set_property(xr_heap *heap, xr_scene_item *item, xr_text name,
                           const xr_scene_value *value, xr_error *error)
{
    xr_scene_property *const property =
        xr_scene_intern(heap, &item->properties, 0, name, sizeof *property, error);
    if (!property)
        return false;
    if (!property->older && property != item->oldest) {
        property->older = item->newest;
        *(item->newest ? &item->newest->newer : &item->oldest) = property;
        item->newest = property;
    }
    const xr_scene_value held = xr_scene_hold(value);
    drop_value(property);
    property->value = held;
    if (held.type == XR_SCENE_NIL)
        remove_property(item, property);
    return true;
}

void xr_scene_clear_properties(xr_scene_item *item)
{
    xr_scene_clear_index(&item->properties, drop_value);
    item->oldest = item->newest = NULL;
}
