/* These are the builtin functions of the script language, such as Cre_Obj. files.c has those that
 * save and load. */
#include "machine.h"

#include <math.h>

/* Looking at one entity adds this much to the heap's `work`. */
enum { ENTITY_WORK = 256 };

/* If `name` is NULL, the new entity is named with a letter and a number. */
static entity *find_or_add(machine *vm, entity *parent, xr_scene_kind kind, const value *name)
{
    xr_scene_digits digits;
    const char stem[] = {" VPLEOAS"[kind], ' '};
    if (!name)
        return xr_scene_add_numbered(vm->scene, parent, kind, (xr_text){stem, 2}, &vm->error);
    const xr_text text = xr_scene_trim(as_text(vm, name, &digits));
    entity *const found = xr_scene_find(xr_scene_home_under(parent), kind, text);
    return found ? found : xr_scene_add(vm->scene, parent, kind, text, &vm->error);
}

static bool return_entity(entity *result, call *with)
{
    if (result)
        with->result = reference_to(result);
    return result != NULL;
}

static bool create_part(machine *vm, call *with)
{
    entity *const parent = entity_argument(vm, &with->arguments[with->count - 1], XR_SCENE_ROOT);
    return parent &&
           return_entity(
               find_or_add(vm, parent, with->kind, with->count > 1 ? with->arguments : NULL), with);
}

static bool create_in_root(machine *vm, call *with)
{
    const value *const name = with->count > 0 ? with->arguments : NULL;
    return return_entity(find_or_add(vm, &vm->scene->root, with->kind, name), with);
}

static uint64_t count_points(const entity *object)
{
    uint64_t count = 0;
    for (const entity *at = object; at; at = xr_scene_next_container(at, object))
        count += 1 + xr_scene_children(at, XR_SCENE_VERTEX).count;
    return count;
}

static bool create_frame(machine *vm, call *with)
{
    if (with->count < 3)
        return create_in_root(vm, with);
    const entity *const object = entity_argument(vm, &with->arguments[1], XR_SCENE_OBJECT);
    const entity *const model = entity_argument(vm, &with->arguments[2], XR_SCENE_OBJECT);
    if (!object || !model || !spend(vm, count_points(model) * ENTITY_WORK))
        return false;
    xr_buffer frame = {0};
    xr_scene_write_frame(object, model, &frame);
    const bool done =
        create_in_root(vm, with) &&
        write_text(vm, with->result.entity, (xr_text){(const char *)frame.data, frame.size});
    xr_buffer_free(&frame);
    return done;
}

static bool create_script(machine *vm, call *with)
{
    if (with->count < 2)
        return create_in_root(vm, with);
    xr_scene_digits digits;
    const entity *const source =
        xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, as_text(vm, &with->arguments[1], &digits));
    if (!create_in_root(vm, with))
        return false;
    if (!source)
        return write_text(vm, with->result.entity, as_text(vm, &with->arguments[1], &digits));
    xr_scene_set_text(with->result.entity, source->text);
    return true;
}

static entity *part_under(machine *vm, const call *with)
{
    entity *const parent = entity_argument(vm, &with->arguments[1], XR_SCENE_ROOT);
    if (!parent)
        return NULL;
    xr_scene_digits digits;
    const xr_text name = xr_scene_trim(as_text(vm, with->arguments, &digits));
    entity *const part = xr_scene_find(xr_scene_home_under(parent), with->kind, name);
    if (part && (xr_scene_corner_count(part) > 0 || is_under(vm, part, parent)))
        return part;
    xr_fail(&vm->error, "there is no %s `%.*s` under `%.*s`; check the spelling of both",
            xr_scene_kind_name(with->kind), XR_SHOW(name), XR_SHOW(xr_scene_name(parent)));
    return NULL;
}

static bool delete_entity(machine *vm, call *with)
{
    entity *const found =
        with->count == 2 ? part_under(vm, with) : entity_argument(vm, with->arguments, with->kind);
    if (!found)
        return false;
    with->result = text_value(found->entry.name);
    xr_scene_delete(vm->scene, found);
    return true;
}

static bool clear_scene(machine *vm, call *with)
{
    (void)with;
    xr_scene *const empty = xr_scene_new(&vm->host, &vm->error);
    if (!empty)
        return false;
    xr_scene_free(vm->scene);
    vm->scene = empty;
    return true;
}

static bool apply_frame(machine *vm, call *with)
{
    entity *const object = entity_argument(vm, with->arguments, XR_SCENE_OBJECT);
    if (!object || is_empty_text(&with->arguments[1]))
        return object != NULL;
    const entity *const frame = entity_argument(vm, &with->arguments[1], XR_SCENE_ANIMATION);
    return frame && (xr_scene_apply_frame(vm->scene, object, frame, &vm->detail) ||
                     xr_fail(&vm->error, "the frame `%.*s` is applied only up to its error",
                             XR_SHOW(xr_scene_name(frame))));
}

static bool has_tag(machine *vm, const entity *object, const value *tag)
{
    const value *const own = xr_scene_get_property(object, xr_text_of("OGTI"));
    value answer = own ? xr_scene_copy_value(own) : empty_text();
    const bool same = operate(vm, T_EQUAL, &answer, tag) && answer.number != 0;
    xr_scene_drop_value(&answer);
    return same;
}

static double distance_between(const entity *a, const entity *b)
{
    return hypot(hypot(a->position[0] - b->position[0], a->position[1] - b->position[1]),
                 a->position[2] - b->position[2]);
}

static bool find_nearest(machine *vm, call *with)
{
    if (with->count < 2)
        return true;
    const entity *const from = entity_argument(vm, with->arguments, XR_SCENE_OBJECT);
    entity *nearest = NULL;
    if (!from)
        return false;
    for (entity *each = xr_scene_first(&vm->scene->root, XR_SCENE_OBJECT); each;
         each = each->next) {
        if (has_tag(vm, each, &with->arguments[1]) &&
            (!nearest || distance_between(from, each) < distance_between(from, nearest)))
            nearest = each;
        if (!spend(vm, ENTITY_WORK))
            return false;
    }
    return_entity(nearest, with);
    return true;
}

static const builtin builtins[] = {
    {"Cre_Obj", create_in_root, XR_SCENE_OBJECT, "0 or 1"},
    {"Cre_Ele", create_part, XR_SCENE_ELEMENT, "1 or 2"},
    {"Cre_Ver", create_part, XR_SCENE_VERTEX, "1 or 2"},
    {"Cre_Lin", create_part, XR_SCENE_LINE, "1 or 2"},
    {"Cre_Plo", create_part, XR_SCENE_PLANE, "1 or 2"},
    {"Cre_Ani", create_frame, XR_SCENE_ANIMATION, "0, 1 or 3"},
    {"Cre_Scr", create_script, XR_SCENE_SCRIPT, "0, 1 or 2"},
    {"Del_Obj", delete_entity, XR_SCENE_OBJECT, "1"},
    {"Del_Ele", delete_entity, XR_SCENE_ELEMENT, "1 or 2"},
    {"Del_Ver", delete_entity, XR_SCENE_VERTEX, "1 or 2"},
    {"Del_Lin", delete_entity, XR_SCENE_LINE, "1 or 2"},
    {"Del_Plo", delete_entity, XR_SCENE_PLANE, "1 or 2"},
    {"Del_Ani", delete_entity, XR_SCENE_ANIMATION, "1"},
    {"Del_Scr", delete_entity, XR_SCENE_SCRIPT, "1"},
    {"Sav_Sce", save, XR_SCENE_ROOT, "1"},
    {"Sav_Obj", save, XR_SCENE_OBJECT, "1 or 2"},
    {"Sav_Ani", save, XR_SCENE_ANIMATION, "1 or 2"},
    {"Sav_Scr", save, XR_SCENE_SCRIPT, "1 or 2"},
    {"Loa_Sce", load, XR_SCENE_ROOT, "1"},
    {"Loa_Obj", load, XR_SCENE_OBJECT, "1"},
    {"Loa_Ani", load, XR_SCENE_ANIMATION, "1"},
    {"Loa_Scr", load, XR_SCENE_SCRIPT, "1"},
    {"Cle_Sce", clear_scene, XR_SCENE_ROOT, "0"},
    {"Set_Ani", apply_frame, XR_SCENE_ROOT, "2"},
    {"Fin_Tip", find_nearest, XR_SCENE_ROOT, "0, 1 or 2"},
};

bool register_builtins(machine *vm)
{
    for (const builtin *each = builtins; each < builtins + XR_COUNT(builtins); each++) {
        symbol *const name = predefined(vm, each->name);
        if (!name)
            return false;
        name->builtin = each;
    }
    return true;
}
