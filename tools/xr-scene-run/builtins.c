#include "evaluate.h"

/* What looking at one item adds to the heap's `work`. */
enum { ITEM_WORK = 256 };

struct builtin {
    const char *name;
    bool (*run)(machine *vm, const call *with, value *out); /* `out` starts as empty text */
    xr_scene_kind kind;
    const char *counts; /* of arguments, as a message gives them */
};

static item *along_path(machine *vm, xr_text path, xr_scene_kind kind)
{
    item *found = item_named(vm, xr_next_piece(&path, '.'), XR_SCENE_OBJECT);
    while (found && path.data) {
        const xr_text name = xr_next_piece(&path, '.');
        item *const preferred = !path.data && xr_scene_is_container(found)
                                    ? xr_scene_find(xr_scene_object_of(found), kind, name)
                                    : NULL;
        if (name.size > 0)
            found = is_under(vm, preferred, found) ? preferred : descendant(vm, found, name);
    }
    return found;
}

item *item_argument(machine *vm, const value *argument, xr_scene_kind kind)
{
    const bool is_parent = kind == XR_SCENE_ROOT;
    const char *const wanted = is_parent ? "object or element" : xr_scene_kind_name(kind);
    xr_scene_digits digits;
    const xr_text name = spell(vm, argument, &digits);
    item *found = target_of(argument);
    if (argument->type != XR_SCENE_REFERENCE) {
        found = item_named(vm, name, is_parent ? XR_SCENE_OBJECT : kind);
        if (is_parent && found && !xr_scene_is_container(found))
            found = item_named(vm, name, XR_SCENE_ELEMENT);
        found = found ? found : along_path(vm, name, is_parent ? XR_SCENE_ELEMENT : kind);
    }
    if (found && (is_parent ? xr_scene_is_container(found) : found->kind == kind))
        return found;
    if (found)
        xr_fail(&vm->error, "the %s `%.*s` is no %s, which is what is needed here",
                xr_scene_kind_name(found->kind), XR_SHOW(name), wanted);
    else if (argument->type == XR_SCENE_REFERENCE)
        xr_fail(&vm->error, "`%.*s` has been deleted; test it against NIL before using it",
                XR_SHOW(name));
    else
        xr_fail(&vm->error, "there is no %s `%.*s`; check the spelling, or create it first", wanted,
                XR_SHOW(name));
    return NULL;
}

/* Without a name, the item gets a letter and a number. */
static item *find_or_add(machine *vm, item *parent, xr_scene_kind kind, const value *name)
{
    xr_scene_digits digits;
    const char stem[] = {" VPLEOAS"[kind], ' '};
    if (!name)
        return xr_scene_add_numbered(vm->scene, parent, kind, (xr_text){stem, 2}, &vm->error);
    const xr_text text = xr_scene_trim(spell(vm, name, &digits));
    item *const found =
        xr_scene_find(parent->kind == XR_SCENE_ELEMENT ? parent->home : parent, kind, text);
    return found ? found : xr_scene_add(vm->scene, parent, kind, text, &vm->error);
}

static bool give(item *result, value *out)
{
    if (result)
        *out = reference_to(result);
    return result != NULL;
}

static bool create_part(machine *vm, const call *with, value *out)
{
    item *const parent = item_argument(vm, &with->arguments[with->count - 1], XR_SCENE_ROOT);
    return parent &&
           give(find_or_add(vm, parent, with->kind, with->count > 1 ? with->arguments : NULL), out);
}

static bool create_top(machine *vm, const call *with, value *out)
{
    const value *const name = with->count > 0 ? with->arguments : NULL;
    return give(find_or_add(vm, &vm->scene->root, with->kind, name), out);
}

static uint64_t count_points(const item *object)
{
    uint64_t count = 0;
    for (const item *at = object; at; at = xr_scene_next_container(at, object))
        count += 1 + xr_scene_children(at, XR_SCENE_VERTEX).count;
    return count;
}

static bool create_frame(machine *vm, const call *with, value *out)
{
    if (with->count < 3)
        return create_top(vm, with, out);
    const item *const object = item_argument(vm, &with->arguments[1], XR_SCENE_OBJECT);
    const item *const model = item_argument(vm, &with->arguments[2], XR_SCENE_OBJECT);
    if (!object || !model || !spend(vm, count_points(model) * ITEM_WORK))
        return false;
    xr_buffer frame = {0};
    xr_scene_text text = {0};
    xr_scene_write_frame(object, model, &frame);
    const bool done =
        (!frame.failed || xr_fail(&vm->error, "out of memory")) &&
        xr_scene_append(&vm->host.heap, &text, (xr_text){(const char *)frame.data, frame.size},
                        &vm->error) &&
        create_top(vm, with, out);
    if (done)
        xr_scene_set_text(out->item, text);
    xr_scene_drop_text(&text);
    xr_buffer_free(&frame);
    return done;
}

static bool create_script(machine *vm, const call *with, value *out)
{
    if (with->count < 2)
        return create_top(vm, with, out);
    xr_scene_digits digits;
    const item *const source =
        xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, spell(vm, &with->arguments[1], &digits));
    if (!create_top(vm, with, out))
        return false;
    if (!source)
        return write_text(vm, out->item, &with->arguments[1]);
    xr_scene_set_text(out->item, source->text);
    return true;
}

static item *part_under(machine *vm, const call *with)
{
    item *const parent = item_argument(vm, &with->arguments[1], XR_SCENE_ROOT);
    if (!parent)
        return NULL;
    xr_scene_digits digits;
    const xr_text name = xr_scene_trim(spell(vm, with->arguments, &digits));
    item *const part = xr_scene_find(xr_scene_object_of(parent), with->kind, name);
    if (part && (xr_scene_corner_count(part) > 0 || is_under(vm, part, parent)))
        return part;
    xr_fail(&vm->error, "there is no %s `%.*s` under `%.*s`; check the spelling of both",
            xr_scene_kind_name(with->kind), XR_SHOW(name), XR_SHOW(xr_scene_name(parent)));
    return NULL;
}

static bool delete_item(machine *vm, const call *with, value *out)
{
    item *const found =
        with->count == 2 ? part_under(vm, with) : item_argument(vm, with->arguments, with->kind);
    if (!found)
        return false;
    *out = text_value(found->entry.name);
    xr_scene_delete(vm->scene, found);
    return true;
}

static bool clear_scene(machine *vm, const call *with, value *out)
{
    (void)with;
    (void)out;
    xr_scene *const empty = xr_scene_new(&vm->host, &vm->error);
    if (!empty)
        return false;
    xr_scene_free(vm->scene);
    vm->scene = empty;
    return true;
}

static bool apply_frame(machine *vm, const call *with, value *out)
{
    (void)out;
    item *const object = item_argument(vm, with->arguments, XR_SCENE_OBJECT);
    if (!object || is_empty_text(&with->arguments[1]))
        return object != NULL;
    const item *const frame = item_argument(vm, &with->arguments[1], XR_SCENE_ANIMATION);
    return frame && (xr_scene_apply(vm->scene, object, frame, &vm->detail) ||
                     xr_fail(&vm->error, "the frame `%.*s` is applied only up to its error",
                             XR_SHOW(xr_scene_name(frame))));
}

static bool has_tag(machine *vm, const item *object, const value *tag)
{
    const value *const own = xr_scene_get_property(object, xr_text_of("OGTI"));
    value answer = own ? xr_scene_hold(own) : empty_text();
    const bool same = operate(vm, T_EQUAL, &answer, tag) && answer.number != 0;
    xr_scene_drop(&answer);
    return same;
}

static double distance_between(const item *a, const item *b)
{
    return hypot(hypot(a->position[0] - b->position[0], a->position[1] - b->position[1]),
                 a->position[2] - b->position[2]);
}

static bool find_nearest(machine *vm, const call *with, value *out)
{
    if (with->count < 2)
        return true;
    const item *const from = item_argument(vm, with->arguments, XR_SCENE_OBJECT);
    item *nearest = NULL;
    if (!from)
        return false;
    for (item *each = xr_scene_first(&vm->scene->root, XR_SCENE_OBJECT); each; each = each->next) {
        if (has_tag(vm, each, &with->arguments[1]) &&
            (!nearest || distance_between(from, each) < distance_between(from, nearest)))
            nearest = each;
        if (!spend(vm, ITEM_WORK))
            return false;
    }
    give(nearest, out);
    return true;
}

static const builtin builtins[] = {
    {"Cre_Obj", create_top, XR_SCENE_OBJECT, "0 or 1"},
    {"Cre_Ele", create_part, XR_SCENE_ELEMENT, "1 or 2"},
    {"Cre_Ver", create_part, XR_SCENE_VERTEX, "1 or 2"},
    {"Cre_Lin", create_part, XR_SCENE_LINE, "1 or 2"},
    {"Cre_Plo", create_part, XR_SCENE_PLANE, "1 or 2"},
    {"Cre_Ani", create_frame, XR_SCENE_ANIMATION, "0, 1 or 3"},
    {"Cre_Scr", create_script, XR_SCENE_SCRIPT, "0, 1 or 2"},
    {"Del_Obj", delete_item, XR_SCENE_OBJECT, "1"},
    {"Del_Ele", delete_item, XR_SCENE_ELEMENT, "1 or 2"},
    {"Del_Ver", delete_item, XR_SCENE_VERTEX, "1 or 2"},
    {"Del_Lin", delete_item, XR_SCENE_LINE, "1 or 2"},
    {"Del_Plo", delete_item, XR_SCENE_PLANE, "1 or 2"},
    {"Del_Ani", delete_item, XR_SCENE_ANIMATION, "1"},
    {"Del_Scr", delete_item, XR_SCENE_SCRIPT, "1"},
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

bool name_builtins(machine *vm)
{
    for (const builtin *each = builtins; each < builtins + XR_COUNT(builtins); each++) {
        symbol *const name = predefined(vm, each->name);
        if (!name)
            return false;
        name->builtin = each;
    }
    return true;
}

bool call_builtin(machine *vm, const node *word, value *out)
{
    const builtin *const which = word->path->symbol->builtin;
    call with = {.kind = which->kind};
    if (word->count > XR_COUNT(with.arguments) || !strchr(which->counts, '0' + (int)word->count))
        return xr_fail(&vm->error, "%s takes %s argument%s, not %u", which->name, which->counts,
                       strcmp(which->counts, "1") == 0 ? "" : "s", word->count);
    for (const node *each = word->first; each && evaluate(vm, each, &with.arguments[with.count]);
         each = each->next)
        with.count++;
    *out = empty_text();
    const bool done = with.count == word->count && which->run(vm, &with, out);
    while (with.count > 0)
        xr_scene_drop(&with.arguments[--with.count]);
    if (!done)
        xr_scene_drop(out);
    return done;
}
