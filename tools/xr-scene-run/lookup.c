/* This finds the entity that a name in a script means. */
#include "machine.h"

/* An element of the object _USER, which is the player, wins over those of other objects. */
static entity *element_named(machine *vm, xr_text name)
{
    entity *const element = xr_scene_find_element(vm->scene, name);
    const entity *const user =
        element ? xr_scene_find(&vm->scene->root, XR_SCENE_OBJECT, xr_text_of("_USER")) : NULL;
    entity *const users = user ? xr_scene_find(user, XR_SCENE_ELEMENT, name) : NULL;
    return users ? users : element;
}

static entity *of_kind(machine *vm, xr_text name, xr_scene_kind kind)
{
    if (kind == XR_SCENE_ELEMENT)
        return element_named(vm, name);
    return kind >= XR_SCENE_OBJECT ? xr_scene_find(&vm->scene->root, kind, name) : NULL;
}

entity *entity_named(machine *vm, xr_text name, xr_scene_kind preferred)
{
    entity *found = of_kind(vm, name, preferred);
    for (xr_scene_kind kind = XR_SCENE_OBJECT; !found && kind < XR_SCENE_KINDS; kind++)
        found = of_kind(vm, name, kind);
    if (!found && xr_scene_same_name(name, xr_text_of("_USES")))
        found = of_kind(vm, xr_text_of("_USER"), XR_SCENE_OBJECT);
    vm->host.heap.work += 4 * name.size;
    return found ? found : element_named(vm, name);
}

static const entity *at_depth(machine *vm, const entity *part, uint32_t depth)
{
    for (; part->depth > depth; part = part->owner)
        vm->host.heap.work += LINK_WORK;
    return part;
}

bool is_under(machine *vm, const entity *part, const entity *ancestor)
{
    return part && part != ancestor &&
           (part->home == ancestor || at_depth(vm, part, ancestor->depth) == ancestor);
}

/* Says which of two containers of the same object comes first in a scene file. */
static bool is_written_before(machine *vm, const entity *a, const entity *b)
{
    const entity *above_a = at_depth(vm, a, b->depth), *above_b = at_depth(vm, b, a->depth);
    if (above_a == above_b)
        return a->depth < b->depth;
    while (above_a->owner != above_b->owner) {
        above_a = at_depth(vm, above_a, above_a->depth - 1);
        above_b = above_b->owner;
    }
    return above_a->serial < above_b->serial;
}

entity *descendant(machine *vm, entity *ancestor, xr_text name)
{
    entity *found[XR_SCENE_OBJECT] = {0};
    if (!xr_scene_is_container(ancestor))
        return NULL;
    for (xr_scene_kind kind = XR_SCENE_VERTEX; kind < XR_SCENE_OBJECT; kind++) {
        entity *const part = xr_scene_find(xr_scene_home_under(ancestor), kind, name);
        found[kind] = is_under(vm, part, ancestor) ? part : NULL;
    }
    entity *const vertex = found[XR_SCENE_VERTEX], *const element = found[XR_SCENE_ELEMENT];
    if (found[XR_SCENE_PLANE] || found[XR_SCENE_LINE])
        return found[XR_SCENE_PLANE] ? found[XR_SCENE_PLANE] : found[XR_SCENE_LINE];
    return vertex && (!element || is_written_before(vm, vertex->owner, element)) ? vertex : element;
}

/* Follows a dotted path. At its last name, an entity of `kind` wins over others. */
static entity *along_path(machine *vm, xr_text path, xr_scene_kind kind)
{
    entity *found = entity_named(vm, xr_next_piece(&path, '.'), XR_SCENE_OBJECT);
    while (found && path.data) {
        const xr_text name = xr_next_piece(&path, '.');
        entity *const preferred = !path.data && xr_scene_is_container(found)
                                      ? xr_scene_find(xr_scene_home_under(found), kind, name)
                                      : NULL;
        if (name.size > 0)
            found = is_under(vm, preferred, found) ? preferred : descendant(vm, found, name);
    }
    return found;
}

entity *entity_argument(machine *vm, const value *argument, xr_scene_kind kind)
{
    const bool is_parent = kind == XR_SCENE_ROOT;
    const char *const wanted = is_parent ? "object or element" : xr_scene_kind_name(kind);
    const xr_text name = as_text(vm, argument);
    entity *found = target_of(argument);
    if (argument->type != XR_SCENE_REFERENCE) {
        found = entity_named(vm, name, is_parent ? XR_SCENE_OBJECT : kind);
        if (is_parent && found && !xr_scene_is_container(found))
            found = entity_named(vm, name, XR_SCENE_ELEMENT);
        found = found ? found : along_path(vm, name, is_parent ? XR_SCENE_ELEMENT : kind);
    }
    if (found && (is_parent ? xr_scene_is_container(found) : found->kind == kind))
        return found;
    if (found)
        xr_fail(&vm->error, "expected the name of %s %s, but found the %s `%.*s`",
                strchr("aeo", *wanted) ? "an" : "a", wanted, xr_scene_kind_name(found->kind),
                XR_SHOW(name));
    else if (argument->type == XR_SCENE_REFERENCE)
        xr_fail(&vm->error, "`%.*s` has been deleted; test it against NIL before using it",
                XR_SHOW(name));
    else
        xr_fail(&vm->error, "there is no %s `%.*s`; check the spelling, or create it first", wanted,
                XR_SHOW(name));
    return NULL;
}
