/* A batch is a group of new files that belong together, such as the volumes of an archive. Either
 * all of them replace their old versions, or none does. */
#ifndef XR_BASE_FILE_BATCH_H
#define XR_BASE_FILE_BATCH_H

#include "base/arena.h"
#include "base/output.h"

typedef struct {
    xr_output *output; /* NULL for a file that is only renamed */
    const char *path;
    const char *aside; /* where the old file goes; NULL for a device or pipe */
    bool is_aside;
} xr_batch_step;

typedef struct {
    xr_arena *arena; /* the one member that the caller sets */
    xr_batch_step *items;
    size_t count;
} xr_file_batch;

/* Takes over an output that has been written in full, and keeps it open until the batch ends. If
 * writing it has failed, this closes it and reports why. */
bool xr_batch_add(xr_file_batch *batch, xr_output *output, xr_error *error);
/* Adds the renaming of an existing file to the batch. `to` must be a free name. */
void xr_batch_rename(xr_file_batch *batch, const char *from, const char *to);
/* Puts all files in place, in the order in which they were added. After a failure, every file is as
 * it was. Ctrl-C waits for the end. SIGKILL may leave a mixture of old and new files, and then the
 * replaced ones lie beside them as `.xr-*.old`. */
bool xr_batch_commit(xr_file_batch *batch, xr_error *error);
void xr_batch_abandon(xr_file_batch *batch);

#endif
