/* xr-merge combines the changes that two mods make to one file, or to the files of one folder. This
 * file decides what becomes of each file as a whole, and writes it. */
#include "base/confined.h"
#include "cli/guard.h"
#include "cli/listed_path.h"
#include "cli/result.h"
#include "folder_ties.h"
#include "layout.h"

typedef struct {
    xr_version_list files;
    const char **causes; /* for each file, why it conflicts with another one, or NULL */
    const char **names;  /* for each file, its path below the folder of the result */
    const char *our_folder;
    const char *base_archive; /* one that lies in the base folder, or NULL */
    bool ours_wins, theirs_wins, overlay, in_place;
} settings;

static bool is_same(const xr_file *a, const xr_file *b)
{
    return !a->name == !b->name && xr_same_bytes(a->bytes, b->bytes);
}

/* Returns the side that has the result, or BASE if the records must be merged. */
static version side_without_conflict(const settings *all, const xr_file *files)
{
    if (all->overlay && (!files[OURS].name || !files[THEIRS].name))
        return files[OURS].name ? OURS : THEIRS;
    if (is_same(&files[OURS], &files[THEIRS]) || is_same(&files[BASE], &files[THEIRS]))
        return OURS;
    return is_same(&files[BASE], &files[OURS]) ? THEIRS : BASE;
}

/* The result has no name if the file is deleted. */
static bool merge_file(merger *merge, const settings *all, xr_file *result)
{
    const xr_file *const files = merge->files;
    const version side = side_without_conflict(all, files);
    const char *const cause = all->causes[merge->job->index];
    *result = files[side == BASE || cause ? merge->winner : side];
    if (cause)
        return take_whole_file(merge, cause);
    if (side != BASE)
        return true;
    if (!files[OURS].name || !files[THEIRS].name) {
        const version keeper = files[OURS].name ? OURS : THEIRS;
        return take_whole_file(
            merge, xr_sprintf(merge->arena,
                              "%s changes the file, and %s deletes it (if the mods hold only the "
                              "files that they change, use --overlay)",
                              side_name(keeper), side_name(other_side(keeper))));
    }
    if (!files[BASE].name && all->base_archive)
        return take_whole_file(
            merge, xr_sprintf(merge->arena,
                              "both sides add the file, unless it is in an archive such as %s; "
                              "then name that as the base, or extract it with xr-db -x",
                              all->base_archive));
    /* Git gives an empty base for a file that both sides add. */
    if (files[BASE].bytes.size == 0 && !(files[BASE].name && xr_is_of_kind(files, XR_KIND_CONFIG)))
        return take_whole_file(merge, "both sides add the file, with different contents");
    return merge_records(merge, &result->bytes);
}

static const char *path_in_folder(xr_job *job, const settings *all)
{
    const char *const name = all->names[job->index];
    return xr_join_path(job->arena, all->in_place ? all->our_folder : job->tool->directory, name);
}

/* With -i, each file that changes is listed. */
static bool replace_ours(xr_job *job, const char *path, const xr_file *ours, const xr_file *result)
{
    const settings *const all = job->context;
    if (is_same(ours, result))
        return true;
    if (!ours->name && !xr_stays_under(all->our_folder, path, &job->error))
        return false;
    if (!job->tool->dry_run && !(result->name ? xr_make_parents(path, &job->error) &&
                                                    xr_write_file(path, result->bytes, &job->error)
                                              : xr_remove_file(path, &job->error)))
        return false;
    xr_list_path(job->out, path);
    if (!result->name)
        xr_say(job, "theirs deletes the file");
    return true;
}

static bool write_in_folder(xr_job *job, const xr_file *ours, const xr_file *result)
{
    const settings *const all = job->context;
    const char *const path = path_in_folder(job, all);
    if (all->in_place)
        return replace_ours(job, path, ours, result);
    if (result->name)
        return xr_write_result(job, path, result->bytes);
    return !xr_path_exists(path) ||
           xr_fail(&job->error, "the file is not part of the result, but %s exists; remove it",
                   path);
}

static bool write_single(xr_job *job, const xr_file *ours, const xr_file *result)
{
    const settings *const all = job->context;
    if (all->in_place)
        return replace_ours(job, ours->name, ours, result);
    job->archive = all->files.archives[OURS];
    const char *const path = xr_result_path(job, NULL);
    if (!path || !xr_check_format_of_target(job, path, result->format->signature, result->bytes))
        return false;
    if (strcmp(path, "-") != 0 || job->tool->dry_run ||
        !xr_is_of_kind(result, XR_KIND_CONFIG | XR_KIND_ABTIM_SCENE))
        return xr_write_result(job, path, result->bytes);
    xr_put(job->out, result->bytes.data, result->bytes.size); /* text may go to a terminal */
    return true;
}

static bool merge_and_write(xr_job *job)
{
    const settings *const all = job->context;
    xr_file files[VERSIONS], result;
    const xr_asset_file *const *const given = all->files.items[job->index].files;
    /* The base may be the whole game, of which the mods change little. */
    if (all->overlay && !given[OURS] && !given[THEIRS])
        return write_in_folder(job, &(xr_file){0}, &(xr_file){0});
    if (!xr_read_versions(job, &all->files, files))
        return false;
    /* Only a version that was given as records has a tree by now. */
    if (all->in_place && (files[OURS].tree.root || !job->name))
        return xr_fail(&job->error,
                       "-i needs OURS to be a game file, not records or a pipe; use -o");
    merger merge = {job, job->arena, files, all->theirs_wins ? THEIRS : OURS,
                    .settles = all->ours_wins || all->theirs_wins};
    if (!merge_file(&merge, all, &result))
        return xr_fail(
            &job->error,
            "nothing is written for this file (conflicts: %zu); make the sides agree, or "
            "choose one with --ours or --theirs",
            merge.conflicts);
    return (all->files.in_folders ? write_in_folder : write_single)(job, &files[OURS], &result);
}

static bool lies_in(xr_arena *arena, const char *path, const char *folder)
{
    char real[XR_PATH_SIZE];
    while (!xr_os_real_path(path[0] ? path : ".", real)) {
        if (strlen(path) < 2)
            return false;
        path = xr_folder_of(arena, xr_copy(arena, path, strlen(path) - 1));
    }
    for (char *end = real + strlen(real); end && end > real; end = strrchr(real, '/')) {
        *end = '\0';
        if (xr_is_same_file(real, folder))
            return true;
    }
    return false;
}

static void check_usage(xr_tool *tool, const settings *all)
{
    if (!all->files.in_folders && all->overlay)
        xr_usage_error(tool, "--overlay is for folders");
    if (all->files.in_folders && !tool->directory && !all->in_place)
        xr_usage_error(tool, "to merge folders, use -C DIR, or -i to change OURS");
    for (size_t i = 0; i < VERSIONS; i++) {
        const char *const operand = tool->operands.items[i];
        if (all->files.in_folders && tool->directory &&
            lies_in(&tool->arena, tool->directory, operand))
            xr_usage_error(tool,
                           "the result would be written into %s; give -C another folder, or "
                           "use -i to change OURS",
                           operand);
        if (!all->files.in_folders && i != OURS)
            XR_APPEND(&tool->arena, tool->option_files, operand);
    }
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-merge",
        .usage = "[--ours | --theirs] [--overlay] [-f FORMAT] [-j N] [-n] [-i | -o FILE | -C DIR] "
                 "BASE OURS THEIRS",
        .summary = "Combine the changes that two mods make to one file or folder.",
        .example = "xr-merge -o both.omf stock.omf mod_a.omf mod_b.omf",
        .formats = xr_all_formats(),
        .edits = true,
    };
    settings all = {0};
    const xr_option options[] = {
        {0, "ours", NULL, "settle each conflict as OURS has it", .flag = &all.ours_wins},
        {0, "theirs", NULL, "settle each conflict as THEIRS has it", .flag = &all.theirs_wins},
        {0, "overlay", NULL, "a file that a mod lacks is unchanged, not deleted",
         .flag = &all.overlay},
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_IN_PLACE(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_FORMAT(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, options, argc, argv);
    if (all.ours_wins && all.theirs_wins)
        xr_usage_error(&tool, "--ours and --theirs exclude one another");
    if (!xr_list_versions(&tool, VERSIONS, &all.files)) {
        xr_arena_free(&tool.arena);
        return XR_EXIT_BAD_INPUT;
    }
    all.our_folder = tool.operands.items[OURS];
    all.in_place = tool.in_place;
    check_usage(&tool, &all);
    check_same_level(&tool, &all.files);
    all.base_archive = archive_in_base(&tool, &all.files);
    all.names = names_in_result(&tool.arena, &all.files);
    const version winner = all.ours_wins ? OURS : all.theirs_wins ? THEIRS : BASE;
    all.causes = find_folder_conflicts(&tool, &all.files, winner, all.overlay);
    /* The loop over inputs would drop files that are links to one another, and so miscount them. */
    tool.in_place = false;
    tool.edits = !all.files.in_folders;
    return xr_run_on_versions(&tool, &all.files,
                              &(xr_work){.on_path = merge_and_write, .context = &all});
}
