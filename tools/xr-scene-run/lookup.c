/* Finding items by name. */
#include "machine.h"

static item *element_named(machine *vm, xr_text name)
{
    item *const element = xr_scene_find_element(vm->scene, name);
    const item *const user =
        element ? xr_scene_find(&vm->scene->root, XR_SCENE_OBJECT, xr_text_of("_USER")) : NULL;
    item *const users = user ? xr_scene_find(user, XR_SCENE_ELEMENT, name) : NULL;
    return users ? users : element;
}

static item *of_kind(machine *vm, xr_text name, xr_scene_kind kind)
{
    if (kind == XR_SCENE_ELEMENT)
        return element_named(vm, name);
    return kind >= XR_SCENE_OBJECT ? xr_scene_find(&vm->scene->root, kind, name) : NULL;
}

item *item_named(machine *vm, xr_text name, xr_scene_kind preferred)
{
    item *found = of_kind(vm, name, preferred);
    for (xr_scene_kind kind = XR_SCENE_OBJECT; !found && kind < XR_SCENE_KINDS; kind++)
        found = of_kind(vm, name, kind);
    if (!found && xr_scene_same_name(name, xr_text_of("_USES")))
        found = of_kind(vm, xr_text_of("_USER"), XR_SCENE_OBJECT);
    vm->host.heap.work += 4 * name.size;
    return found ? found : element_named(vm, name);
}

static const item *at_depth(machine *vm, const item *part, uint32_t depth)
{
    for (; part->depth > depth; part = part->owner)
        vm->host.heap.work += LINK_WORK;
    return part;
}

bool is_under(machine *vm, const item *part, const item *ancestor)
{
    return part && part != ancestor &&
           (part->home == ancestor || at_depth(vm, part, ancestor->depth) == ancestor);
}

/* Of two containers of one object. */
static bool is_written_before(machine *vm, const item *a, const item *b)
{
    const item *above_a = at_depth(vm, a, b->depth), *above_b = at_depth(vm, b, a->depth);
    if (above_a == above_b)
        return a->depth < b->depth;
    while (above_a->owner != above_b->owner) {
        above_a = at_depth(vm, above_a, above_a->depth - 1);
        above_b = above_b->owner;
    }
    return above_a->serial < above_b->serial;
}

item *descendant(machine *vm, item *ancestor, xr_text name)
{
    item *found[XR_SCENE_OBJECT] = {0};
    if (!xr_scene_is_container(ancestor))
        return NULL;
    for (xr_scene_kind kind = XR_SCENE_VERTEX; kind < XR_SCENE_OBJECT; kind++) {
        item *const part = xr_scene_find(xr_scene_object_of(ancestor), kind, name);
        found[kind] = is_under(vm, part, ancestor) ? part : NULL;
    }
    item *const vertex = found[XR_SCENE_VERTEX], *const element = found[XR_SCENE_ELEMENT];
    if (found[XR_SCENE_PLANE] || found[XR_SCENE_LINE])
        return found[XR_SCENE_PLANE] ? found[XR_SCENE_PLANE] : found[XR_SCENE_LINE];
    return vertex && (!element || is_written_before(vm, vertex->owner, element)) ? vertex : element;
}
