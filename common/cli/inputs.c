#include "cli/inputs.h"

#include "base/sort.h"
#include "cli/archived.h"
#include "formats/scene.h"

typedef struct {
    xr_tool *tool;
    xr_input_rules rules;
    xr_tasks tasks;
} listing;

static bool has_usable_extension(const xr_tool *tool, const char *path)
{
    if (tool->format)
        return !tool->format->extensions[0] || xr_has_extension(path, tool->format->extensions);
    const xr_file_name name = xr_file_name_of(path);
    for (const xr_format *const *format = tool->formats.items; *format; format++)
        if (xr_name_has_extension(&name, (*format)->signature->extensions))
            return true;
    /* A scene is told from other text by reading it. No game has one in its archives. */
    return xr_find_format(&tool->formats, &xr_scene_signature) && !xr_name_in_archive(path) &&
           xr_is_scene_file(path);
}

static void add(listing *list, xr_task task)
{
    XR_APPEND(&list->tool->arena, list->tasks, task);
}

static void add_found(void *context, const char *path, const char *failure)
{
    listing *const list = context;
    if (failure || list->rules.wants(list->tool, path))
        add(list, (xr_task){path, failure, .found = true});
}

static void add_failure(listing *list, const char *path, const xr_error *cause)
{
    add(list, (xr_task){path, .failure = xr_sprintf(&list->tool->arena, "%s", cause->text)});
}

/* This is the order of a walk through a folder, where the end of a name sorts before any letter. */
static int by_path(const void *left, const void *right)
{
    const xr_task *const a = left, *const b = right;
    const uint8_t *x = (const uint8_t *)a->archived->path, *y = (const uint8_t *)b->archived->path;
    for (; *x && *x == *y; y++)
        x++;
    return (*x == '/' ? 1 : *x) - (*y == '/' ? 1 : *y);
}

/* Adds the file `name` of an archive, or else the files in its folder `name`, which may be empty.
 */
static bool add_archived(listing *list, const char *path, xr_places *archive, const char *name,
                         xr_error *error)
{
    xr_arena *const arena = &list->tool->arena;
    const char *const stored = xr_name_from_disk(arena, name);
    const xr_asset_file *const file = stored ? xr_find_asset(archive, stored, error) : NULL;
    if (file) {
        add(list, (xr_task){path, .archive = archive, .archived = file});
        return true;
    }
    xr_assets found = {0};
    if (stored)
        xr_match_assets(archive, xr_join_path(arena, stored, "*"), &found, error);
    if (found.count == 0 && name[0])
        return xr_fail(error, "the archive has no file or folder `%s`; xr-db -t lists what it has",
                       name);
    const size_t first = list->tasks.count;
    for (size_t i = 0; i < found.count; i++)
        if (list->rules.wants(list->tool, found.items[i]->path))
            add(list, (xr_task){path, NULL, true, archive, found.items[i]});
    if (list->tasks.count > first)
        xr_sort(list->tasks.items + first, list->tasks.count - first, sizeof(xr_task), by_path);
    list->tasks.several = true;
    return true;
}

/* Opens each archive once, however many of its files are named. */
static xr_places *open_archive(listing *list, const char *path)
{
    xr_tasks *const tasks = &list->tasks;
    xr_named *const known = xr_names_add(&tasks->archives.paths, path);
    if (known->value == 0) {
        XR_APPEND(&list->tool->arena, tasks->archives,
                  xr_places_open((xr_strings){&path, 1}, &(xr_error){0}));
        known->value = (uint32_t)tasks->archives.count;
    }
    return tasks->archives.items[known->value - 1];
}

static void add_archive(listing *list, const char *path, const char *name)
{
    xr_error error = {0};
    xr_places *const archive = open_archive(list, path);
    xr_archive failed = {0};
    if (archive && list->tool->in_place)
        xr_refuse_archived_edit(&error);
    else if (archive)
        add_archived(list, path, archive, name, &error);
    else if (xr_archive_open(&failed, &list->tool->arena, path, &error)) /* to learn the cause */
        xr_archive_close(&failed);
    /* A file such as Thumbs.db has only the name of an archive. */
    if (!archive && !name[0] && (failed.is_foreign || !xr_failed(&error)))
        add(list, (xr_task){.path = path});
    else if (xr_failed(&error))
        add_failure(list, path, &error);
}

bool xr_is_archive_operand(const xr_tool *tool, const char *path)
{
    /* With -f chunks or -f raw, the archive's own bytes are meant. */
    return xr_has_archive_extension(path) && (!tool->format || tool->format->recognise) &&
           xr_status_of(path).is_file;
}

static void add_operand(listing *list, const char *path)
{
    xr_arena *const arena = &list->tool->arena;
    const char *const name = list->rules.reads_archived ? xr_name_in_archive(path) : NULL;
    if (strcmp(path, "-") != 0 && xr_is_folder(path)) {
        list->tasks.several = true;
        xr_walk(arena, path, add_found, list);
    } else if (name && !xr_path_exists(path)) {
        add_archive(list, xr_copy(arena, path, (size_t)(name - 1 - path)), name);
    } else if (list->rules.walks_archives && xr_is_archive_operand(list->tool, path)) {
        add_archive(list, path, "");
    } else {
        add(list, (xr_task){.path = path});
    }
}

xr_tasks xr_list_inputs(xr_tool *tool, xr_input_rules rules)
{
    const xr_strings operands = tool->operands;
    listing list = {tool, rules, .tasks.several = operands.count > 1};
    list.rules.wants = rules.wants ? rules.wants : has_usable_extension;
    list.tasks.archives.paths = (xr_names){&tool->arena, .is_exact = true};
    for (size_t i = 0; i < xr_max(operands.count, 1); i++)
        add_operand(&list, operands.count ? operands.items[i] : "-");
    return list.tasks;
}

void xr_close_inputs(const xr_tasks *tasks)
{
    for (size_t i = 0; i < tasks->archives.count; i++)
        xr_places_close(tasks->archives.items[i]);
}

static bool has_real_path_been_seen(xr_names *seen, const char *path)
{
    char real[XR_PATH_SIZE];
    return xr_os_real_path(path, real) &&
           xr_names_add(seen, xr_copy(seen->arena, real, strlen(real)))->value++ > 0;
}

void xr_drop_repeated_inputs(xr_tasks *tasks, xr_arena *arena)
{
    xr_file_set files = {.identities.arena = arena};
    xr_names real_paths = {arena, .is_exact = true};
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        const char *const path = tasks->items[i].path;
        const xr_status file = xr_status_of(path);
        const bool is_repeat = tasks->items[i].archived ? false
                               : file.links > 1         ? has_real_path_been_seen(&real_paths, path)
                                                        : xr_is_in_file_set(&files, file);
        xr_add_to_file_set(&files, file);
        tasks->has_streams |= file.exists ? !file.is_file : strcmp(path, "-") == 0;
        if (!is_repeat)
            tasks->items[kept++] = tasks->items[i];
    }
    tasks->count = kept;
}
