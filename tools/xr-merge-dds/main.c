/* xr-merge-dds joins the pieces of CryEngine's split textures into whole DDS files. plan.c works
 * out the bytes; this file decides whether they may be written, and the pieces removed. */
#include "plan.h"

#include "base/cleanup.h"
#include "base/path.h"
#include "cli/guard.h"
#include "cli/listed_path.h"
#include "os/process.h"

typedef struct {
    bool delete_sources, force, salvage, alpha;
    const xr_held_signals *held; /* set if the run may replace or remove files */
} merging;

static bool is_stream(const char *path)
{
    return strcmp(path, "-") == 0 || xr_is_special(path);
}

static const char *output_path(xr_job *job, const xr_split_member *head, bool alpha)
{
    if (job->tool->output || job->tool->directory)
        return xr_result_path_of_set(job, head, alpha ? "_alpha.dds" : NULL);
    const char *const stem = xr_stem_of(job->arena, head);
    return alpha ? xr_with_extension(job->arena, stem, "_alpha.dds") : stem;
}

static bool may_replace(const merge_plan *plan, const merging *options, const char *path)
{
    xr_error *const error = &plan->job->error;
    const xr_split_set *const set = plan->main.set;
    const xr_split_member *const head = plan->main.head;
    if (!xr_status_of(path).is_file)
        return xr_fail(
            error, "%s is in the way and is not a file; move it, or use -o FILE or -C DIR", path);
    if (head->number == XR_UNNUMBERED && !options->alpha && xr_is_same_file(path, head->path))
        return ((options->force || options->delete_sources) && !plan->is_doubtful) ||
               xr_fail(error, "the result would replace this head; use %s-o FILE or -C DIR",
                       plan->is_doubtful ? "" : "--force, --delete, ");
    for (const xr_split_member *member = set->members; member < set->members + set->count; member++)
        if ((member == head || member->number != XR_UNNUMBERED || member->is_alpha) &&
            xr_is_same_file(path, member->path))
            return xr_fail(error,
                           "the result would replace its source %s; use another -o FILE or -C DIR",
                           member->path);
    if (!options->force)
        return xr_fail(error, "%s exists and is different; --force replaces it", path);
    return xr_check_not_another_asset(plan->job->tool, path, ".dds", error);
}

/* The head is removed first, so that a killed run leaves a merged file and spare parts, which no
 * later run takes for a damaged set. */
static bool remove_sources(const merge_plan *plan, const char *result)
{
    xr_job *const job = plan->job;
    for (size_t i = 0; i < plan->consumed.count; i++) {
        const char *const path = plan->consumed.items[i];
        if (xr_is_same_file(path, result))
            continue;
        xr_error cause = {0};
        if (job->tool->dry_run)
            xr_say(job, "would remove %s", path);
        else if (!xr_remove_file(path, &cause))
            return xr_fail(&job->error,
                           "%s; the result %s is complete, so remove the remaining pieces yourself",
                           cause.text, result);
    }
    return true;
}

/* This looks at the disk, since another run may have removed pieces after the folder was listed. */
static bool has_spare_pieces(const merge_plan *plan)
{
    const xr_split_set *const set = plan->main.set;
    for (const xr_split_member *member = set->members; member < set->members + set->count; member++)
        if (member != plan->main.head && xr_path_exists(member->path))
            return true;
    return false;
}

static bool carry_out(const merge_plan *plan, const merging *options, const char *path)
{
    xr_job *const job = plan->job;
    if (job->tool->output && is_stream(path))
        return xr_write_spans(job, path, &plan->spans, false);
    const bool is_merged =
        !options->alpha && !plan->differs_from_head && plan->main.head->number == XR_UNNUMBERED;
    const bool exists = xr_path_exists(path);
    if (is_merged && options->delete_sources && has_spare_pieces(plan))
        xr_say(job, "it is whole already, so the pieces beside it are not used, and are kept; "
                    "remove them if they are left from an earlier merge");
    if (exists && is_merged && xr_is_same_file(path, plan->main.head->path))
        return true;

    const bool deletes = options->delete_sources && !plan->is_doubtful && !is_merged;
    const bool is_there = exists && xr_spans_match_file(&plan->spans, path, &job->error);
    if (xr_failed(&job->error) || (exists && !is_there && !may_replace(plan, options, path)))
        return false;
    if (!is_there && !xr_write_spans(job, path, &plan->spans, exists || deletes))
        return false;
    if ((deletes || (exists && !is_there)) && !job->tool->dry_run)
        xr_list_path(job->out, path);
    if (options->delete_sources && plan->is_doubtful)
        xr_say(job,
               "its files are kept, since the result may not be the whole texture; look at %s "
               "before removing them",
               path);
    if (!deletes)
        return true;
    /* A file from an earlier run, or a folder made by this one, may still be only in memory. */
    const bool needs_sync = (is_there || job->tool->directory) && !job->tool->dry_run;
    return (!needs_sync || xr_sync_path(path, &job->error)) && remove_sources(plan, path);
}

/* A lone x.dds that was found in a folder is skipped, even if damaged, unless it is clearly a
 * head. */
static bool is_unrelated(const xr_split_chain *chain)
{
    return !chain->set->named && chain->set->count == 1 && chain->head->number == XR_UNNUMBERED &&
           chain->file.bytes.data && chain->dds.first_mip == 0 &&
           !(chain->dds.image_flags & XR_CRY_SPLIT);
}

static bool merge_set(xr_job *job, const xr_split_set *set)
{
    const merging *const options = job->context;
    const xr_split_member *const head = xr_head_of(set, false);
    if (!head && set->count > 0)
        return xr_fail_without_head(job, set);
    if (!head)
        return xr_fail(&job->error, "%s",
                       job->name && !xr_path_exists(job->path)
                           ? "No such file or directory"
                           : "not the name of a split texture; name a file such as x.dds or "
                             "x.dds.0, or its folder");
    merge_plan plan = {.job = job, .salvage = options->salvage};
    const bool opened = xr_open_chain(&plan.main, set, head, job->input, &job->error);
    if (is_unrelated(&plan.main) && (!opened || !options->alpha)) {
        xr_clear_error(&job->error);
        return true;
    }
    bool done = opened && (options->alpha ? plan_alpha_alone(&plan) : plan_texture(&plan));
    if (done && plan.spans.size == 0) {
        done = !set->named ||
               xr_fail(&job->error,
                       "it has no attached alpha; leave out --alpha to merge the texture itself");
    } else if (done) {
        const char *const path = output_path(job, head, options->alpha);
        done = path && carry_out(&plan, options, path);
    }
    xr_spans_free(&plan.spans);
    xr_input_free(&plan.alpha_head);
    return done;
}

/* The lock keeps a second run from taking a set that is half removed for a damaged one. */
static bool merge(xr_job *job, const xr_split_set *set)
{
    const merging *const options = job->context;
    const xr_split_member *const head = xr_head_of(set, false);
    if (options->held && xr_is_asked_to_end(options->held))
        return true;
    if (!options->held || !head)
        return merge_set(job, set);
    int lock = xr_lock_file(head->path);
    xr_push_cleanup(xr_release_file_lock, &lock);
    const char *const result =
        xr_path_exists(head->path) ? NULL : output_path(job, head, options->alpha);
    const bool is_done_by_other_run = result && xr_status_of(result).is_file;
    const bool done = is_done_by_other_run || merge_set(job, set);
    xr_pop_cleanup();
    return done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-merge-dds",
        .usage = "[-o FILE | -C DIR] [--delete] [--force] [--salvage] [--alpha] [-n] [-j N] "
                 "[HEAD|DIR...]",
        .summary = "Merge CryEngine's split textures (x.dds.0, x.dds.1, ...) into whole DDS files.",
        .example = "xr-merge-dds --delete Game/textures",
    };
    merging options = {0};
    const xr_option table[] = {
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        {0, "delete", NULL, "remove the pieces once their merge is on disk",
         .flag = &options.delete_sources},
        {0, "force", NULL, "replace an existing file that is different", .flag = &options.force},
        {0, "salvage", NULL, "keep the good mips of a damaged set", .flag = &options.salvage},
        {0, "alpha", NULL, "write only the attached alpha, as x_alpha.dds", .flag = &options.alpha},
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (options.delete_sources && options.alpha)
        xr_usage_error(&tool, "--delete and --alpha exclude one another, since the alpha is not "
                              "the whole texture; leave one out");
    if (options.delete_sources && tool.output && is_stream(tool.output))
        xr_usage_error(&tool,
                       "--delete needs a result on disk, which %s is not; name a file after -o",
                       tool.output);
    const char *here = ".";
    if (tool.operands.count == 0)
        tool.operands = (xr_strings){&here, 1};
    const xr_work work = {.context = &options, .accepts_empty_folder = true};
    if (!options.delete_sources && (!options.force || (tool.output && is_stream(tool.output))))
        return xr_run_on_sets(&tool, &work, merge);
    /* Ctrl-C waits for the sets that are begun, so each is either untouched or done and listed. */
    const xr_held_signals held = xr_hold_signals();
    options.held = &held;
    const int status = xr_run_on_sets(&tool, &work, merge);
    xr_release_signals(&held);
    return status;
}
