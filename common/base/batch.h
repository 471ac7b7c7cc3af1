/* Files that belong together, and so take their names all or none. */
#ifndef XR_BASE_BATCH_H
#define XR_BASE_BATCH_H

#include "base/arena.h"
#include "base/output.h"

typedef struct {
    xr_arena *arena; /* the one member that the caller sets */
    struct xr_batch_step *first, *last;
} xr_batch;

/* Takes over an output that has been written in full, also if this fails. It stays open. */
bool xr_batch_add(xr_batch *batch, xr_output *output, xr_error *error);
/* Renames a file with the rest. `to` must be a free name. */
bool xr_batch_rename(xr_batch *batch, const char *from, const char *to, xr_error *error);
/* Does all, in the order given; after a failure, every file is as it was. A signal to this thread
 * waits for the end. SIGKILL may leave a mixture, with the old files beside it as `.xr-*.old`. */
bool xr_batch_commit(xr_batch *batch, xr_error *error);
void xr_batch_abandon(xr_batch *batch);

#endif
