#include "scene/value.h"

xr_text xr_scene_as_text(const xr_scene_value *value, xr_scene_digits *digits)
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
        return xr_scene_name(value->entity);
    default:
        return xr_scene_view(value->text);
    }
}

const xr_scene_value *xr_scene_get_property(const xr_scene_entity *entity, xr_text name)
{
    const xr_scene_property *const property = xr_scene_look_up(&entity->properties, 0, name);
    return property ? &property->value : NULL;
}

static void drop_value(void *property)
{
    xr_scene_drop_value(&((xr_scene_property *)property)->value);
}

bool xr_scene_set_property(xr_heap *heap, xr_scene_entity *entity, xr_text name,
                           const xr_scene_value *value, xr_error *error)
{
    xr_scene_property *const property =
        xr_scene_find_or_insert(heap, &entity->properties, 0, name, sizeof *property, error);
    if (!property)
        return false;
    if (!property->older && property != entity->oldest) {
        property->older = entity->newest;
        *(entity->newest ? &entity->newest->newer : &entity->oldest) = property;
        entity->newest = property;
    }
    const xr_scene_value held = xr_scene_copy_value(value);
    drop_value(property);
    property->value = held;
    if (held.type == XR_SCENE_NIL) {
        *(property->older ? &property->older->newer : &entity->oldest) = property->newer;
        *(property->newer ? &property->newer->older : &entity->newest) = property->older;
        xr_scene_discard(&entity->properties, &property->entry);
    }
    return true;
}

void xr_scene_clear_properties(xr_scene_entity *entity)
{
    xr_scene_clear_index(&entity->properties, drop_value);
    entity->oldest = entity->newest = NULL;
}
