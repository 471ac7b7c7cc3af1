#include "cli/versions.h"

#include "base/path.h"
#include "base/sort.h"
#include "cli/inputs.h"
#include "cli/message.h"

typedef struct {
    const xr_asset_file *file;
    const char *name;
    const char *key; /* the name without its letter case */
    size_t operand;
} found_file;

typedef struct {
    found_file *items;
    size_t count;
} found_files;

static bool wants_all(const xr_tool *tool, const char *path)
{
    (void)tool;
    (void)path;
    return true;
}

/* Returns the path of a file below the operand in which it was found. */
static const char *name_below(const char *operand, const xr_task *input)
{
    if (!input->archived) {
        const char *const name = input->path + strlen(operand);
        return name + strspn(name, "/");
    }
    const char *const folder = xr_name_in_archive(operand);
    const char *name = xr_name_in_archive(input->archived->path);
    xr_asset_name tidy;
    if (folder && xr_tidy_name(folder, &tidy) && tidy.text[0])
        for (const char *part = tidy.text; part && strchr(name, '/'); part = strchr(part + 1, '\\'))
            name = strchr(name, '/') + 1;
    return name;
}

/* Adds the files of one operand to `found`, and counts it in `folders` if it is one. */
static bool list_operand(xr_tool *tool, size_t operand, xr_version_list *list, found_files *found,
                         size_t *folders)
{
    xr_arena *const arena = &tool->arena;
    const xr_strings operands = tool->operands;
    const bool in_place = tool->in_place;
    const char *const path = operands.items[operand];
    tool->operands = (xr_strings){&operands.items[operand], 1};
    tool->in_place = in_place && operand == 1;
    const xr_tasks inputs = xr_list_inputs(tool, (xr_input_rules){wants_all, true, true});
    tool->operands = operands;
    tool->in_place = in_place;
    list->archives[operand] = inputs.archives.count > 0 ? inputs.archives.items[0] : NULL;
    *folders += inputs.several;
    bool is_whole = true;
    for (const xr_task *input = inputs.items; input < inputs.items + inputs.count; input++) {
        xr_error error = {0};
        if (input->failure)
            xr_fail(&error, "%s: %s", input->path, input->failure);
        else if (!input->found && strcmp(path, "-") != 0 && !xr_path_exists(input->path))
            xr_fail_errno(&error, path);
        if (xr_failed(&error)) {
            xr_print_message(tool, "%s", error.text);
            is_whole = false;
            continue;
        }
        xr_asset_file *const loose = XR_NEW(arena, xr_asset_file, 1);
        const char *const name = input->found ? name_below(path, input) : "";
        loose->path = input->path;
        XR_APPEND(arena, *found,
                  (found_file){input->archived ? input->archived : loose, name,
                               xr_caseless(arena, xr_text_of(name)), operand});
    }
    return is_whole;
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
        list->items[list->count - 1].files[files[i].operand] = files[i].file;
        list->items[list->count - 1].names[files[i].operand] =
            list->in_folders ? files[i].name : NULL;
    }
    return count;
}

static void close_archives(const xr_version_list *list)
{
    for (size_t i = 0; i < list->width; i++)
        xr_places_close(list->archives[i]);
}

bool xr_list_versions(xr_tool *tool, size_t width, xr_version_list *list)
{
    if (tool->operands.count != width)
        xr_usage_error(tool, "name %zu files or %zu folders, not %zu", width, width,
                       tool->operands.count);
    *list = (xr_version_list){.width = width};
    found_files found = {0};
    size_t folders = 0, pipes = 0;
    for (size_t i = 0; i < width; i++) {
        pipes += strcmp(tool->operands.items[i], "-") == 0;
        if (!list_operand(tool, i, list, &found, &folders)) {
            close_archives(list);
            return false;
        }
    }
    if (pipes > 1)
        xr_usage_error(tool, "only one of the files can be standard input");
    if (folders > 0 && folders < width)
        xr_usage_error(tool, "some operands are files and some are folders; name only one kind");
    list->in_folders = folders > 0;
    xr_sort(found.items, found.count, sizeof *found.items, by_name);
    for (size_t i = 0; i < found.count;)
        i += add_namesakes(&tool->arena, found.items + i, found.count - i, list);
    return true;
}

int xr_run_on_versions(xr_tool *tool, const xr_version_list *list, const xr_work *work)
{
    tool->operands = (xr_strings){0};
    for (size_t i = 0; i < list->count; i++) {
        const xr_asset_file *const *const files = list->items[i].files;
        XR_APPEND(&tool->arena, tool->operands,
                  (files[1]   ? files[1]
                   : files[2] ? files[2]
                              : files[0])
                      ->path);
    }
    const int status = list->count > 0 ? xr_run_on_paths(tool, work) : XR_EXIT_OK;
    if (list->count == 0)
        xr_arena_free(&tool->arena);
    close_archives(list);
    return status;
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

static bool read_version(xr_job *job, const xr_asset_file *source, bool may_be_records,
                         xr_file *file)
{
    const xr_tool *const tool = job->tool;
    xr_error error = {0};
    const char *const path = source->path;
    if (source->archive
            ? xr_archive_read(source->archive, source->entry, job->arena, &file->bytes, &error)
            : xr_input_open(job->input, path, &error) &&
                  xr_input_all(job->input, &file->bytes, &error)) {
        if (may_be_records && !source->archive && !tool->format && xr_is_record_stream(file->bytes))
            pack_records(job, file, &error);
        else
            file->format = xr_find_format(
                &tool->formats, tool->format ? tool->format : xr_identify(file->bytes, path));
    }
    if (!xr_failed(&error) && !source->archive)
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
        const xr_asset_file *const source = list->items[job->index].files[i];
        files[i] = (xr_file){0};
        if (source && !read_version(job, source, !list->in_folders, &files[i]))
            return false;
        if (source && (!model || !model->format->signature->recognise))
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
