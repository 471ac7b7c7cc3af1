#include "plan.h"

#include "base/path.h"

typedef struct {
    bool new_layout, trim, force;
} splitting;

/* The x.dds that the pieces are named after. */
static const char *output_stem(xr_job *job)
{
    const bool beside = !job->tool->output && !job->tool->directory;
    if (beside && (!job->name || job->from_records)) {
        xr_fail(&job->error, "a stream has no place to write beside; use -o FILE or -C DIR");
        return NULL;
    }
    const char *const stem = beside ? job->name : xr_result_path(job, NULL);
    if (!stem || xr_is_any_case(xr_text_of(xr_extension(stem)), ".dds"))
        return stem;
    xr_fail(&job->error, "pieces are named after an x.dds, which %s is not; use -o", stem);
    return NULL;
}

/* Leaves `path` NULL if the piece is there already. */
static bool place(xr_job *job, const piece *file, const char *stem, const char **path)
{
    const splitting *const options = job->context;
    const char *const wanted = xr_member_path(job->arena, stem, file->number, file->is_alpha);
    if (!wanted)
        return xr_fail(&job->error, "out of memory");
    if (xr_is_same_file(wanted, job->path))
        return xr_fail(&job->error, "the head would replace the input; use -C DIR or -o FILE");
    if (xr_spans_match_file(&file->spans, wanted, &job->error))
        return true;
    const bool exists = xr_path_exists(wanted);
    if (exists && !xr_status_of(wanted).is_file)
        xr_fail(&job->error, "%s is not a file", wanted);
    if (exists && !options->force)
        xr_fail(&job->error, "%s exists and is different; --force replaces it", wanted);
    *path = wanted;
    return !xr_failed(&job->error);
}

static bool is_planned(const split_plan *plan, int32_t number, bool is_alpha)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->pieces[i].number == number && plan->pieces[i].is_alpha == is_alpha)
            return true;
    return false;
}

static void report_left_over(const split_plan *plan, const char *stem, bool is_alpha)
{
    for (int32_t number = is_alpha ? XR_UNNUMBERED : 0; number < XR_DDS_MOST_MIPS; number++) {
        const char *const path = xr_member_path(plan->job->arena, stem, number, is_alpha);
        if (path && !is_planned(plan, number, is_alpha) && xr_path_exists(path))
            xr_say(plan->job, "%s is left over from another version", path);
    }
}

static bool split(xr_job *job, xr_file *file)
{
    const splitting *const options = job->context;
    split_plan plan = {job, xr_sliced_input(job->input, job->path, file->bytes),
                       options->new_layout, options->trim, .count = 0};
    const char *paths[XR_COUNT(plan.pieces)] = {0};
    const char *const stem = plan_split(&plan) ? output_stem(job) : NULL;
    bool done = stem != NULL;
    for (size_t i = plan.count; done && i-- > 0;)
        done = place(job, &plan.pieces[i], stem, &paths[i]);
    for (size_t i = 0; done && i < plan.count; i++)
        done = !paths[i] || xr_write_spans(job, paths[i], &plan.pieces[i].spans, false);
    if (done) {
        report_left_over(&plan, stem, false);
        report_left_over(&plan, stem, true);
    }
    free_plan(&plan);
    return done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-split-dds",
        .usage = "[-o FILE | -C DIR] [--new] [--trim] [--force] [-n] [-j N] [FILE|DIR...]",
        .summary = "Split DDS textures into a head and parts, as CryEngine streams them.",
        .example = "xr-split-dds -C mod wall_diff.dds",
        .formats = "dds",
    };
    splitting options = {0};
    const xr_option table[] = {
        {'o', "output", "FILE", "name the pieces after FILE, an x.dds", .text = &tool.output},
        XR_OPTION_DIRECTORY(tool),
        {0, "new", NULL, "the new layout, whose head is x.dds and not x.dds.0",
         .flag = &options.new_layout},
        {0, "trim", NULL, "drop mips under 4 pixels and an empty trailer", .flag = &options.trim},
        {0, "force", NULL, "replace existing files that are different", .flag = &options.force},
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_tool(&tool, &(xr_work){.on_file = split, .context = &options});
}
