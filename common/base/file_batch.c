#include "base/file_batch.h"

#include "base/path.h"

#include <errno.h>

typedef struct xr_batch_step {
    struct xr_batch_step *next, *previous;
    xr_output *output; /* NULL for a file that is only renamed */
    const char *path;
    const char *aside; /* where the old file goes; NULL for a device or pipe */
    bool is_aside;
} step;

static void append(xr_file_batch *batch, step added)
{
    step *const kept = XR_NEW(batch->arena, step, 1);
    *kept = added;
    kept->previous = batch->last;
    *(batch->last ? &batch->last->next : &batch->first) = kept;
    batch->last = kept;
}

bool xr_batch_add(xr_file_batch *batch, xr_output *output, xr_error *error)
{
    const char *const path = output->target, *const name = xr_base_name(path);
    step added = {.output = output, .path = path};
    /* No two open files share a descriptor, and no two threads an id. */
    if (xr_output_is_file(output))
        added.aside = xr_sprintf(batch->arena, "%.*s.xr-%u-%d-%.200s.old", (int)(name - path), path,
                                 xr_thread_id(), output->descriptor, name);
    xr_output_flush(output);
    if (output->error_number != 0)
        return xr_output_commit(output, error); /* which fails, and says why */
    append(batch, added);
    return true;
}

void xr_batch_rename(xr_file_batch *batch, const char *from, const char *to)
{
    append(batch, (step){.path = from, .aside = to});
}

/* A hard link lets the old file keep its own name meanwhile. FAT has none, so there it is renamed.
 */
static bool set_aside(step *at, xr_error *error)
{
    if (!at->aside)
        return true;
    if (at->output && xr_os_link(at->path, at->aside))
        return at->is_aside = true;
    if (at->output && errno == ENOENT)
        return true;
    at->is_aside = xr_os_rename(at->path, at->aside);
    return at->is_aside || errno == ENOENT || xr_fail_errno(error, at->path);
}

static void undo(const step *at, xr_error *error)
{
    if (!at->is_aside) {
        if (at->output && at->aside)
            xr_os_remove(at->path);
    } else if (xr_os_rename(at->aside, at->path)) {
        xr_os_remove(at->aside); /* renaming one link of a file to another leaves both */
    } else {
        const xr_error cause = *error;
        xr_clear_error(error);
        xr_fail(error, "%s; rename %s back to %s", cause.text, at->aside, at->path);
    }
}

bool xr_batch_commit(xr_file_batch *batch, xr_error *error)
{
    const xr_held_signals held = xr_hold_signals();
    const step *last_begun = NULL;
    step *at = batch->first;
    for (; at && set_aside(at, error); at = at->next) {
        last_begun = at;
        if (at->output && !xr_output_commit(at->output, error))
            break;
    }
    const bool done = at == NULL;
    for (const step *begun = last_begun; begun; begun = begun->previous) {
        if (!done)
            undo(begun, error);
        else if (begun->output && begun->is_aside)
            xr_os_remove(begun->aside);
    }
    batch->first = at;
    xr_batch_abandon(batch);
    xr_release_signals(&held);
    return done;
}

void xr_batch_abandon(xr_file_batch *batch)
{
    for (const step *at = batch->first; at; at = at->next)
        if (at->output)
            xr_output_abandon(at->output);
    batch->first = batch->last = NULL;
}
