/* These are the builtin functions of the script language, such as Cre_Obj. Those that save and load
 * files can reach only the directory that -C names. */
#include "machine.h"

#include "base/path.h"
#include "cli/guard.h"

#include <math.h>

/* Looking at one entity, and opening a file, add this much to the heap's `work`. */
enum { ENTITY_WORK = 256, FILE_WORK = 32 * WORK_PER_STEP };

/* Finds or adds an entity. If `name` is NULL, a new one is named with a letter and a number. */
static bool create(machine *vm, call *with, entity *parent, const value *name)
{
    const char stem[] = {" VPLEOAS"[with->kind], ' '};
    entity *result = NULL;
    if (name) {
        const xr_text text = xr_scene_trim(as_text(vm, name));
        if (!(result = xr_scene_find(xr_scene_home_under(parent), with->kind, text)))
            result = xr_scene_add(vm->scene, parent, with->kind, text, &vm->error);
    } else {
        result =
            xr_scene_add_numbered(vm->scene, parent, with->kind, (xr_text){stem, 2}, &vm->error);
    }
    if (result)
        with->result = reference_to(result);
    return result != NULL;
}

static bool create_part(machine *vm, call *with)
{
    entity *const parent = entity_argument(vm, &with->arguments[with->count - 1], XR_SCENE_ROOT);
    return parent && create(vm, with, parent, with->count > 1 ? with->arguments : NULL);
}

static bool create_in_root(machine *vm, call *with)
{
    return create(vm, with, &vm->scene->root, with->count > 0 ? with->arguments : NULL);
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
    const entity *const source =
        xr_scene_find(&vm->scene->root, XR_SCENE_SCRIPT, as_text(vm, &with->arguments[1]));
    if (!create_in_root(vm, with))
        return false;
    if (!source)
        return write_text(vm, with->result.entity, as_text(vm, &with->arguments[1]));
    xr_scene_set_text(with->result.entity, source->text);
    return true;
}

static entity *part_under(machine *vm, const call *with)
{
    entity *const parent = entity_argument(vm, &with->arguments[1], XR_SCENE_ROOT);
    if (!parent)
        return NULL;
    const xr_text name = xr_scene_trim(as_text(vm, with->arguments));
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
    if (nearest)
        with->result = reference_to(nearest);
    return true;
}

static bool is_safe_to_replace(const machine *vm, const char *path, const entity *only,
                               xr_error *cause)
{
    const size_t *const counts = vm->scene->counts;
    const size_t total =
        counts[XR_SCENE_OBJECT] + counts[XR_SCENE_ANIMATION] + counts[XR_SCENE_SCRIPT];
    if (xr_is_read_by_option(vm->tool, path))
        return xr_fail(cause, "it is a script that this command runs; choose another name");
    if (only && total > 1 && vm->scene_file && xr_is_same_file(path, vm->scene_file))
        return xr_fail(cause, "it is the scene that this command reads, and all but one item would "
                              "be lost; use Sav_Sce, or choose another name");
    return xr_check_not_another_asset(vm->tool, path, XR_SCENE_EXTENSIONS, &(xr_error){0}) ||
           xr_fail(cause,
                   "it is an asset of another kind; delete it first, or choose another name");
}

/* The file name may come from a downloaded script. So even with --force, it may not replace an
 * asset of another kind, or a file that this run reads, except to save the whole scene over
 * itself. */
static bool may_replace(const machine *vm, xr_text file, const entity *only, xr_error *cause)
{
    if (!vm->files.force)
        return true;
    xr_buffer path = {0};
    xr_putf(&path, "%s/", vm->folder);
    for (size_t i = 0; i < file.size; i++)
        xr_put_byte(&path, file.data[i] == '\\' ? '/' : (uint8_t)file.data[i]);
    const bool may = is_safe_to_replace(vm, xr_buffer_string(&path), only, cause);
    xr_buffer_free(&path);
    return may;
}

static bool save(machine *vm, call *with)
{
    const entity *only = NULL;
    if (with->kind != XR_SCENE_ROOT) {
        only = with->count == 2 ? entity_argument(vm, &with->arguments[1], with->kind)
                                : xr_scene_children(&vm->scene->root, with->kind).last;
        if (!only) /* an error from entity_argument is kept */
            return xr_fail(&vm->error, "there is no %s to save; create or load one first",
                           xr_scene_kind_name(with->kind));
    }
    const xr_text file = as_text(vm, with->arguments);
    xr_buffer text = {0};
    xr_error cause = {0};
    const bool done = xr_scene_write(vm->scene, only, &text, &cause) && spend(vm, FILE_WORK) &&
                      may_replace(vm, file, only, &cause) &&
                      xr_confined_write(&vm->files, file, xr_contents(&text), &cause);
    vm->host.heap.work += done ? 0 : text.size;
    xr_buffer_free(&text);
    return done || xr_fail(&vm->error, "cannot save `%.*s`: %s", XR_SHOW(file), cause.text);
}

static xr_scene *read_scene(machine *vm, xr_text file)
{
    xr_buffer text = {0}, name = {0};
    xr_error cause = {0};
    xr_scene *scene = NULL;
    if (spend(vm, FILE_WORK) &&
        xr_confined_read(&vm->files, file, vm->host.heap.limit, &text, &cause)) {
        xr_put(&name, file.data, file.size);
        scene = xr_scene_load(&vm->host, xr_contents(&text), xr_buffer_string(&name), &vm->detail);
    }
    if (!scene)
        xr_fail(&vm->error, "cannot load `%.*s`: %s", XR_SHOW(file),
                xr_failed(&cause) ? cause.text : "it has the error shown above");
    vm->host.heap.work += text.size;
    xr_buffer_free(&text);
    xr_buffer_free(&name);
    return scene;
}

static bool load(machine *vm, call *with)
{
    xr_scene *const loaded = read_scene(vm, as_text(vm, with->arguments));
    if (!loaded)
        return false;
    if (with->kind == XR_SCENE_ROOT) {
        xr_scene_free(vm->scene);
        vm->scene = loaded;
        return true;
    }
    entity *const last = xr_scene_children(&loaded->root, with->kind).last;
    const bool done = xr_scene_move_all(vm->scene, loaded, with->kind, &vm->error);
    if (done && last)
        with->result = reference_to(last);
    xr_scene_free(loaded);
    return done;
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
