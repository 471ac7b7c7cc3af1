#include "cli/guard.h"

#include "base/confined.h"
#include "base/path.h"
#include "cli/message.h"
#include "cli/order.h"
#include "game/archive.h"

/* Those of a mod that are not among xr's formats. */
#define TEXT_ASSETS                                                                                \
    ".obj,.mtl,.gltf,.dae,.ltx,.ini,.script,.lua,.xml,.seq,.ps,.vs,.gs,.hs,.ds,.cs,.s,.hlsl"
#define BINARY_ASSETS                                                                              \
    ".glb,.fbx,.blend,.max,.png,.tga,.jpg,.jpeg,.bmp,.psd,.ogg,.ogm,.wav,.xr,.spawn,.ppe,.chunk,." \
    "game,.ai,.graph,.gct,"                                                                        \
    ".efd,.wallmarks,.lights,.ps_static,.snd_static,.snd_env,.env_mod,.fog_vol,.prj,.pe,.pg"

enum { MOST_BACKUPS = 1000, SNIFFED = 4096 };

static xr_status status_of_input(const char *path)
{
    return xr_status_of(strcmp(path, "-") == 0 ? "/dev/stdin" : path);
}

/* Most results are new files, so the inputs are looked at only when one is not. */
static bool is_input(xr_run *run, xr_status file)
{
    xr_lock(&run->lock);
    for (; run->inputs_listed < run->count; run->inputs_listed++)
        xr_add_to_file_set(&run->inputs, status_of_input(run->tasks[run->inputs_listed].path));
    const bool is_found = xr_is_in_file_set(&run->inputs, file);
    xr_unlock(&run->lock);
    return is_found;
}

/* An editor takes records, but its result is the file that they describe. */
static bool holds_records(const char *path)
{
    xr_input input = {0};
    const bool is_stream = xr_input_open(&input, path, &(xr_error){0}) &&
                           xr_input_fill(&input, SNIFFED, &(xr_error){0}) &&
                           xr_is_record_stream(xr_contents(&input.buffer));
    xr_input_free(&input);
    return is_stream;
}

bool xr_spares_inputs(xr_run *run, const xr_job *job, const char *path, xr_error *error)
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
    if (is_edited && !holds_records(path))
        return true;
    return xr_fail(error, "%s: the result would replace this input; use another name after %s",
                   path, tool->directory ? "-C" : "-o");
}

bool xr_is_read_by_option(const xr_tool *tool, const char *path)
{
    for (size_t i = 0; i < tool->option_files.count; i++)
        if (xr_is_same_file(path, tool->option_files.items[i]) && !xr_is_special(path))
            return true;
    return false;
}

bool xr_fail_to_replace_option_file(xr_error *error, const char *path)
{
    return xr_fail(error,
                   "%s: the result would replace this file, which an option names for reading; use "
                   "another name for the output",
                   path);
}

/* The pieces of a split texture are x.dds.1 and so on. */
static bool names_binary_asset(const char *path)
{
    return xr_has_known_extension(path) || xr_has_extension(path, BINARY_ASSETS) ||
           xr_has_archive_extension(path) || xr_glob("*.dds.[0-9a]*", xr_base_name(path));
}

static bool is_text(xr_bytes bytes)
{
    return bytes.size == 0 || !memchr(bytes.data, '\0', xr_min(bytes.size, SNIFFED));
}

typedef enum { NO_ASSET, ASSET_BY_CONTENTS, ASSET_BY_NAME } verdict;

static verdict judge(const char *path, xr_bytes old, const char *extensions)
{
    const xr_signature *const format = xr_identify(old, NULL);
    const bool is_scene = format == &xr_scene_signature;
    if (is_scene)
        return xr_word_index(extensions, xr_text_of(".scene")) >= 0 ? NO_ASSET
               : xr_has_extension(path, XR_SCENE_EXTENSIONS)        ? ASSET_BY_NAME
                                                                    : ASSET_BY_CONTENTS;
    if (format->recognise && strcmp(format->extensions, extensions) == 0)
        return NO_ASSET; /* a misnamed file of the result's own kind */
    if (xr_has_extension(path, TEXT_ASSETS) ||
        (names_binary_asset(path) && (format->recognise || !is_text(old))))
        return ASSET_BY_NAME;
    return format->recognise && !is_text(old) ? ASSET_BY_CONTENTS : NO_ASSET;
}

bool xr_spares_assets(const xr_tool *tool, const char *path, const char *extensions,
                      xr_error *error)
{
    const xr_status file = strcmp(path, "-") == 0 ? (xr_status){0} : xr_status_of(path);
    const bool fits =
        xr_has_extension(path, extensions) && strcmp(extensions, XR_SCENE_EXTENSIONS) != 0;
    if (fits || !file.is_file || file.size == 0 || xr_is_special(path))
        return true;
    xr_input input = {0};
    xr_bytes old = {(const uint8_t *)"", 1}; /* what cannot be read counts as binary */
    if (xr_input_open(&input, path, &(xr_error){0}))
        xr_input_all(&input, &old, &(xr_error){0});
    const verdict found = judge(path, old, extensions);
    xr_input_free(&input);
    if (found == ASSET_BY_CONTENTS)
        xr_print_message(
            tool,
            "warning: %s holds an asset of another kind than the result, and is to be replaced",
            path);
    return found != ASSET_BY_NAME ||
           xr_fail(error,
                   "%s is an asset of another kind than the result, so it is not replaced; name "
                   "the output after -o, or remove that file first",
                   path);
}

/* True also if there is no such file. */
static bool can_take(xr_arena *arena, const char *path, xr_bytes bytes)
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
        if (!backup)
            return xr_fail(&job->error, "out of memory");
        if (!xr_stays_under(xr_folder_of(job->arena, path), backup, &(xr_error){0}) ||
            !can_take(job->arena, backup, old))
            continue;
        if (!job->tool->dry_run && !xr_write_file(backup, old, &job->error))
            return false;
        xr_say(job, "%s is replaced, but the old one is kept as %s, since %s", path, backup,
               reason);
        return true;
    }
    return xr_fail(&job->error, "%s has %d backups already; remove some", path, MOST_BACKUPS);
}

static const xr_signature *format_on_disk(xr_job *job, const char *path)
{
    xr_bytes bytes;
    return xr_read_file(job->arena, path, &bytes, &(xr_error){0}) ? xr_identify(bytes, NULL) : NULL;
}

/* A file that was taken apart as chunks or raw bytes may be an asset again, or a damaged one. */
bool xr_format_spares_assets(xr_job *job, const char *path, const xr_signature *format,
                             xr_bytes bytes)
{
    if (job->is_result_checked || !xr_status_of(path).is_file)
        return true;
    if (!format->recognise)
        format = xr_identify(bytes, NULL);
    const xr_signature *const old = format->recognise ? NULL : format_on_disk(job, path);
    if (!format->recognise && (format == &xr_chunks_signature || !old || !old->recognise))
        return true;
    const bool is_scene = format == &xr_scene_signature;
    return xr_spares_assets(job->tool, path, is_scene ? XR_SCENE_EXTENSIONS : format->extensions,
                            &job->error);
}

/* Options such as --like take settings from the very file that the result is meant to replace. */
bool xr_spares_option_files(xr_job *job, const char *path, xr_bytes bytes)
{
    if (!xr_is_read_by_option(job->tool, path))
        return true;
    if (xr_identify(bytes, NULL) != format_on_disk(job, path))
        return xr_fail_to_replace_option_file(&job->error, path);
    return xr_keep_backup(job, path, bytes, "an option names it for reading");
}
