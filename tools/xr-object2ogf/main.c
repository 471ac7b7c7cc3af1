/* xr-object2ogf compiles the SDK's source models for the game. compile.h describes the steps. */
#include "compile.h"

#include "convert/converter.h"
#include "model/read.h"

enum { PROGRESSIVE = 2 }; /* one of an .object's flags */

typedef struct {
    const char *game, *smoothing;
    bool high_quality, rigid, sort_bones, no_progressive, keep_order;
    float mass;
} settings;

static void read_source(xr_job *job, compilation *state)
{
    const settings *const chosen = job->context;
    const xr_node *const object = state->target.like;
    xr_model *const model = &state->model;
    const bool edge_flags =
        chosen->smoothing
            ? xr_game_named(chosen->smoothing)->smooths_by_edge_flags
            : xr_has_edge_flags(job->arena, object, state->target.game->smooths_by_edge_flags);
    xr_read_game_skeleton(model, job->arena, object, chosen->sort_bones, &state->warnings);
    xr_read_object_meshes(model, job->arena, object, edge_flags, &state->warnings);
    state->is_made_rigid = chosen->rigid && model->bone_count == 0;
    if (state->is_made_rigid)
        make_rigid(model, job->arena, chosen->mass);
    else if (chosen->rigid)
        xr_add_warning(&state->warnings, model->bone_count,
                       "--rigid has no effect, since the model has bones of its own");
}

static bool convert(xr_job *job, xr_file *file)
{
    const settings *const chosen = job->context;
    const char *const path = xr_result_path(job, ".ogf");
    xr_load(job, file);
    if (!path || !xr_has_sound_geometry(file, &job->error))
        return false;
    const int64_t flags =
        xr_get_integer(xr_holder_of_object_flags(file->tree.root), "object_flags");
    compilation state = {.target = {.skeleton = &state.model,
                                    .like = file->tree.root,
                                    .game = xr_game_named(chosen->game),
                                    .high_quality = chosen->high_quality},
                         .is_progressive =
                             flags & PROGRESSIVE && !chosen->no_progressive && !chosen->keep_order,
                         .keeps_order = chosen->keep_order,
                         .error = &job->error};
    read_source(job, &state);
    const xr_node *const root = xr_start_records(&state.tree, job->arena, &xr_ogf_format);
    return fit_to_engine(&state) && add_model(&state) &&
           xr_write_converted(job, path, root, &state.warnings);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    const char *mass = NULL;
    xr_tool tool = {
        .name = "xr-object2ogf",
        .usage =
            "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [--game " XR_GAME_NAMES "] [--smoothing "
            "GAME] [--hq] [--rigid [--mass KG]] [--sort-bones] [--no-progressive] [--keep-order] "
            "[FILE|DIR...]",
        .summary = "Compile the SDK's .object models to .ogf.",
        .example = "xr-ogf2object cop.ogf | xr-object2ogf --game soc > soc.ogf",
        .formats = {{&xr_object_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_GAME(chosen.game),
        {0, "smoothing", XR_GAME_NAMES,
         "read smoothing as this game's SDK does (default: detect it)", .text = &chosen.smoothing},
        XR_OPTION_HQ(chosen.high_quality),
        {0, "rigid", NULL, "give a model without bones one, with a box shape for physics",
         .flag = &chosen.rigid},
        {0, "mass", "KG", "the mass of that bone (default: 10)", .text = &mass},
        {0, "sort-bones", NULL, "put the bones in the SDK's order", .flag = &chosen.sort_bones},
        {0, "no-progressive", NULL, "make no levels of detail, even for a progressive object",
         .flag = &chosen.no_progressive},
        {0, "keep-order", NULL,
         "keep the triangles in the source's order; implies --no-progressive",
         .flag = &chosen.keep_order},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_hq(&tool, chosen.game, chosen.high_quality);
    if (mass && !chosen.rigid)
        xr_usage_error(&tool, "--mass needs --rigid; for a model with bones, use xr-set mass=KG");
    chosen.mass = (float)xr_positive_number(&tool, "mass", mass, 10);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .context = &chosen});
}
