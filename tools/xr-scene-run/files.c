/* These are the Sav_ and Loa_ builtins, which save and load scene files under the directory that -C
 * names. */
#include "machine.h"

#include "base/path.h"
#include "cli/guard.h"

/* Opening a file adds this much to the heap's `work`. */
enum { FILE_WORK = 32 * WORK_PER_STEP };

static bool fail_on(machine *vm, const char *action, xr_text file, const char *cause)
{
    return xr_fail(&vm->error, "cannot %s `%.*s`: %s", action, XR_SHOW(file), cause);
}

static const entity *entity_to_save(machine *vm, const call *with)
{
    if (with->count == 2)
        return entity_argument(vm, &with->arguments[1], with->kind);
    const entity *const last = xr_scene_children(&vm->scene->root, with->kind).last;
    if (!last)
        xr_fail(&vm->error, "there is no %s to save; create or load one first",
                xr_scene_kind_name(with->kind));
    return last;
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

bool save(machine *vm, call *with)
{
    const entity *only = NULL;
    if (with->kind != XR_SCENE_ROOT && !(only = entity_to_save(vm, with)))
        return false;
    xr_scene_digits digits;
    const xr_text file = as_text(vm, with->arguments, &digits);
    xr_buffer text = {0};
    xr_error cause = {0};
    const bool done = xr_scene_write(vm->scene, only, &text, &cause) && spend(vm, FILE_WORK) &&
                      may_replace(vm, file, only, &cause) &&
                      xr_confined_write(&vm->files, file, xr_contents(&text), &cause);
    vm->host.heap.work += done ? 0 : text.size;
    xr_buffer_free(&text);
    return done || fail_on(vm, "save", file, cause.text);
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
        fail_on(vm, "load", file, xr_failed(&cause) ? cause.text : "it has the error shown above");
    vm->host.heap.work += text.size;
    xr_buffer_free(&text);
    xr_buffer_free(&name);
    return scene;
}

bool load(machine *vm, call *with)
{
    xr_scene_digits digits;
    xr_scene *const loaded = read_scene(vm, as_text(vm, with->arguments, &digits));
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
