#include "compile.h"

#include "cli/converted.h"

typedef struct {
    const char *game, *smoothing;
    bool high_quality;
} settings;

/* Stored normals leave nothing to the smoothing, and nor do numbers that are all 0. */
static bool depends_on_smoothing(const xr_node *root)
{
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        const xr_node *const table = xr_record(xr_branch(mesh, "smoothing"), "smoothing");
        for (size_t i = 0; table && i < table->count && !xr_branch(mesh, "normals"); i++)
            if (xr_cell(table, i, 0) != 0)
                return true;
    }
    return false;
}

static bool convert(xr_job *job, xr_file *file)
{
    const settings *const chosen = job->context;
    const char *const path = xr_result_path(job, ".ogf");
    if (!path || !xr_load(job, file) || !xr_has_sound_geometry(file, &job->error))
        return false;
    const xr_node *const object = file->tree.root;
    compilation state = {.target = {.skeleton = &state.model,
                                    .like = object,
                                    .for_soc = xr_names_soc(chosen->game),
                                    .high_quality = chosen->high_quality},
                         .error = &job->error};
    const bool has_groups = xr_names_soc(chosen->smoothing ? chosen->smoothing : chosen->game);
    if (!xr_read_object(&state.model, job->arena, object,
                        has_groups ? XR_SOC_SMOOTHING : XR_COP_SMOOTHING, &state.losses))
        return xr_fail(&job->error, "out of memory");
    if (!xr_write_converted(job, path, compile_model(&state, job->arena), &state.losses))
        return false;
    if (!chosen->smoothing && !has_groups && xr_likely_smoothing(object) == XR_SOC_SMOOTHING &&
        depends_on_smoothing(object))
        xr_say(job, "the smoothing was read as CoP's but looks like SoC's; see --smoothing");
    return true;
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    xr_tool tool = {
        .name = "xr-object2ogf",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [--game soc|cop] [--smoothing "
                 "soc|cop] [--hq] "
                 "[FILE|DIR...]",
        .summary = "Compile the SDK's .object models to .ogf.",
        .example = "xr-ogf2object cop.ogf | xr-object2ogf --game soc > soc.ogf",
        .formats = "object",
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_GAME(chosen.game),
        {0, "smoothing", "soc|cop", "whose smoothing the model has (default: that of --game)",
         .text = &chosen.smoothing},
        XR_OPTION_HQ(chosen.high_quality),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_hq(&tool, chosen.game, chosen.high_quality);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .context = &chosen});
}
