#include "base/path.h"
#include "cli/import.h"
#include "exchange/obj_read.h"

static bool convert(xr_job *job)
{
    const char *const *const game = job->context;
    xr_losses losses = {0};
    xr_import import;
    xr_model model;
    const xr_object_source source = {.model = &model, .for_soc = xr_names_soc(*game)};
    const char *const path = xr_result_path(job, ".object");
    return path && xr_start_import(job, &losses, &import) && xr_read_obj(&import, &model) &&
           xr_write_imported(job, path, &source, &losses);
}

static bool wants_obj(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
}

int main(int argc, char **argv)
{
    const char *game = NULL;
    xr_tool tool = {
        .name = "xr-obj2object",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--game soc|cop] [FILE|DIR...]",
        .summary = "Convert Wavefront OBJ to the SDK's .object.",
        .example = "xr-obj2object crate.obj | xr-object2ogf > crate.ogf",
    };
    const xr_option table[] = {XR_OPTIONS_OF_IMPORT(tool), XR_OPTION_GAME(game), {0}};
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_tool(&tool, &(xr_work){.on_path = convert, .wants = wants_obj, .context = &game});
}
