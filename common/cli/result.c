#include "cli/result.h"

#include "base/cleanup.h"
#include "base/confined.h"
#include "cli/guard.h"
#include "cli/listed_path.h"

const char *xr_result_path_named(xr_job *job, const char *name, const char *extension)
{
    job->is_result_checked = extension != NULL;
    if (!name) {
        xr_fail(&job->error, "-C needs the input's name; name a file, or use xr-dump -H");
        return NULL;
    }
    /* What comes from an archive goes where the game would look for it as a loose file. */
    if (xr_job_name_in_archive(job) && xr_name_in_archive(name))
        name = xr_name_in_archive(name);
    /* The user's own operand may start above the working directory. */
    while (job->name == job->path && strncmp(name, "../", 3) == 0)
        name += 3;
    const char *path = xr_path_under(job->arena, job->tool->directory, name, &job->error);
    if (path && extension)
        path = xr_with_extension(job->arena, path, extension);
    const bool is_allowed = path && xr_claim_result_path(job, path) &&
                            xr_check_not_an_input(job->run, job, path, &job->error);
    return is_allowed ? path : NULL;
}

/* Other programs trust an extension, so `-o a.gltf` must not quietly hold a GLB. */
static bool is_misnamed(const char *path, const char *extension)
{
    const xr_text given = xr_text_of(xr_extension(path));
    return xr_word_index(".bmp,.dae,.dds,.fbx,.glb,.gltf,.jpeg,.jpg,.obj,.png,.tga,.thm", given) >=
               0 &&
           !xr_is_any_case(given, strrchr(extension, '.'));
}

const char *xr_result_path(xr_job *job, const char *extension)
{
    job->is_result_checked = extension != NULL;
    if (job->tool->directory)
        return xr_result_path_named(job, job->name, extension);
    if (job->several && (job->from_records || job->run->tasks.count > 1)) {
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
    /* `extension` may be double, as in .cform.obj, and then the last part tells the kind. */
    const char *const kinds =
        !extension || strchr(extension, ',') ? extension : xr_extension(extension);
    return !extension || xr_check_not_another_asset(job->tool, path, kinds, &job->error) ? path
                                                                                         : NULL;
}

static void discard(xr_buffer *buffer)
{
    buffer->size = 0;
}

static xr_buffer *open_output(xr_job *job, const char *path, bool is_binary)
{
    const bool standard = strcmp(path, "-") == 0;
    if (standard && !job->tool->dry_run) {
        if (!is_binary || !xr_is_terminal(XR_STDOUT))
            return job->out;
        xr_fail(&job->error, "binary output is not written to a terminal; use -o FILE or a pipe");
        return NULL;
    }
    xr_output *const output = XR_NEW(job->arena, xr_output, 1);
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
    if (!path || !xr_check_not_an_option_file(job->tool, path, &job->error))
        return NULL;
    /* The only text whose path does not come from xr_result_path is an edited AbTim scene. */
    if (!is_binary && !job->is_result_checked &&
        !xr_check_not_another_asset(job->tool, path, XR_SCENE_EXTENSIONS, &job->error))
        return NULL;
    return open_output(job, path, is_binary);
}

bool xr_close_result(xr_job *job)
{
    xr_output *const output = job->result;
    job->result = NULL;
    if (output && (job->tool->dry_run || xr_failed(&job->error)))
        xr_output_abandon(output);
    else if (output)
        xr_output_commit(output, &job->error);
    return !xr_failed(&job->error);
}

bool xr_write_result(xr_job *job, const char *path, xr_bytes bytes)
{
    if (!path || !xr_check_or_back_up_option_file(job, path, bytes))
        return false;
    xr_buffer *const out = open_output(job, path, true);
    if (out == job->out)
        xr_put(out, bytes.data, bytes.size);
    else if (out && !job->tool->dry_run)
        xr_output_write(job->result, bytes);
    return out && xr_close_result(job);
}

static bool check_extension(xr_job *job, const xr_signature *format, const char *path)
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
    return xr_check_format_of_target(job, path, xr_identify(bytes, NULL), bytes) &&
           xr_write_result(job, path, bytes);
}

bool xr_write_records(xr_job *job, const char *path, const xr_node *root)
{
    xr_file packed;
    return path && xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error) &&
           check_extension(job, packed.format->signature, path) &&
           xr_check_format_of_target(job, path, packed.format->signature, packed.bytes) &&
           xr_write_result(job, path, packed.bytes);
}

bool xr_write_with_backup(xr_job *job, const char *folder, const char *path, xr_bytes bytes)
{
    return xr_stays_under(folder, path, &job->error) &&
           xr_check_not_an_input(job->run, NULL, path, &job->error) &&
           xr_keep_backup(job, path, bytes,
                          "its name comes from inside the input (--overwrite keeps no copy)") &&
           (job->tool->dry_run || xr_make_parents(path, &job->error)) &&
           xr_write_result(job, path, bytes);
}

static bool add_to_batch(xr_job *job, xr_file_batch *batch, xr_new_file file)
{
    if (!xr_check_not_an_input(job->run, NULL, file.path, &job->error))
        return false;
    if (job->tool->dry_run || strcmp(file.path, "-") == 0)
        return xr_write_result(job, file.path, file.bytes);
    if (!xr_check_or_back_up_option_file(job, file.path, file.bytes) ||
        !open_output(job, file.path, true))
        return false;
    xr_output *const output = job->result;
    job->result = NULL;
    xr_output_write(output, file.bytes);
    return xr_batch_add(batch, output, &job->error);
}

bool xr_write_together(xr_job *job, const xr_new_file *files, size_t count)
{
    xr_file_batch batch = {.arena = job->arena};
    xr_push_cleanup(xr_release_batch, &batch);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = add_to_batch(job, &batch, files[i]);
    done = done && xr_batch_commit(&batch, &job->error);
    xr_pop_cleanup();
    return done;
}
