/* Files that are read or written at any offset, by any number of threads. */
#ifndef XR_BASE_SEEKABLE_H
#define XR_BASE_SEEKABLE_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    int descriptor;
    uint64_t size; /* when it was opened */
} xr_seekable;

/* `-` is standard input. A pipe is copied to a scratch file, and refused past `most` bytes.
 * Errors do not repeat the path. */
bool xr_seekable_open(xr_seekable *file, const char *path, uint64_t most, xr_error *error);
/* An empty file under $TMPDIR that is gone once it is closed. */
bool xr_seekable_scratch(xr_seekable *file, xr_error *error);
void xr_seekable_close(xr_seekable *file);

/* All of it, or an error. */
bool xr_read_at(const xr_seekable *file, uint64_t offset, void *out, size_t size, xr_error *error);
bool xr_write_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes, xr_error *error);

#endif
