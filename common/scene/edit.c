#include "scene/edit.h"

#include "scene/value.h"

const xr_scene_limit xr_scene_limits[XR_SCENE_LIMITS] = {
    {"MinRasInMir", 1, XR_SCENE_ROOT, false},
    {"MaxRasInMir", 32768, XR_SCENE_ROOT, false},
    {"GMaxRasInMir", 524288, XR_SCENE_ROOT, false},
    {"MaxKolObjInObj", 128, XR_SCENE_ROOT, false},
    {"MaxKolVerInEle", 512, XR_SCENE_VERTEX, true},
    {"MaxKolLinInObj", 512, XR_SCENE_LINE, true},
    {"MaxKolPloInObj", 512, XR_SCENE_PLANE, true},
    {"MaxKolEleInEle", 16, XR_SCENE_ELEMENT, true},
    {"MaxKolVerInMir", 65536, XR_SCENE_VERTEX, false},
    {"MaxKolLinInMir", 65536, XR_SCENE_LINE, false},
    {"MaxKolPloInMir", 65536, XR_SCENE_PLANE, false},
    {"MaxKolEleInMir", 65536, XR_SCENE_ELEMENT, false},
    {"MaxKolObjInMir", 65536, XR_SCENE_OBJECT, false},
    {"MaxKolAniInMir", 4096, XR_SCENE_ANIMATION, false},
    {"MaxKolScrInMir", 4096, XR_SCENE_SCRIPT, false},
};

/* Fails if `more` entities of this kind would pass a limit of the scene, or of `owner` unless that
 * is NULL. */
static bool has_room(const xr_scene *scene, const xr_scene_entity *owner, xr_scene_kind kind,
                     size_t more, xr_error *error)
{
    const double *const limits = scene->host->limits;
    for (size_t i = 0; limits && more > 0 && i < XR_SCENE_LIMITS; i++) {
        const xr_scene_limit *const limit = &xr_scene_limits[i];
        if (limit->kind != kind || (limit->in_owner && !owner))
            continue;
        const size_t count =
            limit->in_owner ? xr_scene_children(owner, kind).count : scene->counts[kind];
        if ((double)(count + more) > limits[i])
            return xr_fail(error, "one %s too many: the limit %s is %.15g; --limit changes it",
                           xr_scene_kind_name(kind), limit->name, limits[i]);
    }
    return true;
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
    xr_scene_clear_names(&scene->root);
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

static void link_to_owner(xr_scene_entity *owner, xr_scene_entity *entity)
{
    xr_scene_list *const list = &owner->lists[xr_scene_list_of(entity->kind)];
    entity->owner = owner;
    entity->previous = list->last;
    entity->next = NULL;
    *(list->last ? &list->last->next : &list->first) = entity;
    list->last = entity;
    list->count++;
}

static void unlink_from_owner(xr_scene_entity *entity)
{
    xr_scene_list *const list = &entity->owner->lists[xr_scene_list_of(entity->kind)];
    *(entity->previous ? &entity->previous->next : &list->first) = entity->next;
    *(entity->next ? &entity->next->previous : &list->last) = entity->previous;
    list->count--;
}

xr_scene_entity *xr_scene_add(xr_scene *scene, xr_scene_entity *parent, xr_scene_kind kind,
                              xr_text name, xr_error *error)
{
    xr_heap *const heap = &scene->host->heap;
    xr_scene_entity *const home = xr_scene_home_under(parent);
    xr_scene_entity *const owner = kind == XR_SCENE_LINE || kind == XR_SCENE_PLANE ? home : parent;
    if (!xr_scene_check_name(kind, name, error) || !has_room(scene, owner, kind, 1, error))
        return NULL;
    xr_scene_entity *const entity = xr_heap_alloc(heap, sizeof *entity, error);
    if (!entity)
        return NULL;
    entity->entry.space = entity->kind = kind;
    entity->colour = UINT32_MAX;
    entity->colour_mode = XR_SCENE_VERTEX_COLOURS;
    entity->depth = owner->depth + 1;
    entity->references = 1;
    entity->serial = scene->host->serial++;
    entity->home = home;
    if (!xr_scene_append(heap, &entity->entry.name, name, error) ||
        !xr_scene_insert(heap, &home->names, &entity->entry, error)) {
        xr_scene_release(entity);
        return NULL;
    }
    link_to_owner(owner, entity);
    scene->counts[kind]++;
    for (size_t i = 0; i < xr_scene_corner_count(entity); i++) {
        xr_scene_attach_corner(entity, i, parent);
        entity->corner_colours[i] = UINT32_MAX;
    }
    return kind != XR_SCENE_ELEMENT || xr_scene_note_element(scene, entity, error) ? entity : NULL;
}

xr_scene_entity *xr_scene_add_numbered(xr_scene *scene, xr_scene_entity *parent, xr_scene_kind kind,
                                       xr_text stem, xr_error *error)
{
    xr_scene_text name = {0};
    xr_scene_entity *entity = NULL;
    if (xr_scene_unused_name(&scene->host->heap, xr_scene_home_under(parent), kind, stem, &name,
                             error))
        entity = xr_scene_add(scene, parent, kind, xr_scene_view(name), error);
    xr_scene_drop_text(&name);
    return entity;
}

bool xr_scene_rename(xr_scene *scene, xr_scene_entity *entity, xr_text name, xr_error *error)
{
    const xr_scene_entity *const namesake = xr_scene_find(entity->home, entity->kind, name);
    xr_scene_text copy = {0};
    if (namesake && namesake != entity)
        return xr_fail(error, "another %s is called `%.*s`; choose a free name",
                       xr_scene_kind_name(entity->kind), XR_SHOW(name));
    if (!xr_scene_check_name(entity->kind, name, error) ||
        !xr_scene_append(&scene->host->heap, &copy, name, error))
        return false;
    if (entity->kind == XR_SCENE_ELEMENT)
        xr_scene_forget_element(scene, entity);
    xr_scene_remove_name(entity);
    xr_scene_drop_text(&entity->entry.name);
    entity->entry.name = copy;
    return xr_scene_insert(&scene->host->heap, &entity->home->names, &entity->entry, error) &&
           (entity->kind != XR_SCENE_ELEMENT || xr_scene_note_element(scene, entity, error));
}

static void detach(xr_scene_attachment *attachment)
{
    if (attachment->link)
        *attachment->link = attachment->next;
    if (attachment->next)
        attachment->next->link = attachment->link;
}

void xr_scene_attach_corner(xr_scene_entity *shape, size_t corner, xr_scene_entity *point)
{
    xr_scene_attachment *const attachment = &shape->corners[corner];
    detach(attachment);
    *attachment = (xr_scene_attachment){point, shape, point->attachments, &point->attachments};
    if (attachment->next)
        attachment->next->link = &attachment->next;
    point->attachments = attachment;
}

void xr_scene_set_text(xr_scene_entity *stored, xr_scene_text text)
{
    text = xr_scene_share(text);
    xr_scene_drop_text(&stored->text);
    xr_scene_drop_text(&stored->file);
    stored->text = text;
    stored->from_file = false;
}

static void delete_childless(xr_scene *scene, xr_scene_entity *entity)
{
    while (entity->attachments)
        delete_childless(scene, entity->attachments->shape);
    for (size_t i = 0; i < xr_scene_corner_count(entity); i++)
        detach(&entity->corners[i]);
    if (entity->kind == XR_SCENE_ELEMENT)
        xr_scene_forget_element(scene, entity);
    if (entity->kind == XR_SCENE_OBJECT)
        xr_scene_clear_names(entity);
    if (entity->kind > XR_SCENE_OBJECT)
        xr_scene_set_text(entity, (xr_scene_text){0});
    xr_scene_clear_properties(entity);
    xr_scene_remove_name(entity);
    unlink_from_owner(entity);
    scene->counts[entity->kind]--;
    entity->deleted = true;
    xr_scene_release(entity);
}

static xr_scene_entity *any_child(const xr_scene_entity *entity)
{
    for (size_t i = 0; xr_scene_is_container(entity) && i < XR_COUNT(entity->lists); i++)
        if (entity->lists[i].first)
            return entity->lists[i].first;
    return NULL;
}

/* This does not recurse, since elements can nest to any depth. */
void xr_scene_delete(xr_scene *scene, xr_scene_entity *entity)
{
    const xr_scene_entity *const outside = entity->owner;
    while (entity != outside) {
        xr_scene_entity *const child = any_child(entity), *const owner = entity->owner;
        if (!child)
            delete_childless(scene, entity);
        entity = child ? child : owner;
    }
}

static void count_tree(const xr_scene_entity *top, size_t counts[XR_SCENE_KINDS])
{
    counts[top->kind]++;
    for (const xr_scene_entity *at = top; at && top->kind == XR_SCENE_OBJECT;
         at = xr_scene_next_container(at, top))
        for (xr_scene_kind kind = XR_SCENE_VERTEX; kind <= XR_SCENE_ELEMENT; kind++)
            counts[kind] += xr_scene_children(at, kind).count;
}

static bool move_one(xr_scene *scene, xr_scene *from, xr_scene_entity *entity, xr_error *error)
{
    xr_heap *const heap = &scene->host->heap;
    xr_scene_text name = {0};
    if (!xr_scene_find(&scene->root, entity->kind, xr_scene_name(entity)))
        name = xr_scene_share(entity->entry.name);
    else if (!xr_scene_unused_name(heap, &scene->root, entity->kind, xr_scene_name(entity), &name,
                                   error))
        return false;
    xr_scene_remove_name(entity);
    xr_scene_drop_text(&entity->entry.name);
    entity->entry.name = name;
    if (!xr_scene_insert(heap, &scene->root.names, &entity->entry, error)) {
        xr_scene_insert(heap, &from->root.names, &entity->entry, error);
        return false;
    }
    unlink_from_owner(entity);
    link_to_owner(&scene->root, entity);
    entity->home = &scene->root;
    entity->serial = scene->host->serial++;
    count_tree(entity, scene->counts);
    for (xr_scene_entity *at = entity;
         entity->kind == XR_SCENE_OBJECT && (at = xr_scene_next_container(at, entity));) {
        xr_scene_forget_element(from, at);
        if (!xr_scene_note_element(scene, at, error))
            return false;
    }
    return true;
}

bool xr_scene_move_all(xr_scene *scene, xr_scene *from, xr_scene_kind kind, xr_error *error)
{
    size_t counts[XR_SCENE_KINDS] = {0};
    for (const xr_scene_entity *entity = xr_scene_first(&from->root, kind); entity;
         entity = entity->next)
        count_tree(entity, counts);
    for (xr_scene_kind each = XR_SCENE_VERTEX; each < XR_SCENE_KINDS; each++) {
        if (!has_room(scene, NULL, each, counts[each], error))
            return false;
        from->counts[each] -= counts[each];
    }
    while (xr_scene_first(&from->root, kind))
        if (!move_one(scene, from, xr_scene_first(&from->root, kind), error))
            return false;
    return true;
}
