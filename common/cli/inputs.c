#include "cli/inputs.h"

#include "base/file_set.h"
#include "formats/scene.h"

typedef struct {
    const xr_tool *tool;
    xr_file_filter *wants;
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
    if (failure || list->wants(list->tool, path))
        xr_put(&list->tasks, &(xr_task){path, failure, .found = true}, sizeof(xr_task));
}

xr_tasks xr_list_inputs(xr_tool *tool, xr_file_filter *wants)
{
    const xr_strings operands = tool->operands;
    listing list = {tool, wants ? wants : has_usable_extension, {0}};
    bool several = operands.count > 1;
    for (size_t i = 0; i < xr_max(operands.count, 1); i++) {
        const char *const path = operands.count ? operands.items[i] : "-";
        if (strcmp(path, "-") != 0 && xr_is_folder(path)) {
            several = true;
            xr_walk(&tool->arena, path, add_found, &list);
        } else {
            xr_put(&list.tasks, &(xr_task){.path = path}, sizeof(xr_task));
        }
    }
    return (xr_tasks){(void *)list.tasks.data, list.tasks.size / sizeof(xr_task), several, false};
}

static bool has_real_path_been_seen(xr_names *seen, const char *path)
{
    const char *const real = xr_real_path(seen->arena, path);
    return real && xr_names_add(seen, real)->value++ > 0;
}

void xr_drop_repeated_inputs(xr_tasks *tasks, xr_arena *arena)
{
    xr_file_set files = {.identities.arena = arena};
    xr_names real_paths = {arena, .is_exact = true};
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        const char *const path = tasks->items[i].path;
        const xr_status file = xr_status_of(path);
        const bool is_repeat = file.links > 1 ? has_real_path_been_seen(&real_paths, path)
                                              : xr_is_in_file_set(&files, file);
        xr_add_to_file_set(&files, file);
        tasks->has_streams |= file.exists ? !file.is_file : strcmp(path, "-") == 0;
        if (!is_repeat)
            tasks->items[kept++] = tasks->items[i];
    }
    tasks->count = kept;
}
