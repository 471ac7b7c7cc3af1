/* xr-skls2omf compiles the SDK's source motions for the game. With -C each input becomes an .omf;
 * otherwise the motions of all inputs go into one. */
#include "base/path.h"
#include "convert/converter.h"
#include "convert/shared_partitions.h"
#include "formats/omf.h"
#include "game/asset_name.h"
#include "model/compile.h"
#include "model/read.h"
#include "model/write.h"

/* The motions that go into one .omf. */
typedef struct {
    xr_motions motions;
    const xr_node *model; /* the root of the first input that has a skeleton, or NULL */
    const char *model_path;
} motion_set;

typedef struct {
    const char *game, *skeleton, *partitions;
    bool high_quality;
    xr_globs globs;
    xr_shared_partitions shared;

    /* Without -C, the motions of all inputs wait here for the last. */
    xr_arena arena;
    motion_set gathered;
    bool is_whole; /* no input has failed */
} settings;

static bool read_motions(xr_job *job, const xr_file *file, motion_set *set)
{
    const settings *const chosen = job->context;
    xr_arena *const arena = file->tree.arena;
    if (xr_failed(&file->problem))
        return xr_fail(&job->error, "%s", file->problem.text);
    if (!set->model && xr_first(xr_newest_branch(file->tree.root, "bones"))) {
        set->model = file->tree.root;
        set->model_path = file->name ? xr_copy(arena, file->name, strlen(file->name)) : NULL;
    }
    /* The SDK names the motion of an .skl after its file. */
    const bool is_skl = xr_has_format(file, "skl") && file->name &&
                        xr_has_extension(file->name, file->format->signature->extensions);
    const char *const file_name = is_skl ? xr_name_after_file(arena, file->name) : NULL;
    XR_BRANCHES (records, xr_branch(file->tree.root, "motions")) {
        const char *const name = file_name ? file_name : xr_get_string(records, "name");
        xr_motion motion;
        if (!xr_is_selected(chosen->globs, name))
            continue;
        if (!xr_read_motion(&motion, arena, records, &job->error))
            return false;
        motion.name = name;
        XR_APPEND(arena, set->motions, motion);
    }
    return true;
}

/* Reads the bones of the target's `like`, or if that is NULL, those that the motion `first` moves.
 * The bones of an .object get the order that xr-object2ogf gives them. */
static void read_bones(xr_arena *arena, const xr_motion_target *target, xr_model *model,
                       const xr_motion *first, xr_warnings *warnings)
{
    if (target->lacks_bind_pose) { /* an .omf or a motion gives only the names of the bones */
        const xr_node *const omf = target->like;
        const xr_strings names = omf ? xr_track_names(arena, omf) : (xr_strings){0};
        model->bone_count = omf ? names.count : first->track_count;
        model->bones = XR_NEW(arena, xr_bone, model->bone_count);
        for (size_t i = 0; i < model->bone_count; i++)
            model->bones[i] = (xr_bone){omf ? names.items[i] : first->tracks[i].bone, XR_NO_PARENT,
                                        XR_IDENTITY, XR_IDENTITY, NULL};
    } else if (xr_record(xr_holder_of_object_flags(target->like), "object_flags")) {
        xr_read_game_skeleton(model, arena, target->like, false, warnings);
    } else {
        xr_read_skeleton(model, arena, xr_branch(target->like, "bones"));
    }
}

static bool load_skeleton(xr_job *job, const char *path, const xr_node **root)
{
    xr_file file;
    if (!xr_load_path(job->arena, path,
                      XR_FORMATS(&xr_ogf_format, &xr_object_format, &xr_omf_format), &file,
                      &job->error))
        return false;
    *root = file.tree.root;
    const bool has_bones = xr_has_format(&file, "ogf,object")
                               ? xr_count_branches(xr_newest_branch(*root, "bones")) > 0
                               : xr_count_tracks(*root) > 0;
    return has_bones ||
           xr_fail(&job->error, "--skeleton %s: expected an .ogf, .object or .omf with bones",
                   path);
}

static bool write_motions(xr_job *job, const char *path, const motion_set *set)
{
    settings *const chosen = job->context;
    const xr_motion *const motions = set->motions.items;
    const size_t count = set->motions.count;
    if (count == 0 && chosen->globs.count > 0)
        return xr_fail(&job->error, "-m matches none of the motions; xr-dump -k name lists them");
    if (count == 0 && !chosen->skeleton)
        return xr_fail(&job->error,
                       "there are no motions to compile; for an .omf without any, use --skeleton");
    xr_model skeleton = {0};
    xr_tree tree;
    xr_warnings warnings = {0};
    xr_motion_target target = {.skeleton = &skeleton,
                               .like = set->model,
                               .game = xr_game_named(chosen->game),
                               .high_quality = chosen->high_quality};
    const xr_node *const root = xr_start_records(&tree, job->arena, &xr_omf_format);
    if ((chosen->skeleton && !load_skeleton(job, chosen->skeleton, &target.like)) ||
        !xr_load_partitions(job, chosen->partitions, &target.partitions))
        return false;
    target.lacks_bind_pose = !xr_newest_branch(target.like, "bones");
    read_bones(job->arena, &target, &skeleton, motions, &warnings);
    const char *missing = NULL;
    if (!target.partitions)
        target.partitions = xr_find_shared_partitions(
            &chosen->shared, job->arena, chosen->skeleton ? chosen->skeleton : set->model_path,
            target.like, &missing);
    if (missing && xr_has_partitions(set->model)) {
        target.partitions = set->model;
        missing = NULL;
    }
    if (!xr_compile_motions(&tree, motions, count, &target, &warnings, &job->error) ||
        !xr_write_converted(job, path, root, &warnings))
        return false;
    if (missing)
        xr_say(job,
               "all bones are in one partition, since %s is not at hand; see -G and --partitions",
               missing);
    return true;
}

static bool convert(xr_job *job, xr_file *file)
{
    motion_set set = {0};
    const char *const path = xr_result_path(job, ".omf");
    xr_decode_file(file, job->arena);
    return path && read_motions(job, file, &set) && write_motions(job, path, &set);
}

static bool gather(xr_job *job, xr_file *file)
{
    settings *const all = job->context;
    file->bytes.data = (const uint8_t *)xr_copy(&all->arena, file->bytes.data, file->bytes.size);
    xr_decode_file(file, &all->arena);
    return read_motions(job, file, &all->gathered);
}

/* An .omf that lacks some of its motions would stop the game, so none is written after an error. */
static bool gather_path(xr_job *job)
{
    settings *const all = job->context;
    const bool done = xr_each_file(job, gather);
    all->is_whole &= done && !job->failed;
    return done;
}

static bool write_gathered(xr_job *job)
{
    const settings *const all = job->context;
    return all->is_whole &&
           write_motions(job, job->tool->output ? job->tool->output : "-", &all->gathered);
}

static bool holds_motions_alone(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_word_index(".skls,.skl", xr_text_of(xr_extension(path))) >= 0;
}

int main(int argc, char **argv)
{
    settings chosen = {.is_whole = true};
    xr_tool tool = {
        .name = "xr-skls2omf",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [-m GLOB] [-G PLACE] "
                 "[--skeleton MODEL] [--partitions FILE] [--game " XR_GAME_NAMES
                 "] [--hq] [FILE|DIR...]",
        .summary = "Compile the motions of .skls, .skl and .object files to an .omf.",
        .example = "xr-skls2omf --skeleton dog.ogf -o dog_animation.omf dog.skls",
        .formats = {{&xr_skls_format, &xr_skl_format, &xr_object_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_MOTIONS(chosen.globs),
        XR_OPTION_GAMEDATA(chosen.shared.gamedata),
        {0, "skeleton", "MODEL", "take the bones and partitions from this model or .omf",
         .text = &chosen.skeleton},
        XR_OPTION_PARTITIONS(chosen.partitions),
        XR_OPTION_GAME(chosen.game),
        XR_OPTION_HQ(chosen.high_quality),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_hq(&tool, chosen.game, chosen.high_quality);
    xr_open_shared_partitions(&chosen.shared, &tool);
    xr_work work = {.on_file = convert, .wants = holds_motions_alone, .context = &chosen};
    if (!tool.directory)
        work = (xr_work){.on_path = gather_path,
                         .wants = holds_motions_alone,
                         .finish = write_gathered,
                         .context = &chosen,
                         .serial = true,
                         .reads_archived = true};
    const int status = xr_run_tool(&tool, &work);
    xr_close_shared_partitions(&chosen.shared);
    xr_arena_free(&chosen.arena);
    return status;
}
