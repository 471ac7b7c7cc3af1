#include "convert/import.h"

#include "base/cleanup.h"
#include "base/confined.h"

/* Reads a file that the input names, relative to the folder of the input. */
static bool read_beside(void *context, const char *name, xr_bytes *bytes, xr_error *error)
{
    xr_job *const job = context;
    const char *const folder =
        xr_sprintf(job->arena, "%.*s.", (int)(xr_base_name(job->path) - job->path), job->path);
    const char *const path = xr_join_path(job->arena, folder, name);
    if (job->tool->output && xr_is_same_file(path, job->tool->output)) {
        xr_fail(&job->error,
                "%s: the result would replace this file, which the input needs; use "
                "another name after -o",
                job->tool->output);
        return xr_fail(error, "it is also the output");
    }
    xr_buffer contents = {0};
    xr_push_cleanup(xr_release_buffer, &contents);
    if (xr_confined_read(&(xr_confined){.root = folder}, xr_text_of(name), XR_LARGEST_FILE,
                         &contents, error))
        *bytes = (xr_bytes){(const uint8_t *)xr_copy(job->arena, contents.data, contents.size),
                            contents.size};
    xr_pop_cleanup();
    return !xr_failed(error);
}

bool xr_start_import(xr_job *job, xr_warnings *warnings, xr_import *import)
{
    *import = (xr_import){.arena = job->arena,
                          .warnings = warnings,
                          .error = &job->error,
                          .warn = xr_say_warning,
                          .context = job};
    if (!xr_input_open(job->input, job->path, &job->error))
        return false;
    if (job->name && !xr_is_special(job->path))
        import->read = read_beside;
    return xr_input_all(job->input, &import->bytes, &job->error);
}

bool xr_has_gltf_extension(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_word_index(".glb,.gltf", xr_text_of(xr_extension(path))) >= 0;
}

static bool is_chosen(const void *globs, const char *name)
{
    return xr_is_selected(*(const xr_globs *)globs, name);
}

xr_gltf_choices xr_choose_motions(const xr_globs *globs)
{
    return (xr_gltf_choices){.wants = globs->count > 0 ? is_chosen : NULL, .context = globs};
}

bool xr_write_imported(xr_job *job, const char *path, const xr_object_source *source,
                       xr_warnings *warnings)
{
    xr_tree tree = {job->arena, .root = xr_write_object(job->arena, source, warnings)};
    if (source->model->meshes && !xr_first(xr_branch(tree.root, "meshes")))
        return xr_fail(&job->error, "all its faces are degenerate: each has two corners in one "
                                    "place, so nothing is left to show");
    XR_BRANCHES (surface, xr_branch(tree.root, "surfaces"))
        xr_add_warning(warnings, !xr_get_string(surface, "texture")[0],
                       "surfaces have no texture, which the game needs");
    xr_add_copy(&tree, tree.root, xr_branch(source->like, "transform"));
    return xr_write_converted(job, path, tree.root, warnings);
}
