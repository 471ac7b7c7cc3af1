#include "cli/result.h"

#include "base/confined.h"
#include "base/path.h"
#include "cli/guard.h"
#include "cli/listed_path.h"
#include "cli/order.h"
#include "compress/crc32.h"

#include <unistd.h>

static uint32_t check_of(const char *name)
{
    return xr_crc32(0, (xr_bytes){(const uint8_t *)name, strlen(name)});
}

/* Inputs that differ in their extensions or in a leading `../` must not share a result. */
static bool claim(xr_job *job, const char *path)
{
    xr_run *const run = job->run;
    const uint32_t owner = check_of(job->name) | 1;
    xr_lock(&run->lock);
    const char *const key = xr_copy(run->results.arena, path, strlen(path));
    xr_named *const entry = key ? xr_names_add(&run->results, key) : NULL;
    const bool is_free = entry && (!entry->value || entry->value == owner);
    if (is_free)
        entry->value = owner;
    xr_unlock(&run->lock);
    return is_free ||
           xr_fail(&job->error,
                   entry
                       ? "%s is the result of another input; convert the two into different folders"
                       : "%s: out of memory",
                   path);
}

static const char *mirrored_path(xr_job *job, const char *extension)
{
    const char *name = job->name;
    if (!name) {
        xr_fail(&job->error, "-C needs the input's name; name a file, or use xr-dump -H");
        return NULL;
    }
    /* The user's own operand may start above the working directory. */
    while (job->name == job->path && strncmp(name, "../", 3) == 0)
        name += 3;
    const char *path = xr_path_under(job->arena, job->tool->directory, name, &job->error);
    if (path && extension)
        path = xr_with_extension(job->arena, path, extension);
    return path && claim(job, path) && xr_spares_inputs(job->run, job, path, &job->error) ? path
                                                                                          : NULL;
}

/* Other programs trust an extension, so `-o a.gltf` must not quietly hold a GLB. */
static bool is_misnamed(const char *path, const char *extension)
{
    const xr_text given = xr_text_of(xr_extension(path));
    return xr_word_index(".bmp,.dae,.dds,.fbx,.glb,.gltf,.jpeg,.jpg,.obj,.png,.tga", given) >= 0 &&
           !xr_is_any_case(given, strrchr(extension, '.'));
}

const char *xr_result_path(xr_job *job, const char *extension)
{
    job->is_result_checked = extension != NULL;
    if (job->tool->directory)
        return mirrored_path(job, extension);
    if (job->several && (job->from_records || job->run->count > 1)) {
        xr_fail(&job->error, "there are several files but one output; use -C DIR");
        return NULL;
    }
    const char *const path = job->tool->output ? job->tool->output : "-";
    if (extension && strchr(extension, '.') && is_misnamed(path, extension)) {
        xr_fail(&job->error,
                "the result is a %s file, which does not go by the name %s; change the extension "
                "after -o",
                strrchr(extension, '.'), path);
        return NULL;
    }
    /* An exporter may put the input's own extension before the result's. */
    const char *const kinds =
        !extension || strchr(extension, ',') ? extension : xr_extension(extension);
    return !extension || xr_spares_assets(job->tool, path, kinds, &job->error) ? path : NULL;
}

static void discard(xr_buffer *buffer)
{
    buffer->size = 0;
}

static xr_buffer *open_output(xr_job *job, const char *path, bool is_binary)
{
    const bool standard = path && strcmp(path, "-") == 0;
    if (standard && !job->tool->dry_run) {
        if (!is_binary || !xr_is_terminal(STDOUT_FILENO))
            return job->out;
        xr_fail(&job->error, "binary output is not written to a terminal; use -o FILE or a pipe");
        return NULL;
    }
    xr_output *const output = path ? XR_NEW(job->arena, xr_output, 1) : NULL;
    if (!output) {
        xr_fail(&job->error, "out of memory");
        return NULL;
    }
    if (job->tool->directory && !xr_stays_under(job->tool->directory, path, &job->error))
        return NULL;
    if (job->tool->dry_run) {
        if (standard)
            xr_puts(job->out, "-\n");
        else
            xr_list_path(job->out, path);
        output->buffer.drain = discard;
    } else if ((job->tool->directory && !xr_make_parents(path, &job->error)) ||
               !xr_output_open(output, path, &job->error)) {
        return NULL;
    }
    job->result = output;
    return &output->buffer;
}

xr_buffer *xr_open_result(xr_job *job, const char *path, bool is_binary)
{
    if (path && xr_is_read_by_option(job->tool, path)) {
        xr_fail_to_replace_option_file(&job->error, path);
        return NULL;
    }
    /* The one text that is written without xr_result_path is an edited scene. */
    if (path && !is_binary && !job->is_result_checked &&
        !xr_spares_assets(job->tool, path, XR_SCENE_EXTENSIONS, &job->error))
        return NULL;
    return open_output(job, path, is_binary);
}

bool xr_close_result(xr_job *job)
{
    xr_output *const output = job->result;
    job->result = NULL;
    if (job->arena->failed)
        xr_fail(&job->error, "out of memory");
    if (output && (job->tool->dry_run || xr_failed(&job->error)))
        xr_output_abandon(output);
    else if (output)
        xr_output_commit(output, &job->error);
    return !xr_failed(&job->error);
}

bool xr_write_result(xr_job *job, const char *path, xr_bytes bytes)
{
    if (path && !xr_spares_option_files(job, path, bytes))
        return false;
    xr_buffer *const out = open_output(job, path, true);
    if (out == job->out)
        xr_put(out, bytes.data, bytes.size);
    else if (out && !job->tool->dry_run)
        xr_output_write(job->result, bytes);
    return out && xr_close_result(job);
}

static bool fits_name(xr_job *job, const xr_signature *format, const char *path)
{
    return xr_has_extension(path, format->extensions) || !xr_extension(path)[0] ||
           !xr_has_known_extension(path) ||
           xr_fail(&job->error,
                   "the result's format is %s, which does not go by the name %s; change "
                   "the extension after -o",
                   format->name, path);
}

bool xr_write_joined_chunks(xr_job *job, const char *path, xr_bytes bytes)
{
    return xr_format_spares_assets(job, path, xr_identify(bytes, NULL), bytes) &&
           xr_write_result(job, path, bytes);
}

bool xr_write_records(xr_job *job, const char *path, const xr_node *root)
{
    xr_file packed;
    return path && xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error) &&
           fits_name(job, packed.format->signature, path) &&
           xr_format_spares_assets(job, path, packed.format->signature, packed.bytes) &&
           xr_write_result(job, path, packed.bytes);
}

bool xr_write_unasked(xr_job *job, const char *folder, const char *path, xr_bytes bytes)
{
    return path && xr_stays_under(folder, path, &job->error) &&
           xr_spares_inputs(job->run, NULL, path, &job->error) &&
           xr_keep_backup(job, path, bytes,
                          "its name comes from inside the input (--overwrite keeps no copy)") &&
           (job->tool->dry_run || xr_make_parents(path, &job->error)) &&
           xr_write_result(job, path, bytes);
}
