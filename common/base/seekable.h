/* Reads and writes files at any offset, as archives need. Several threads may share one file. */
#ifndef XR_BASE_SEEKABLE_H
#define XR_BASE_SEEKABLE_H

#include "base/bytes.h"
#include "base/error.h"
#include "os/file.h"

typedef struct {
    xr_descriptor descriptor;
    uint64_t size; /* when it was opened */
} xr_seekable;

/* Opens a file for reading; the path `-` is standard input. A pipe is first copied to a scratch
 * file, and is refused if it has more than `most` bytes. Messages do not name the file. */
bool xr_seekable_open(xr_seekable *file, const char *path, uint64_t most, xr_error *error);
/* Creates an empty file under $TMPDIR that disappears when it is closed. */
bool xr_seekable_scratch(xr_seekable *file, xr_error *error);
void xr_seekable_close(xr_seekable *file);

/* Both transfer all the bytes or fail. */
bool xr_read_at(const xr_seekable *file, uint64_t offset, void *out, size_t size, xr_error *error);
bool xr_write_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes, xr_error *error);
/* Returns whether the file has these bytes at `offset`; false also if it cannot be read. */
bool xr_has_bytes_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes);

#endif
