/* xr-split-dds splits DDS textures into the pieces that CryEngine streams. convert/split_plan.h
 * works out the pieces; this file names and writes them.
 */
#include "base/cleanup.h"
#include "base/path.h"
#include "cli/listed_path.h"
#include "convert/split_plan.h"
#include "os/process.h"

typedef struct {
    bool new_layout, trim, force;
    const xr_held_signals *held; /* set if several threads may replace files */
} splitting;

/* Returns the x.dds that the pieces are named after, or NULL after an error. */
static const char *output_stem(xr_job *job, const splitting *options)
{
    const char *stem = job->name;
    if (job->tool->directory && job->name && !options->new_layout) {
        /* The old layout writes no x.dds, so the path that must be free is that of x.dds.0. */
        stem = xr_result_path(job, xr_sprintf(job->arena, "%s.0", xr_extension(job->name)));
        stem = stem ? xr_with_extension(job->arena, stem, "") : NULL;
    } else if (job->tool->output || job->tool->directory) {
        stem = xr_result_path(job, NULL);
    } else if (!job->name || job->from_records || job->archive) {
        xr_fail(&job->error, "a stream has no place to write beside; use -o FILE or -C DIR");
        return NULL;
    }
    if (!stem || xr_is_any_case(xr_text_of(xr_extension(stem)), ".dds"))
        return stem;
    xr_fail(&job->error, "pieces are named after an x.dds, which %s is not; use -o x.dds", stem);
    return NULL;
}

static bool choose_destination(xr_job *job, xr_split_piece *file, const char *stem)
{
    const splitting *const options = job->context;
    const char *const wanted = xr_member_path(job->arena, stem, file->number, file->is_alpha);
    if (xr_is_same_file(wanted, job->path))
        return xr_fail(&job->error, "the head would replace the input; use -C DIR or -o FILE");
    if (xr_spans_match_file(&file->spans, wanted, &job->error))
        return true;
    const bool exists = xr_path_exists(wanted);
    if (exists && !xr_status_of(wanted).is_file)
        xr_fail(&job->error, "%s is in the way and is not a file; move it, or use -C DIR", wanted);
    if (exists && !options->force)
        xr_fail(&job->error, "%s exists and is different; --force replaces it", wanted);
    file->path = wanted;
    file->replaces = exists;
    return !xr_failed(&job->error);
}

static bool add_piece(xr_job *job, xr_file_batch *batch, const xr_split_piece *file)
{
    if (job->tool->dry_run)
        return xr_write_spans(job, file->path, &file->spans, false);
    xr_buffer *const out = xr_open_result(job, file->path, true);
    if (!out || !xr_put_spans(out, &file->spans, &job->error))
        return false;
    const bool is_added = xr_batch_add(batch, job->result, &job->error);
    job->result = NULL;
    return is_added;
}

/* Writes all pieces or none, since a mix of two versions would merge without any complaint. */
static bool write_pieces(const xr_split_plan *plan)
{
    xr_job *const job = plan->job;
    xr_file_batch batch = {.arena = job->arena};
    xr_push_cleanup(xr_release_batch, &batch);
    bool done = true;
    for (size_t i = 0; done && i < plan->count; i++)
        done = !plan->pieces[i].path || add_piece(job, &batch, &plan->pieces[i]);
    done = done && xr_batch_commit(&batch, &job->error);
    xr_pop_cleanup();
    for (size_t i = 0; done && !job->tool->dry_run && i < plan->count; i++) {
        if (plan->pieces[i].replaces)
            xr_list_path(job->out, plan->pieces[i].path);
    }
    return done;
}

static bool split(xr_job *job, xr_file *file)
{
    const splitting *const options = job->context;
    if (options->held && xr_is_asked_to_end(options->held))
        return true;
    xr_split_plan plan = {job, xr_span_source_of(job->input, job->path, file->bytes),
                          options->new_layout, .trim = options->trim};
    const char *const stem = xr_plan_split(&plan) ? output_stem(job, options) : NULL;
    bool done = stem != NULL;
    for (size_t i = plan.count; done && i-- > 0;)
        done = choose_destination(job, &plan.pieces[i], stem);
    done = done && write_pieces(&plan);
    if (done)
        xr_report_left_over_pieces(&plan, stem);
    xr_free_split_plan(&plan);
    return done;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-split-dds",
        .usage = "[-o FILE | -C DIR] [--new] [--trim] [--force] [-n] [-j N] [FILE|DIR...]",
        .summary = "Split DDS textures into a head and parts, as CryEngine streams them.",
        .example = "xr-split-dds -C mod wall_diff.dds",
        .formats = {{&xr_dds_format}},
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
    xr_allow_many_open_files();
    const xr_work work = {.on_file = split, .context = &options};
    if (!options.force || !xr_may_be_several_files(tool.operands))
        return xr_run_tool(&tool, &work);
    /* A batch holds signals off only its own thread, so here Ctrl-C waits for all that are begun.
     */
    const xr_held_signals held = xr_hold_signals();
    options.held = &held;
    const int status = xr_run_tool(&tool, &work);
    xr_release_signals(&held);
    return status;
}
