/* xr-diff prints what differs between two files, or between the files of two folders. */
#include "cli/versions.h"
#include "rows.h"

#include <stdatomic.h>

enum { OLD, NEW };
/* The exit statuses, which are those of diff. */
enum { SAME, DIFFERENT, TROUBLE };

typedef struct {
    xr_version_list files;
    atomic_bool differs;
} comparison;

static void decode(xr_job *job, xr_file *file)
{
    xr_decode_exactly(file, job->arena, job->encoder);
    job->name = file->name;
    if (xr_failed(&file->problem))
        xr_say(job, "warning: a part is compared as raw bytes: %s", file->problem.text);
}

static bool compare(xr_job *job)
{
    comparison *const all = job->context;
    const xr_versions *const own = &all->files.items[job->index];
    report rows = {job->arena, job->out, own->names[own->names[NEW] ? NEW : OLD], 0};
    xr_file files[2];
    if (!own->files[OLD] || !own->files[NEW]) {
        report_whole_file(&rows, own->files[NEW] ? "added" : "deleted");
    } else if (!xr_read_versions(job, &all->files, files)) {
        return false;
    } else if (!xr_same_bytes(files[OLD].bytes, files[NEW].bytes)) {
        decode(job, &files[OLD]);
        decode(job, &files[NEW]);
        report_differences(&rows, &files[OLD], &files[NEW]);
    }
    if (rows.count > 0)
        all->differs = true;
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-diff",
        .usage = "[-f FORMAT] [-j N] OLD NEW",
        .summary = "Print what differs between two files or folders, item by item.",
        .example = "xr-diff stock/ak74.ogf mod/ak74.ogf",
        .formats = xr_all_formats(),
    };
    const xr_option options[] = {XR_OPTION_FORMAT(tool), XR_OPTION_JOBS(tool), {0}};
    xr_parse_options(&tool, options, argc, argv);
    comparison all = {0};
    if (!xr_list_versions(&tool, 2, &all.files)) {
        xr_arena_free(&tool.arena);
        return TROUBLE;
    }
    const xr_work work = {.on_path = compare, .context = &all};
    if (xr_run_on_versions(&tool, &all.files, &work) != XR_EXIT_OK)
        return TROUBLE;
    return all.differs ? DIFFERENT : SAME;
}
