/* xr-gltf2object converts glTF to .object. restore.h says what it gives back to a model. */
#include "restore.h"

#include "model/write.h"

typedef struct {
    const char *game, *partitions, *like;
    bool drops_bones, no_motions, double_sided;
    xr_globs globs;
    xr_load_options sources;
} settings;

/* Restores the motions that -m selects from the original's own, or those of the .omf files that it
 * names. All that is not a mesh, bone or motion is taken from the original too. */
static bool take_from_original(xr_job *job, settings *chosen, restoration *work,
                               xr_object_source *source)
{
    xr_motions all = {0}, old = {0};
    source->like = work->like->file.tree.root;
    if (!chosen->no_motions &&
        (work->asset->motions.count > 0 || xr_branch(source->like, "motions"))) {
        const char *const name = job->name;
        job->name = chosen->like;
        const bool is_read = xr_gather_motions(job, &chosen->sources, &work->like->file, &all);
        job->name = name;
        if (!is_read)
            return false;
    }
    for (size_t i = 0; i < all.count; i++)
        if (xr_is_selected(chosen->globs, all.items[i].name))
            XR_APPEND(job->arena, old, all.items[i]);
    if (!xr_has_partitions(source->like) && old.count > 0)
        source->partitions = old.items->records->parent->parent;
    return restore_motions(work, old);
}

static void note_lost_records(xr_job *job, const xr_gltf_asset *asset, xr_warnings *warnings)
{
    if (!asset->has_skin)
        return;
    if (!has_bone_records(&asset->model)) {
        xr_say(job, "the bones carry no X-Ray records, so they get no collision shapes and keep "
                    "the axes of the 3D program. If the model came from an .ogf or .object, name "
                    "that with --like, or its .omf files will not fit");
        return;
    }
    for (size_t i = 0; i < asset->motions.count; i++)
        xr_add_warning(
            warnings, !asset->motions.items[i].records,
            "animations carry no X-Ray records, so they get the default flags and speed, "
            "and no marks (--like takes those from the original)");
}

/* An .omf holds the position of every bone, so it fits only the skeleton that it was made for. */
static void note_omf_misfits(const restoration *work, const xr_node *records, size_t lost_bones)
{
    const xr_model *const model = &work->asset->model;
    if (xr_motion_refs_to_keep(work->import->arena, records).count == 0)
        return;
    size_t added = 0;
    for (size_t i = 0; i < model->bone_count; i++)
        added += work->like ? i >= work->like->model.bone_count : !model->bones[i].records;
    xr_add_warning(work->import->warnings, work->moved_bones,
                   "bones have moved from where the model's .omf files put them, so those will "
                   "distort it (make new ones with xr-skls2omf)");
    xr_add_warning(work->import->warnings, work->has_moved_root && work->moved_bones == 0,
                   "root bones have been moved or turned, which the model's .omf files will undo "
                   "(make new ones with xr-skls2omf)");
    xr_add_warning(
        work->import->warnings, added + lost_bones,
        "bones differ from those of the model's .omf files, so the game cannot play them "
        "(make new ones with xr-skls2omf, or delete the new bones; xr-dump -k name lists "
        "them last)");
}

static bool convert(xr_job *job)
{
    settings *const chosen = job->context;
    xr_gltf_choices choices = xr_choose_motions(&chosen->globs);
    choices.no_motions = chosen->no_motions;
    choices.double_sided = chosen->double_sided;
    xr_warnings warnings = {0};
    xr_import import;
    xr_gltf gltf;
    xr_gltf_asset asset;
    xr_original like;
    restoration work = {&import, &gltf, &asset, .like = chosen->like ? &like : NULL};
    const char *const path = xr_result_path(job, ".object");
    if (!path || !xr_start_import(job, &warnings, &import) || !xr_open_gltf(&gltf, &import) ||
        (work.like && !xr_load_original(job, chosen->like, &warnings, &like)))
        return false;
    if (work.like) {
        choices.keeps_key_rate = true;
        choices.gets_skeleton = like.model.bone_count > 0;
        choices.find_surface = xr_find_original_surface;
        choices.original = &like;
    }
    if (!xr_read_gltf_model(&gltf, &choices, &asset))
        return false;
    if (!work.like)
        note_lost_records(job, &asset, &warnings);
    xr_object_source source = {
        .model = &asset.model, .like = asset.like, .game = xr_game_named(chosen->game)};
    if (!restore_skeleton(&work) || (chosen->drops_bones && !drop_unused_bones(&work)) ||
        (work.like && !take_from_original(job, chosen, &work, &source)))
        return false;
    note_omf_misfits(&work, source.like, work.like ? 0 : work.dropped_bones);
    if (choices.wants && asset.motions.count == 0 && !job->several)
        return xr_fail(
            &job->error,
            "no animation matches -m; without it, `xr-info --motions` lists those of the result");
    source.motions = asset.motions.items;
    source.motion_count = asset.motions.count;
    return xr_load_partitions(job, chosen->partitions, &source.partitions) &&
           xr_write_imported(job, path, &source, &warnings);
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    xr_tool tool = {
        .name = "xr-gltf2object",
        .usage =
            "[-o FILE | -C DIR] [-n] [-j N] [--game " XR_GAME_NAMES "] [-m GLOB | --no-motions] "
            "[--like FILE [-G PLACE] [--motions FILE]] [--partitions FILE] [--double-sided] "
            "[--drop-unused-bones] [FILE|DIR...]",
        .summary = "Convert glTF, with its skin and animations, to the SDK's .object.",
        .example = "xr-gltf2object --like gun.ogf gun.glb | xr-object2ogf -o new.ogf",
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_IMPORT(tool),
        XR_OPTION_GAME(chosen.game),
        XR_OPTION_MOTIONS(chosen.globs),
        {0, "no-motions", NULL, "leave the animations out", .flag = &chosen.no_motions},
        {0, "like", "FILE", "restore from this .ogf or .object what a 3D program has lost",
         .text = &chosen.like},
        XR_OPTION_GAMEDATA(chosen.sources.gamedata),
        XR_OPTION_MOTION_FILES(chosen.sources),
        XR_OPTION_PARTITIONS(chosen.partitions),
        {0, "double-sided", NULL, "keep two sides on Blender's opaque materials too",
         .flag = &chosen.double_sided},
        {0, "drop-unused-bones", NULL, "leave out bones that have no weight",
         .flag = &chosen.drops_bones},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (chosen.no_motions && chosen.globs.count > 0)
        xr_usage_error(&tool, "--no-motions excludes -m");
    if (!chosen.like && chosen.sources.gamedata.paths.count + chosen.sources.motion_files.count > 0)
        xr_usage_error(&tool,
                       "-G and --motions find the motions of the original; name it with --like");
    if (chosen.like)
        xr_gamedata_open(&chosen.sources.gamedata, &tool);
    const int status = xr_run_tool(
        &tool, &(xr_work){.on_path = convert, .wants = xr_has_gltf_extension, .context = &chosen});
    if (chosen.like)
        xr_gamedata_close(&chosen.sources.gamedata);
    return status;
}
