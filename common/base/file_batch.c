#include "base/file_batch.h"

#include "base/path.h"

#include <errno.h>

bool xr_batch_add(xr_file_batch *batch, xr_output *output, xr_error *error)
{
    const char *const path = output->target, *const name = xr_base_name(path);
    xr_batch_step added = {.output = output, .path = path};
    /* No two open files of a program share a descriptor. */
    if (xr_output_is_file(output))
        added.aside = xr_sprintf(batch->arena, "%.*s.xr-%u-%d-%.200s.old", (int)(name - path), path,
                                 xr_process_id(), output->descriptor, name);
    xr_output_flush(output);
    if (output->error_number != 0)
        return xr_output_commit(output, error); /* which fails, and says why */
    XR_APPEND(batch->arena, *batch, added);
    return true;
}

void xr_batch_rename(xr_file_batch *batch, const char *from, const char *to)
{
    XR_APPEND(batch->arena, *batch, (xr_batch_step){.path = from, .aside = to});
}

/* A hard link lets the old file keep its own name meanwhile. FAT has none, so there it is renamed.
 */
static bool set_aside(xr_batch_step *at, xr_error *error)
{
    if (!at->aside)
        return true;
    if (at->output && xr_os_link(at->path, at->aside))
        return at->is_aside = true;
    if (at->output && errno == ENOENT)
        return true;
    const bool is_in_use = at->output && errno == ETXTBSY;
    at->is_aside = !is_in_use && xr_os_rename(at->path, at->aside);
    return at->is_aside || errno == ENOENT || xr_fail_errno(error, at->path);
}

static void undo(const xr_batch_step *at, xr_error *error)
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
    size_t begun = 0;
    bool done = true;
    while (done && begun < batch->count) {
        xr_batch_step *const at = &batch->items[begun];
        done = set_aside(at, error);
        if (done) {
            begun++;
            done = !at->output || xr_output_commit(at->output, error);
        }
    }
    while (begun > 0) {
        const xr_batch_step *const at = &batch->items[--begun];
        if (!done)
            undo(at, error);
        else if (at->output && at->is_aside)
            xr_os_remove(at->aside);
    }
    xr_batch_abandon(batch);
    xr_release_signals(&held);
    return done;
}

void xr_batch_abandon(xr_file_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        if (batch->items[i].output)
            xr_output_abandon(batch->items[i].output); /* which does nothing to a committed one */
    batch->count = 0;
}
