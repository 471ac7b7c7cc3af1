/* The list of a run's inputs: its operands, with each folder replaced by the files in it. */
#include "base/path.h"
#include "cli/order.h"
#include "formats/scene.h"

typedef struct {
    xr_run *run;
    xr_buffer tasks;
} listing;

static bool has_usable_extension(const xr_tool *tool, const char *path)
{
    if (tool->format)
        return !tool->format->extensions[0] || xr_has_extension(path, tool->format->extensions);
    for (const xr_format *const *format = tool->formats.items; *format; format++)
        if (xr_has_extension(path, (*format)->signature->extensions))
            return true;
    return xr_find_format(&tool->formats, &xr_scene_signature) && xr_is_scene_file(path);
}

static void add_found(void *context, const char *path, const char *failure)
{
    listing *const list = context;
    const xr_work *const work = list->run->work;
    if (failure || (work->wants ? work->wants : has_usable_extension)(list->run->tool, path))
        xr_put(&list->tasks, &(xr_task){.path = path, .failure = failure, .found = true},
               sizeof(xr_task));
}

static bool has_name_been_seen(xr_names *names, const char *path)
{
    const char *const real = xr_real_path(names->arena, path);
    xr_named *const entry = real ? xr_names_add(names, real) : NULL;
    return entry && entry->value++ > 0;
}

/* A file that is reached by two paths is edited once. Hard links count as different files, since an
 * edit replaces only the name that it is given. */
static void drop_repeats(xr_run *run)
{
    xr_file_set seen = {.identities.arena = &run->tool->arena};
    xr_names names = {&run->tool->arena, .is_exact = true};
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++) {
        const xr_status file = xr_status_of(run->tasks[i].path);
        const bool is_repeat = file.links > 1 ? has_name_been_seen(&names, run->tasks[i].path)
                                              : xr_is_in_file_set(&seen, file);
        xr_add_to_file_set(&seen, file);
        run->has_streams |= file.exists ? !file.is_file : strcmp(run->tasks[i].path, "-") == 0;
        if (!is_repeat)
            run->tasks[kept++] = run->tasks[i];
    }
    run->count = kept;
}

bool xr_list_tasks(xr_run *run)
{
    const xr_strings operands = run->tool->operands;
    listing list = {.run = run};
    run->several = operands.count > 1;
    for (size_t i = 0; i < xr_max(operands.count, 1); i++) {
        const char *const path = operands.count ? operands.items[i] : "-";
        if (strcmp(path, "-") != 0 && xr_is_folder(path)) {
            run->several = true;
            xr_walk(&run->tool->arena, path, add_found, &list);
        } else {
            xr_put(&list.tasks, &(xr_task){.path = path}, sizeof(xr_task));
        }
    }
    run->tasks = (void *)list.tasks.data;
    run->count = list.tasks.size / sizeof(xr_task);
    if (run->tool->in_place || (run->tool->edits && run->tool->dry_run && !run->work->finish))
        drop_repeats(run);
    return !list.tasks.failed && !run->tool->arena.failed;
}
