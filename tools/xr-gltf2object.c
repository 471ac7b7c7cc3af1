#include "cli/import.h"

typedef struct {
    const char *game, *partitions;
    xr_gltf_choices choices;
} settings;

static bool convert(xr_job *job)
{
    const settings *const chosen = job->context;
    xr_losses losses = {0};
    xr_import import;
    xr_gltf gltf;
    xr_gltf_asset asset;
    const char *const path = xr_result_path(job, ".object");
    if (!path || !xr_start_import(job, &losses, &import) || !xr_open_gltf(&gltf, &import) ||
        !xr_read_gltf_model(&gltf, &chosen->choices, &asset))
        return false;
    if (chosen->choices.wants && asset.motions.count == 0 && !job->several)
        return xr_fail(&job->error, "no animation matches -m");
    xr_object_source source = {.model = &asset.model,
                               .motions = asset.motions.items,
                               .motion_count = asset.motions.count,
                               .like = asset.like,
                               .for_soc = xr_names_soc(chosen->game)};
    return xr_load_partitions(job, chosen->partitions, &source.partitions) &&
           xr_write_imported(job, path, &source, &losses);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    xr_strings globs = {0};
    bool no_motions = false, double_sided = false;
    xr_tool tool = {
        .name = "xr-gltf2object",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--game soc|cop] [-m GLOB | --no-motions] "
                 "[--partitions FILE] [--double-sided] [FILE|DIR...]",
        .summary = "Convert glTF, with its skin and animations, to the SDK's .object.",
        .example = "xr-gltf2object gun.glb | xr-object2ogf --game soc > gun.ogf",
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_IMPORT(tool),
        XR_OPTION_GAME(chosen.game),
        XR_OPTION_MOTIONS(globs),
        {0, "no-motions", NULL, "leave the animations out", .flag = &no_motions},
        XR_OPTION_PARTITIONS(chosen.partitions),
        {0, "double-sided", NULL, "keep two sides on Blender's opaque materials too",
         .flag = &double_sided},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (no_motions && globs.count > 0)
        xr_usage_error(&tool, "--no-motions excludes -m");
    chosen.choices = xr_choose_motions(&globs);
    chosen.choices.no_motions = no_motions;
    chosen.choices.double_sided = double_sided;
    return xr_run_tool(&tool,
                       &(xr_work){.on_path = convert, .wants = xr_wants_gltf, .context = &chosen});
}
