/* xr-ogf2object decompiles the game's models to the SDK's source models. */
#include "convert/converter.h"
#include "convert/shared_partitions.h"
#include "model/read.h"
#include "model/write.h"

typedef struct {
    const char *game, *partitions;
    xr_shared_partitions shared;
} settings;

static void warn_of_what_is_left_out(const xr_node *root, xr_warnings *warnings)
{
    xr_add_warning(warnings, xr_count_branches(xr_branch(root, "lod")),
                   "embedded low-detail models are left out");
    xr_add_warning(warnings, xr_count_records(xr_branch(root, "child_files"), "child_file"),
                   "meshes that are files of their own are left out");
    if (xr_record(root, "detail_flags"))
        xr_add_warning(warnings,
                       (size_t)(xr_get_integer(root, "detail_flags") != 0) +
                           (xr_get_float(root, "min_scale") != 0.5F) +
                           (xr_get_float(root, "max_scale") != 2),
                       "settings of waving and scale are left out");
}

static bool convert(xr_job *job, xr_file *file)
{
    settings *const chosen = job->context;
    xr_model model;
    xr_warnings warnings = {0};
    const char *const path = xr_result_path(job, ".object");
    xr_load(job, file);
    if (!path || !xr_read_model(file, &model, &job->error))
        return false;
    if (!model.meshes && model.bone_count == 0)
        return xr_fail(&job->error, "there is no mesh or bone in it; xr-dump -s shows what it has");
    xr_object_source source = {
        .model = &model, .like = file->tree.root, .game = xr_game_named(chosen->game)};
    warn_of_what_is_left_out(source.like, &warnings);
    source.motions = xr_read_motions(job->arena, xr_branch(source.like, "motions"),
                                     &source.motion_count, &job->error);
    if (!source.motions || !xr_load_partitions(job, chosen->partitions, &source.partitions))
        return false;
    const char *missing = NULL;
    if (!source.partitions)
        source.partitions = xr_find_shared_partitions(&chosen->shared, job->arena, job->name,
                                                      source.like, &missing);
    xr_node *const object = xr_write_object(job->arena, &source, &warnings);
    xr_note_closed_seams(job->arena, &model, object);
    if (!xr_write_converted(job, path, object, &warnings))
        return false;
    if (xr_bind_pose_warning(source.like))
        xr_say(job, "%s", xr_bind_pose_warning(source.like));
    const xr_places *const game = missing ? xr_job_places(job, &chosen->shared.gamedata) : NULL;
    if (game && !xr_places_are_empty(game))
        xr_say(job, "the partitions are left out, since %s is not at hand; see -G and --partitions",
               missing);
    return true;
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    xr_tool tool = {
        .name = "xr-ogf2object",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [-G PLACE] [--game " XR_GAME_NAMES "] "
                 "[--partitions FILE] [FILE|DIR...]",
        .summary = "Decompile .ogf and .dm models to the SDK's .object.",
        .example = "xr-ogf2object -o dog.object dog.ogf",
        .formats = {{&xr_ogf_format, &xr_dm_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_GAMEDATA(chosen.shared.gamedata),
        XR_OPTION_GAME(chosen.game),
        XR_OPTION_PARTITIONS(chosen.partitions),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_open_shared_partitions(&chosen.shared, &tool);
    const int status = xr_run_tool(&tool, &(xr_work){.on_file = convert, .context = &chosen});
    xr_close_shared_partitions(&chosen.shared);
    return status;
}
