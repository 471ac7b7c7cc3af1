#include "cli/versions.h"

#include "base/path.h"
#include "cli/message.h"

#include <stdlib.h>

typedef struct {
    const char *path, *name;
    const char *key; /* the name without its letter case */
    size_t operand;
} found_file;

typedef struct {
    xr_tool *tool;
    size_t operand;
    bool failed;
    found_file *items;
    size_t count;
} finder;

static void add_found(void *context, const char *path, const char *failure)
{
    finder *const found = context;
    if (failure) {
        xr_print_message(found->tool, "%s: %s", path, failure);
        found->failed = true;
        return;
    }
    const char *name = path + strlen(found->tool->operands.items[found->operand]);
    name += strspn(name, "/");
    xr_arena *const arena = &found->tool->arena;
    XR_APPEND(arena, *found,
              (found_file){path, name, xr_caseless(arena, xr_text_of(name)), found->operand});
}

static int by_name(const void *left, const void *right)
{
    const found_file *const a = left, *const b = right;
    const int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->name, b->name);
}

/* Adds the files that have the key of the first, and returns how many they are. If one folder has
 * several of them, only their exact names can tell them apart. */
static size_t add_namesakes(xr_arena *arena, const found_file *files, size_t most,
                            xr_version_list *list)
{
    size_t count = 0, in_operand[XR_MOST_VERSIONS] = {0};
    bool minds_case = false;
    for (; count < most && strcmp(files[count].key, files->key) == 0; count++)
        minds_case |= in_operand[files[count].operand]++ > 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || (minds_case && strcmp(files[i].name, files[i - 1].name) != 0))
            XR_APPEND(arena, *list, (xr_versions){0});
        list->items[list->count - 1].paths[files[i].operand] = files[i].path;
        list->items[list->count - 1].names[files[i].operand] = files[i].name;
    }
    return count;
}

static bool list_folders(xr_tool *tool, xr_version_list *list)
{
    finder found = {.tool = tool};
    for (; found.operand < list->width; found.operand++)
        xr_walk(&tool->arena, tool->operands.items[found.operand], add_found, &found);
    if (found.count > 0)
        qsort(found.items, found.count, sizeof *found.items, by_name);
    for (size_t i = 0; i < found.count;)
        i += add_namesakes(&tool->arena, found.items + i, found.count - i, list);
    return !found.failed;
}

bool xr_list_versions(xr_tool *tool, size_t width, xr_version_list *list)
{
    if (tool->operands.count != width)
        xr_usage_error(tool, "name %zu files or %zu folders, not %zu", width, width,
                       tool->operands.count);
    xr_versions named = {0};
    size_t folders = 0, pipes = 0;
    for (size_t i = 0; i < width; i++) {
        const char *const path = named.paths[i] = tool->operands.items[i];
        const bool is_pipe = strcmp(path, "-") == 0;
        xr_error error = {0};
        if (!is_pipe && !xr_path_exists(path) && !xr_fail_errno(&error, path)) {
            xr_print_message(tool, "%s", error.text);
            return false;
        }
        pipes += is_pipe;
        folders += !is_pipe && xr_is_folder(path);
    }
    if (pipes > 1)
        xr_usage_error(tool, "only one of the files can be standard input");
    if (folders > 0 && folders < width)
        xr_usage_error(tool, "some operands are files and some are folders; name only one kind");
    *list = (xr_version_list){.width = width, .in_folders = folders > 0};
    if (list->in_folders)
        return list_folders(tool, list);
    XR_APPEND(&tool->arena, *list, named);
    return true;
}

int xr_run_on_versions(xr_tool *tool, const xr_version_list *list, const xr_work *work)
{
    tool->operands = (xr_strings){0};
    for (size_t i = 0; i < list->count; i++) {
        const char *const *const paths = list->items[i].paths;
        XR_APPEND(&tool->arena, tool->operands,
                  paths[1]   ? paths[1]
                  : paths[2] ? paths[2]
                             : paths[0]);
    }
    if (list->count > 0)
        return xr_run_on_paths(tool, work);
    xr_arena_free(&tool->arena);
    return XR_EXIT_OK;
}

static bool pack_records(xr_job *job, xr_file *file, xr_error *error)
{
    xr_reader reader;
    xr_reader_start(&reader, job->input);
    return xr_pack_text(&reader, &job->tool->formats, job->arena, job->input_encoder, file,
                        error) &&
           (!reader.has_line ||
            xr_fail(error, "the records hold more than one file; dump only the one that is meant"));
}

static bool read_version(xr_job *job, const char *path, bool may_be_records, xr_file *file)
{
    const xr_tool *const tool = job->tool;
    xr_error error = {0};
    if (xr_input_open(job->input, path, &error) && xr_input_all(job->input, &file->bytes, &error)) {
        if (may_be_records && !tool->format && xr_is_record_stream(file->bytes))
            pack_records(job, file, &error);
        else
            file->format = xr_find_format(
                &tool->formats, tool->format ? tool->format : xr_identify(file->bytes, path));
    }
    if (!xr_failed(&error))
        file->bytes.data = (const uint8_t *)xr_copy(job->arena, file->bytes.data, file->bytes.size);
    xr_input_close(job->input);
    file->name = path;
    if (file->format && !xr_failed(&error))
        return true;
    job->name = path;
    xr_pass_on(&job->error, &error);
    return false;
}

/* Whether a file that was not recognised may still be a version of `model`. A config
 * that has only comments, or lacks its extension, is such a file. */
static bool may_pass_for(const xr_file *file, const xr_file *model, bool in_folders)
{
    const xr_format *const format = model->format;
    const char *const extension = xr_extension(file->name);
    const bool has_same_name = in_folders || (xr_has_known_extension(file->name) &&
                                              xr_same_name(extension, xr_extension(model->name)));
    const bool is_text = !memchr(file->bytes.data, '\0', file->bytes.size);
    return !file->format->signature->recognise &&
           (has_same_name || !format->signature->recognise || file->bytes.size == 0 ||
            (is_text && format->kind & XR_KIND_CONFIG));
}

bool xr_read_versions(xr_job *job, const xr_version_list *list, xr_file *files)
{
    const xr_file *model = NULL;
    for (size_t i = 0; i < list->width; i++) {
        const char *const path = list->items[job->index].paths[i];
        files[i] = (xr_file){0};
        if (path && !read_version(job, path, !list->in_folders, &files[i]))
            return false;
        if (path && (!model || !model->format->signature->recognise))
            model = &files[i];
    }
    for (xr_file *file = files; model && file < files + list->width; file++) {
        if (file->name && file->format != model->format &&
            !may_pass_for(file, model, list->in_folders)) {
            job->name = NULL;
            return xr_fail(&job->error,
                           "the files have different formats: %s is %s and %s is %s; name "
                           "versions of one file, or convert one first",
                           model->name, model->format->name, file->name, file->format->name);
        }
        file->format = model->format;
    }
    return true;
}
