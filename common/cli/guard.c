#include "cli/guard.h"

#include "base/cleanup.h"
#include "base/confined.h"
#include "cli/message.h"
#include "compress/crc32.h"
#include "game/archive.h"

/* The extensions of files that a mod may have, besides those of xr's own formats. */
#define TEXT_ASSETS                                                                                \
    ".obj,.mtl,.gltf,.dae,.ltx,.ini,.script,.lua,.xml,.seq,.ps,.vs,.gs,.hs,.ds,.cs,.s,.hlsl"
#define BINARY_ASSETS                                                                              \
    ".glb,.fbx,.blend,.max,.png,.tga,.jpg,.jpeg,.bmp,.psd,.ogg,.ogm,.wav,.xr,.spawn,.ppe,.chunk,"  \
    ".game,.ai,.graph,.gct,.efd,.wallmarks,.lights,.ps_static,.snd_static,.snd_env,.env_mod,"      \
    ".fog_vol,.prj,.pe,.pg"

enum { MOST_BACKUPS = 1000, SNIFFED_BYTES = 4096 };

static xr_status status_of_input(const char *path)
{
    return strcmp(path, "-") == 0 ? xr_os_status_of_open(XR_STDIN) : xr_status_of(path);
}

/* Most results are new files, so the inputs are looked up on disk only when one is not. */
static bool is_input(xr_run *run, xr_status file)
{
    xr_lock(&run->lock);
    xr_push_cleanup(xr_release_mutex, &run->lock);
    for (size_t *at = &run->inputs_in_set; *at < run->tasks.count; ++*at)
        xr_add_to_file_set(&run->input_files, status_of_input(run->tasks.items[*at].path));
    const bool is_found = xr_is_in_file_set(&run->input_files, file);
    xr_pop_cleanup();
    return is_found;
}

static bool holds_records(const char *path)
{
    xr_input input = {0};
    xr_push_cleanup(xr_release_input, &input);
    const bool is_stream = xr_input_open(&input, path, &(xr_error){0}) &&
                           xr_input_fill(&input, SNIFFED_BYTES, &(xr_error){0}) &&
                           xr_is_record_stream(xr_contents(&input.buffer));
    xr_pop_cleanup();
    return is_stream;
}

bool xr_check_not_an_input(xr_run *run, const xr_job *job, const char *path, xr_error *error)
{
    const xr_tool *const tool = run->tool;
    if (tool->in_place || strcmp(path, "-") == 0)
        return true;
    const xr_status file = xr_status_of(path);
    if (!file.is_file || xr_is_special(path) || !is_input(run, file))
        return true;
    const bool is_edited =
        tool->edits &&
        (tool->output || (job && xr_same_identity(file, status_of_input(job->path))));
    /* Given records, an editing tool writes a binary file, which is no new version of them. */
    if (is_edited && !holds_records(path))
        return true;
    return xr_fail(error, "%s: the result would replace this input; use another name after %s",
                   path, tool->directory ? "-C" : "-o");
}

bool xr_claim_result_path(xr_job *job, const char *path)
{
    xr_names *const claimed = &job->run->result_paths;
    const xr_bytes name = {(const uint8_t *)job->name, strlen(job->name)};
    const uint32_t owner = xr_crc32(0, name) | 1; /* 0 stands for no owner */
    xr_lock(&job->run->lock);
    xr_push_cleanup(xr_release_mutex, &job->run->lock);
    xr_named *const entry = xr_names_add(claimed, xr_copy(claimed->arena, path, strlen(path)));
    if (entry->value == 0)
        entry->value = owner;
    const bool is_ours = entry->value == owner;
    xr_pop_cleanup();
    return is_ours ||
           xr_fail(&job->error,
                   "%s is the result of another input; convert the two into different folders",
                   path);
}

/* The last pattern is for the pieces of a split texture: x.dds.1 and so on. */
static bool has_binary_asset_name(const char *path)
{
    return xr_has_known_extension(path) || xr_has_extension(path, BINARY_ASSETS) ||
           xr_has_archive_extension(path) || xr_glob("*.dds.[0-9a]*", xr_base_name(path));
}

static bool is_text(xr_bytes bytes)
{
    return bytes.size == 0 || !memchr(bytes.data, '\0', xr_min(bytes.size, SNIFFED_BYTES));
}

typedef enum { REPLACE, REPLACE_WITH_WARNING, REFUSE } replacement;

/* Decides what to do about a file with the contents `old`, given the result's extensions. */
static replacement choose_replacement(const char *path, xr_bytes old, const char *extensions)
{
    const xr_signature *const format = xr_identify(old, NULL);
    if (format == &xr_scene_signature)
        return xr_word_index(extensions, xr_text_of(".scene")) >= 0 ? REPLACE
               : xr_has_extension(path, XR_SCENE_EXTENSIONS)        ? REFUSE
                                                                    : REPLACE_WITH_WARNING;
    if (format->recognise && strcmp(format->extensions, extensions) == 0)
        return REPLACE; /* a misnamed file of the result's own kind */
    if (xr_has_extension(path, TEXT_ASSETS) ||
        (has_binary_asset_name(path) && (format->recognise || !is_text(old))))
        return REFUSE;
    return format->recognise && !is_text(old) ? REPLACE_WITH_WARNING : REPLACE;
}

bool xr_check_not_another_asset(const xr_tool *tool, const char *path, const char *extensions,
                                xr_error *error)
{
    const xr_status file = strcmp(path, "-") == 0 ? (xr_status){0} : xr_status_of(path);
    /* A scene's extension, .txt, says nothing about what a file holds. */
    const bool is_named_like_result =
        xr_has_extension(path, extensions) && strcmp(extensions, XR_SCENE_EXTENSIONS) != 0;
    if (is_named_like_result || !file.is_file || file.size == 0 || xr_is_special(path))
        return true;
    xr_input input = {0};
    xr_push_cleanup(xr_release_input, &input);
    xr_bytes old = {(const uint8_t *)"", 1}; /* a file that cannot be read counts as binary */
    if (xr_input_open(&input, path, &(xr_error){0}))
        xr_input_all(&input, &old, &(xr_error){0});
    const replacement choice = choose_replacement(path, old, extensions);
    xr_pop_cleanup();
    if (choice == REPLACE_WITH_WARNING)
        xr_print_message(
            tool,
            "warning: %s holds an asset of another kind than the result, and will be replaced",
            path);
    return choice != REFUSE ||
           xr_fail(error,
                   "%s is an asset of another kind than the result, so it is not replaced; give -o "
                   "another name, with the extension of the result, or remove that file first",
                   path);
}

/* Returns NULL if the file cannot be read. */
static const xr_signature *format_on_disk(xr_job *job, const char *path)
{
    xr_bytes bytes;
    return xr_read_file(job->arena, path, &bytes, &(xr_error){0}) ? xr_identify(bytes, NULL) : NULL;
}

bool xr_check_format_of_target(xr_job *job, const char *path, const xr_signature *format,
                               xr_bytes bytes)
{
    if (job->is_result_checked || !xr_status_of(path).is_file)
        return true;
    /* What was packed as plain chunks or raw bytes may be an asset again, or a damaged one. */
    if (!format->recognise)
        format = xr_identify(bytes, NULL);
    const xr_signature *const old = format->recognise ? NULL : format_on_disk(job, path);
    if (!format->recognise && (format == &xr_chunks_signature || !old || !old->recognise))
        return true;
    const bool is_scene = format == &xr_scene_signature;
    return xr_check_not_another_asset(
        job->tool, path, is_scene ? XR_SCENE_EXTENSIONS : format->extensions, &job->error);
}

static bool is_absent_or_holds(xr_arena *arena, const char *path, xr_bytes bytes)
{
    xr_bytes there;
    return !xr_path_exists(path) ||
           (xr_read_file(arena, path, &there, &(xr_error){0}) && xr_same_bytes(there, bytes));
}

bool xr_keep_backup(xr_job *job, const char *path, xr_bytes bytes, const char *reason)
{
    xr_bytes old;
    if (job->tool->overwrites || !xr_status_of(path).is_file)
        return true;
    if (!xr_read_file(job->arena, path, &old, &job->error))
        return false;
    if (old.size == 0 || xr_same_bytes(old, bytes))
        return true;
    for (uint32_t number = 1; number <= MOST_BACKUPS; number++) {
        const char *const backup = number == 1 ? xr_sprintf(job->arena, "%s.bak", path)
                                               : xr_sprintf(job->arena, "%s.%u.bak", path, number);
        if (!xr_stays_under(xr_folder_of(job->arena, path), backup, &(xr_error){0}) ||
            !is_absent_or_holds(job->arena, backup, old))
            continue;
        if (!job->tool->dry_run && !xr_write_file(backup, old, &job->error))
            return false;
        xr_say(job, "%s is replaced, but the old one is kept as %s, since %s", path, backup,
               reason);
        return true;
    }
    return xr_fail(&job->error, "%s has %d backups already; remove some", path, MOST_BACKUPS);
}

bool xr_is_read_by_option(const xr_tool *tool, const char *path)
{
    for (size_t i = 0; i < tool->option_files.count; i++)
        if (xr_is_same_file(path, tool->option_files.items[i]) && !xr_is_special(path))
            return true;
    return false;
}

bool xr_check_not_an_option_file(const xr_tool *tool, const char *path, xr_error *error)
{
    return !xr_is_read_by_option(tool, path) ||
           xr_fail(error,
                   "%s: the result would replace this file, which an option names for reading; use "
                   "another name for the output",
                   path);
}

bool xr_check_or_back_up_option_file(xr_job *job, const char *path, xr_bytes bytes)
{
    if (xr_is_read_by_option(job->tool, path) &&
        xr_identify(bytes, NULL) == format_on_disk(job, path))
        return xr_keep_backup(job, path, bytes, "an option names it for reading");
    return xr_check_not_an_option_file(job->tool, path, &job->error);
}
