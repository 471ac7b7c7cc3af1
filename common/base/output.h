/* Safe writing: a file is made beside its target, and takes that name only when it is complete. */
#ifndef XR_BASE_OUTPUT_H
#define XR_BASE_OUTPUT_H

#include "base/buffer.h"
#include "os/process.h"

#include <limits.h>

typedef struct {
    xr_buffer buffer; /* write here */
    bool durable;     /* set it to have the file on disk when xr_output_commit returns */
    bool nameless;
    int descriptor, error_number;
    char target[PATH_MAX], temporary[PATH_MAX];
} xr_output;

/* `-` is standard output. A device or pipe is written directly, a symlink followed, a mode kept.
 * The structure must not move until it is committed or abandoned. */
bool xr_output_open(xr_output *output, const char *path, xr_error *error);
/* Like xr_put on its buffer, but large blocks are not copied. */
void xr_output_write(xr_output *output, xr_bytes bytes);
void xr_output_flush(xr_output *output);
bool xr_output_commit(xr_output *output, xr_error *error);
void xr_output_abandon(xr_output *output);

/* Not a device or pipe, which is written directly. */
static inline bool xr_output_is_file(const xr_output *output)
{
    return output->nameless || output->temporary[0];
}

bool xr_write_file(const char *path, xr_bytes bytes, xr_error *error);
/* Creates the folders that `path` lies in. */
bool xr_make_parents(const char *path, xr_error *error);

#endif
