/* Where the edited form of a file goes, and replacing it in place. */
#include "base/output.h"
#include "cli/guard.h"
#include "cli/listed_path.h"
#include "cli/order.h"
#include "cli/result.h"

/* No signal comes between replacing a file and saying so. */
static bool replace_and_list(xr_job *job, const char *path, xr_bytes bytes, xr_bytes listing)
{
    const xr_held_signals held = xr_hold_signals();
    const bool done = xr_write_result(job, path, bytes);
    if (done && listing.size > 0)
        xr_put(job->out, listing.data, listing.size);
    else if (done && !job->tool->dry_run)
        xr_list_path(job->out, path);
    xr_flush_job(job);
    xr_release_signals(&held);
    return done;
}

static bool replace_source(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing)
{
    if (!file->name || strcmp(file->name, "-") == 0)
        return xr_fail(&job->error,
                       "-i needs the FILE: of each record; use xr-dump -H on named files");
    if (!file->has_source)
        return xr_fail(&job->error, "-i needs the `source` record that xr-dump -H writes");
    const int lock = xr_is_same_file(file->name, job->path) ? XR_NO_LOCK : xr_lock_file(file->name);
    xr_input input = {0};
    xr_bytes old = {0};
    bool changes = false;
    if (xr_input_open(&input, file->name, &job->error) && xr_input_all(&input, &old, &job->error)) {
        changes = !xr_same_bytes(old, bytes);
        if (changes && !xr_matches_source(file, old))
            xr_fail(&job->error, "not replaced: it is not the file that these records were dumped "
                                 "from, or has changed since; dump it again");
    }
    xr_input_free(&input);
    const bool done =
        !xr_failed(&job->error) && (!changes || replace_and_list(job, file->name, bytes, listing));
    xr_unlock_file(lock);
    return done;
}

/* Under -C, the FILE: of a stream may lead to a file that has nothing to do with its records. */
static bool is_stranger(xr_job *job, const xr_file *file, const char *path)
{
    xr_bytes old;
    return job->from_records && job->name != job->path && job->tool->directory &&
           xr_status_of(path).is_file &&
           !(file->has_source && xr_read_file(job->arena, path, &old, &(xr_error){0}) &&
             xr_matches_source(file, old));
}

bool xr_write_edited(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing)
{
    if (job->tool->in_place && job->from_records)
        return replace_source(job, file, bytes, listing);
    if (job->tool->in_place && !file->name)
        return xr_fail(&job->error, "-i needs a named file, and standard input is none");
    if (job->tool->in_place)
        return xr_same_bytes(file->bytes, bytes) ||
               replace_and_list(job, file->name, bytes, listing);
    const char *const path = xr_result_path(job, NULL);
    if (!path || !xr_format_spares_assets(job, path, file->format->signature, bytes))
        return false;
    return is_stranger(job, file, path) ? xr_write_unasked(job, job->tool->directory, path, bytes)
                                        : xr_write_result(job, path, bytes);
}
