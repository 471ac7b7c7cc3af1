#include "compile.h"

#include "convert/converted.h"
#include "model/source_model.h"

typedef struct {
    const char *game, *smoothing;
    bool high_quality, rigid, sort_bones;
    float mass;
} settings;

static xr_smoothing smoothing_of(const char *game)
{
    return xr_names_soc(game) ? XR_SOC_SMOOTHING : XR_COP_SMOOTHING;
}

static bool read_source(xr_job *job, compilation *state)
{
    const settings *const chosen = job->context;
    const xr_node *const object = state->target.like;
    xr_model *const model = &state->model;
    const xr_smoothing smoothing =
        chosen->smoothing ? smoothing_of(chosen->smoothing)
                          : xr_likely_smoothing(job->arena, object, smoothing_of(chosen->game));
    if (!xr_read_game_skeleton(model, job->arena, object, chosen->sort_bones, &state->losses) ||
        !xr_read_source_meshes(model, job->arena, object, smoothing, &state->losses))
        return false;
    state->is_made_rigid = chosen->rigid && model->bone_count == 0;
    if (state->is_made_rigid)
        return make_rigid(model, job->arena, chosen->mass);
    xr_add_loss(&state->losses, chosen->rigid ? model->bone_count : 0,
                "--rigid has no effect, since the model has bones of its own");
    return true;
}

static bool convert(xr_job *job, xr_file *file)
{
    const settings *const chosen = job->context;
    const char *const path = xr_result_path(job, ".ogf");
    if (!path || !xr_load(job, file) || !xr_has_sound_geometry(file, &job->error))
        return false;
    compilation state = {.target = {.skeleton = &state.model,
                                    .like = file->tree.root,
                                    .for_soc = xr_names_soc(chosen->game),
                                    .high_quality = chosen->high_quality},
                         .error = &job->error};
    if (!read_source(job, &state))
        return xr_fail(&job->error, "out of memory");
    return xr_write_converted(job, path, compile_model(&state, job->arena), &state.losses);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    const char *mass = NULL;
    xr_tool tool = {
        .name = "xr-object2ogf",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [--game soc|cop] [--smoothing "
                 "soc|cop] [--hq] [--rigid [--mass KG]] [--sort-bones] [FILE|DIR...]",
        .summary = "Compile the SDK's .object models to .ogf.",
        .example = "xr-ogf2object cop.ogf | xr-object2ogf --game soc > soc.ogf",
        .formats = {{&xr_object_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_GAME(chosen.game),
        {0, "smoothing", "soc|cop", "whose smoothing the model has (default: what it shows)",
         .text = &chosen.smoothing},
        XR_OPTION_HQ(chosen.high_quality),
        {0, "rigid", NULL, "give a model without bones one, with a box shape for physics",
         .flag = &chosen.rigid},
        {0, "mass", "KG", "the mass of that bone (default: 10)", .text = &mass},
        {0, "sort-bones", NULL, "put the bones in the SDK's order", .flag = &chosen.sort_bones},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_hq(&tool, chosen.game, chosen.high_quality);
    if (mass && !chosen.rigid)
        xr_usage_error(&tool, "--mass needs --rigid; for a model with bones, use xr-set mass=KG");
    chosen.mass = (float)xr_positive_number(&tool, "mass", mass, 10);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .context = &chosen});
}
