#include "convert/split_sets.h"

#include "cli/message.h"

typedef struct {
    const xr_split_set *sets;
    bool (*on_set)(xr_job *job, const xr_split_set *set);
    void *context;
} set_run;

static bool do_set(xr_job *job)
{
    const set_run *const run = job->context;
    const xr_split_set *const set = &run->sets[job->index];
    job->path = set->path;
    job->name = strcmp(set->path, "-") == 0 ? NULL : set->path;
    job->context = run->context;
    return set->failure ? xr_fail(&job->error, "%s", set->failure) : run->on_set(job, set);
}

int xr_run_on_sets(xr_tool *tool, const xr_work *work,
                   bool (*on_set)(xr_job *job, const xr_split_set *set))
{
    set_run run = {&(xr_split_set){.path = "-"}, on_set, work->context};
    if (tool->operands.count > 0) {
        size_t count = 0;
        run.sets = xr_find_sets(&tool->arena, tool->operands, &count);
        if (count == 0) {
            xr_print_message(tool,
                             "%s: there are no DDS files in it; name a folder with files such as "
                             "x.dds or x.dds.0",
                             tool->operands.items[0]);
            xr_arena_free(&tool->arena);
            return work->accepts_empty_folder ? XR_EXIT_OK : XR_EXIT_BAD_INPUT;
        }
        /* The loop makes one job of each `-` without looking at the disk. */
        const char **const stand_ins = XR_NEW(&tool->arena, const char *, count);
        for (size_t i = 0; i < count; i++)
            stand_ins[i] = "-";
        tool->operands = (xr_strings){stand_ins, count};
    }
    return xr_run_on_paths(tool, &(xr_work){.on_path = do_set,
                                            .context = &run,
                                            .heading = work->heading,
                                            .gathers = work->gathers});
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
