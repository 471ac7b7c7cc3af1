#include "base/path.h"
#include "cli/result.h"
#include "exchange/obj.h"

/* NULL where there is no "beside": standard output, a device or a pipe. */
static const char *library_beside(xr_job *job, const char *path)
{
    if (strcmp(path, "-") == 0 || xr_is_special(path))
        return NULL;
    const bool is_obj = xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
    return is_obj ? xr_with_extension(job->arena, path, ".mtl")
                  : xr_sprintf(job->arena, "%s.mtl", path);
}

static bool convert(xr_job *job, xr_file *file)
{
    xr_model model;
    const char *const path = xr_result_path(job, ".obj");
    if (!path || !xr_load(job, file) || !xr_read_model(file, &model, &job->error))
        return false;
    if (!model.meshes)
        return xr_fail(&job->error, "there is no mesh in it");

    const char *const library = library_beside(job, path);
    xr_buffer *out = xr_open_result(job, path, false);
    if (!out)
        return false;
    const size_t replaced =
        xr_write_obj(out, job->arena, &model, library ? xr_base_name(library) : NULL);
    if (!xr_close_result(job))
        return false;
    if (replaced > 0)
        xr_say(job, "%zu values that are NaN or infinite are written as 0", replaced);
    if (model.bone_count > 0)
        xr_say(job, "OBJ has no skeleton: %zu bones and %zu motions are left out", model.bone_count,
               xr_count_branches(xr_branch(file->tree.root, "motions")));

    if (library && (out = xr_open_result(job, library, false)))
        xr_write_mtl(out, job->arena, &model);
    return xr_close_result(job);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-ogf2obj",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Convert models to Wavefront OBJ, with an .mtl beside each file.",
        .example = "xr-ogf2obj -o dog.obj dog.ogf",
        .formats = "ogf,object,dm,details",
    };
    const xr_option table[] = {
        XR_OPTION_OUTPUT(tool), XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool),
        XR_OPTION_FORMAT(tool), XR_OPTION_JOBS(tool),      {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert});
}
