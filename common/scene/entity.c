#include "scene/entity.h"

/* All the elements of one name, in whichever objects. */
typedef struct {
    xr_scene_entry entry;
    size_t count;
    xr_scene_entity *first; /* NULL after its deletion, until the next search */
} namesakes;

const char *xr_scene_kind_name(xr_scene_kind kind)
{
    static const char *const names[] = {"scene",   "vertex", "plane",     "line",
                                        "element", "object", "animation", "script"};
    return names[kind];
}

void xr_scene_release(xr_scene_entity *entity)
{
    if (--entity->references > 0)
        return;
    xr_scene_drop_text(&entity->entry.name);
    xr_heap_free(entity);
}

xr_scene_entity *xr_scene_find_point(xr_scene_entity *object, xr_text name)
{
    xr_scene_entity *point = xr_scene_find(object, XR_SCENE_VERTEX, name);
    if (!point)
        point = xr_scene_find(object, XR_SCENE_ELEMENT, name);
    return point || !xr_scene_same_name(xr_scene_name(object), name) ? point : object;
}

bool xr_scene_note_element(xr_scene *scene, xr_scene_entity *element, xr_error *error)
{
    namesakes *const all = xr_scene_find_or_insert(&scene->host->heap, &scene->element_names, 0,
                                                   xr_scene_name(element), sizeof *all, error);
    if (all &&
        (all->count++ == 0 || (all->first && element->home->serial < all->first->home->serial)))
        all->first = element;
    return all != NULL;
}

void xr_scene_forget_element(xr_scene *scene, const xr_scene_entity *element)
{
    namesakes *const all = xr_scene_look_up(&scene->element_names, 0, xr_scene_name(element));
    if (all && all->first == element)
        all->first = NULL;
    if (all && --all->count == 0)
        xr_scene_discard(&scene->element_names, &all->entry);
}

xr_scene_entity *xr_scene_find_element(xr_scene *scene, xr_text name)
{
    namesakes *const all = xr_scene_look_up(&scene->element_names, 0, name);
    for (const xr_scene_entity *object = xr_scene_first(&scene->root, XR_SCENE_OBJECT);
         all && !all->first && object; object = object->next) {
        all->first = xr_scene_find(object, XR_SCENE_ELEMENT, name);
        scene->host->heap.work += XR_SCENE_LOOK_UP_WORK + name.size;
    }
    return all ? all->first : NULL;
}

xr_scene_entity *xr_scene_next_container(const xr_scene_entity *container,
                                         const xr_scene_entity *top)
{
    if (xr_scene_first(container, XR_SCENE_ELEMENT))
        return xr_scene_first(container, XR_SCENE_ELEMENT);
    while (container != top && !container->next)
        container = container->owner;
    return container == top ? NULL : container->next;
}
