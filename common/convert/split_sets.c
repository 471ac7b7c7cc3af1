#include "convert/split_sets.h"

#include "cli/inputs.h"
#include "cli/message.h"

typedef struct {
    const xr_split_set *sets;
    size_t count; /* the inputs after these lie in archives, where no texture is split */
    bool (*on_set)(xr_job *job, const xr_split_set *set);
    void *context;
} set_run;

static bool do_set(xr_job *job)
{
    const set_run *const run = job->context;
    const xr_split_set *const set =
        job->index < run->count ? &run->sets[job->index] : &(xr_split_set){.path = job->path};
    job->path = set->path;
    job->name = strcmp(set->path, "-") == 0 ? NULL : set->path;
    job->context = run->context;
    return set->failure ? xr_fail(&job->error, "%s", set->failure) : run->on_set(job, set);
}

/* Finds the sets among the operands, and puts a `-` in their place for each, of which the loop
 * makes one job without looking at the disk. */
static void replace_operands(xr_tool *tool, bool reads_archived, set_run *run)
{
    xr_strings loose = {0}, archives = {0}, operands = {0};
    for (size_t i = 0; i < tool->operands.count; i++) {
        const char *const path = tool->operands.items[i];
        if (reads_archived && (xr_is_archive_operand(tool, path) ||
                               (xr_name_in_archive(path) && !xr_path_exists(path))))
            XR_APPEND(&tool->arena, archives, path);
        else
            XR_APPEND(&tool->arena, loose, path);
    }
    run->sets = xr_find_sets(&tool->arena, loose, &run->count);
    for (size_t i = 0; i < run->count; i++)
        XR_APPEND(&tool->arena, operands, "-");
    for (size_t i = 0; i < archives.count; i++)
        XR_APPEND(&tool->arena, operands, archives.items[i]);
    tool->operands = operands;
}

int xr_run_on_sets(xr_tool *tool, const xr_work *work,
                   bool (*on_set)(xr_job *job, const xr_split_set *set))
{
    set_run run = {&(xr_split_set){.path = "-"}, 1, on_set, work->context};
    if (tool->operands.count > 0) {
        const char *const first = tool->operands.items[0];
        replace_operands(tool, work->reads_archived, &run);
        if (tool->operands.count == 0) {
            xr_print_message(tool,
                             "%s: there are no DDS files in it; name a folder with files such as "
                             "x.dds or x.dds.0",
                             first);
            xr_arena_free(&tool->arena);
            return work->accepts_empty_folder ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
        }
    }
    return xr_run_on_paths(tool, &(xr_work){.on_path = do_set,
                                            .context = &run,
                                            .heading = work->heading,
                                            .gathers = work->gathers,
                                            .reads_archived = work->reads_archived});
}

bool xr_fail_without_head(xr_job *job, const xr_split_set *set)
{
    return xr_fail(&job->error,
                   "there is no head, .dds or .dds.0, to give the format and size of %zu file%s; "
                   "it may be in another archive, so extract that into the same folder",
                   set->count, set->count == 1 ? "" : "s");
}

const char *xr_result_path_of_set(xr_job *job, const xr_split_member *head, const char *extension)
{
    const char *const path = job->path, *const name = job->name;
    if (head)
        job->path = job->name = xr_stem_of(job->arena, head);
    const char *const result = xr_result_path(job, extension);
    job->path = path;
    job->name = name;
    return result;
}

bool xr_write_spans(xr_job *job, const char *path, const xr_spans *spans, bool durable)
{
    xr_buffer *const out = xr_open_result(job, path, true);
    if (job->result)
        job->result->durable = durable;
    if (out && !job->tool->dry_run)
        xr_put_spans(out, spans, &job->error);
    return out && xr_close_result(job);
}
