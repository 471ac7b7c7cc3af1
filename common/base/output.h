/* Writes files safely. A file is written beside its target and takes the target's name only when it
 * is complete, so a failure or a kill never leaves half a file. */
#ifndef XR_BASE_OUTPUT_H
#define XR_BASE_OUTPUT_H

#include "base/buffer.h"
#include "os/file.h"

typedef struct {
    xr_buffer buffer; /* append to this; it is written out whenever it is full */
    bool durable;     /* set this to have the file on the disk when xr_output_commit returns */
    bool must_be_new; /* set this to make xr_output_commit fail if the target exists by then */
    bool nameless;
    xr_descriptor descriptor;
    int error_number; /* the errno of the first write that failed, or 0 */
    char target[XR_PATH_SIZE], temporary[XR_PATH_SIZE];
} xr_output;

/* The path `-` is standard output. A device or pipe is written directly, a symlink is followed, and
 * a replaced file's permissions are kept. The structure must not move until it is committed or
 * abandoned. */
bool xr_output_open(xr_output *output, const char *path, xr_error *error);
/* Appends like xr_put on the buffer, but does not copy large blocks. */
void xr_output_write(xr_output *output, xr_bytes bytes);
void xr_output_flush(xr_output *output);
/* Closes the file and gives it the target's name. Any failed write is reported here. */
bool xr_output_commit(xr_output *output, xr_error *error);
/* Closes and removes the unfinished file, leaving the target as it was. */
void xr_output_abandon(xr_output *output);

/* Returns false for standard output, a device or a pipe, where writing cannot be taken back. */
static inline bool xr_output_is_file(const xr_output *output)
{
    return output->nameless || output->temporary[0];
}

bool xr_write_file(const char *path, xr_bytes bytes, xr_error *error);
/* Creates the folders that `path` lies in. */
bool xr_make_parents(const char *path, xr_error *error);
/* Waits until the file, and each folder that its path names, is safely on the disk. */
bool xr_sync_path(const char *path, xr_error *error);
bool xr_remove_file(const char *path, xr_error *error);

#endif
