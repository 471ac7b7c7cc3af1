#include "scene/limits.h"
#include "scene/value.h"

const char *xr_scene_kind_name(xr_scene_kind kind)
{
    static const char *const names[] = {"scene",   "vertex", "plane",     "line",
                                        "element", "object", "animation", "script"};
    return names[kind];
}

xr_scene *xr_scene_new(xr_scene_host *host, xr_error *error)
{
    xr_scene *const scene = xr_heap_alloc(&host->heap, sizeof *scene, error);
    if (scene)
        scene->host = host;
    return scene;
}

void xr_scene_free(xr_scene *scene)
{
    if (!scene)
        return;
    for (xr_scene_kind kind = XR_SCENE_OBJECT; kind < XR_SCENE_KINDS; kind++)
        while (xr_scene_first(&scene->root, kind))
            xr_scene_delete(scene, xr_scene_first(&scene->root, kind));
    xr_scene_clear_index(&scene->root.names, NULL);
    xr_scene_clear_numberings(&scene->root);
    xr_scene_clear_index(&scene->element_names, NULL);
    xr_scene_drop_text(&scene->remark);
    xr_heap_free(scene);
}

bool xr_scene_check_name(xr_scene_kind kind, xr_text name, xr_error *error)
{
    if (name.size == 0)
        return xr_fail(error, "the name is empty; write one between the parentheses");
    for (size_t i = 0; i < name.size; i++)
        if ((uint8_t)name.data[i] < ' ' || name.data[i] == 0x7f || name.data[i] == ')')
            return xr_fail(error, "a name cannot hold %s; leave it out",
                           name.data[i] == ')' ? "`)`" : "a line end or other control character");
    return kind != XR_SCENE_OBJECT || !xr_is(name, "self") ||
           xr_fail(error, "an object cannot be called `self`, which means the current object; "
                          "choose another name");
}

static void join(xr_scene_item *owner, xr_scene_item *item)
{
    xr_scene_list *const list = &owner->lists[xr_scene_list_of(item->kind)];
    item->owner = owner;
    item->previous = list->last;
    item->next = NULL;
    *(list->last ? &list->last->next : &list->first) = item;
    list->last = item;
    list->count++;
}

static void unname(xr_scene_item *item)
{
    xr_scene_remove(&item->home->names, &item->entry);
    xr_scene_release_number(item);
}

static void leave(xr_scene_item *item)
{
    xr_scene_list *const list = &item->owner->lists[xr_scene_list_of(item->kind)];
    *(item->previous ? &item->previous->next : &list->first) = item->next;
    *(item->next ? &item->next->previous : &list->last) = item->previous;
    list->count--;
}

static xr_scene_item *home_under(xr_scene_item *parent)
{
    return parent->kind == XR_SCENE_ELEMENT ? parent->home : parent;
}

xr_scene_item *xr_scene_add(xr_scene *scene, xr_scene_item *parent, xr_scene_kind kind,
                            xr_text name, xr_error *error)
{
    xr_heap *const heap = &scene->host->heap;
    xr_scene_item *const home = home_under(parent);
    xr_scene_item *const owner = kind == XR_SCENE_LINE || kind == XR_SCENE_PLANE ? home : parent;
    if (!xr_scene_check_name(kind, name, error) || !xr_scene_has_room(scene, owner, kind, 1, error))
        return NULL;
    xr_scene_item *const item = xr_heap_alloc(heap, sizeof *item, error);
    if (!item)
        return NULL;
    item->entry.space = item->kind = kind;
    item->colour = UINT32_MAX;
    item->mode = XR_SCENE_VERTEX_COLOURS;
    item->depth = owner->depth + 1;
    item->holders = 1;
    item->serial = scene->host->serial++;
    item->home = home;
    if (!xr_scene_append(heap, &item->entry.name, name, error) ||
        !xr_scene_insert(heap, &home->names, &item->entry, error)) {
        xr_scene_release(item);
        return NULL;
    }
    join(owner, item);
    scene->counts[kind]++;
    for (size_t i = 0; i < xr_scene_corner_count(item); i++) {
        xr_scene_tie_corner(item, i, parent);
        item->corner_colours[i] = UINT32_MAX;
    }
    return kind != XR_SCENE_ELEMENT || xr_scene_note_element(scene, item, error) ? item : NULL;
}

xr_scene_item *xr_scene_add_numbered(xr_scene *scene, xr_scene_item *parent, xr_scene_kind kind,
                                     xr_text stem, xr_error *error)
{
    xr_scene_text name = {0};
    xr_scene_item *item = NULL;
    if (xr_scene_free_name(&scene->host->heap, home_under(parent), kind, stem, &name, error))
        item = xr_scene_add(scene, parent, kind, xr_scene_view(name), error);
    xr_scene_drop_text(&name);
    return item;
}

bool xr_scene_rename(xr_scene *scene, xr_scene_item *item, xr_text name, xr_error *error)
{
    const xr_scene_item *const namesake = xr_scene_find(item->home, item->kind, name);
    xr_scene_text copy = {0};
    if (namesake && namesake != item)
        return xr_fail(error, "another %s is called `%.*s`; choose a free name",
                       xr_scene_kind_name(item->kind), XR_SHOW(name));
    if (!xr_scene_check_name(item->kind, name, error) ||
        !xr_scene_append(&scene->host->heap, &copy, name, error))
        return false;
    if (item->kind == XR_SCENE_ELEMENT)
        xr_scene_forget_element(scene, item);
    unname(item);
    xr_scene_drop_text(&item->entry.name);
    item->entry.name = copy;
    return xr_scene_insert(&scene->host->heap, &item->home->names, &item->entry, error) &&
           (item->kind != XR_SCENE_ELEMENT || xr_scene_note_element(scene, item, error));
}

static void untie(xr_scene_tie *tie)
{
    if (tie->link)
        *tie->link = tie->next;
    if (tie->next)
        tie->next->link = tie->link;
}

void xr_scene_tie_corner(xr_scene_item *shape, size_t corner, xr_scene_item *point)
{
    xr_scene_tie *const tie = &shape->corners[corner];
    untie(tie);
    *tie = (xr_scene_tie){point, shape, point->ties, &point->ties};
    if (tie->next)
        tie->next->link = &tie->next;
    point->ties = tie;
}

void xr_scene_set_text(xr_scene_item *stored, xr_scene_text text)
{
    text = xr_scene_share(text);
    xr_scene_drop_text(&stored->text);
    xr_scene_drop_text(&stored->file);
    stored->text = text;
    stored->from_file = false;
}

void xr_scene_release(xr_scene_item *item)
{
    if (--item->holders > 0)
        return;
    xr_scene_drop_text(&item->entry.name);
    xr_heap_free(item);
}

static void delete_childless(xr_scene *scene, xr_scene_item *item)
{
    while (item->ties)
        delete_childless(scene, item->ties->shape);
    for (size_t i = 0; i < xr_scene_corner_count(item); i++)
        untie(&item->corners[i]);
    if (item->kind == XR_SCENE_ELEMENT)
        xr_scene_forget_element(scene, item);
    if (item->kind == XR_SCENE_OBJECT) {
        xr_scene_clear_index(&item->names, NULL);
        xr_scene_clear_numberings(item);
    }
    if (item->kind > XR_SCENE_OBJECT)
        xr_scene_set_text(item, (xr_scene_text){0});
    xr_scene_clear_properties(item);
    unname(item);
    leave(item);
    scene->counts[item->kind]--;
    item->deleted = true;
    xr_scene_release(item);
}

static xr_scene_item *any_child(const xr_scene_item *item)
{
    for (size_t i = 0; xr_scene_is_container(item) && i < XR_COUNT(item->lists); i++)
        if (item->lists[i].first)
            return item->lists[i].first;
    return NULL;
}

/* Without recursion, since elements nest to any depth. */
void xr_scene_delete(xr_scene *scene, xr_scene_item *item)
{
    const xr_scene_item *const outside = item->owner;
    while (item != outside) {
        xr_scene_item *const child = any_child(item), *const owner = item->owner;
        if (!child)
            delete_childless(scene, item);
        item = child ? child : owner;
    }
}

static void count_tree(const xr_scene_item *top, size_t counts[XR_SCENE_KINDS])
{
    counts[top->kind]++;
    for (const xr_scene_item *at = top; at && top->kind == XR_SCENE_OBJECT;
         at = xr_scene_next_container(at, top))
        for (xr_scene_kind kind = XR_SCENE_VERTEX; kind <= XR_SCENE_ELEMENT; kind++)
            counts[kind] += xr_scene_children(at, kind).count;
}

static bool adopt_one(xr_scene *scene, xr_scene *from, xr_scene_item *item, xr_error *error)
{
    xr_heap *const heap = &scene->host->heap;
    xr_scene_entry old = item->entry;
    xr_scene_text name = {0};
    if (!xr_scene_find(&scene->root, item->kind, xr_scene_name(item)))
        name = xr_scene_share(old.name);
    else if (!xr_scene_free_name(heap, &scene->root, item->kind, xr_scene_name(item), &name, error))
        return false;
    unname(item);
    item->entry.name = name;
    if (!xr_scene_insert(heap, &scene->root.names, &item->entry, error)) {
        xr_scene_drop_text(&old.name);
        xr_scene_insert(heap, &from->root.names, &item->entry, error);
        return false;
    }
    xr_scene_drop_text(&old.name);
    leave(item);
    join(&scene->root, item);
    item->home = &scene->root;
    item->serial = scene->host->serial++;
    count_tree(item, scene->counts);
    for (xr_scene_item *at = item;
         item->kind == XR_SCENE_OBJECT && (at = xr_scene_next_container(at, item));) {
        xr_scene_forget_element(from, at);
        if (!xr_scene_note_element(scene, at, error))
            return false;
    }
    return true;
}

bool xr_scene_adopt(xr_scene *scene, xr_scene *from, xr_scene_kind kind, xr_error *error)
{
    size_t counts[XR_SCENE_KINDS] = {0};
    for (const xr_scene_item *item = xr_scene_first(&from->root, kind); item; item = item->next)
        count_tree(item, counts);
    for (xr_scene_kind each = XR_SCENE_VERTEX; each < XR_SCENE_KINDS; each++) {
        if (!xr_scene_has_room(scene, NULL, each, counts[each], error))
            return false;
        from->counts[each] -= counts[each];
    }
    while (xr_scene_first(&from->root, kind))
        if (!adopt_one(scene, from, xr_scene_first(&from->root, kind), error))
            return false;
    return true;
}
