/* Files named by someone who is not trusted: only regular files under one folder are reached, and
 * not through `..`, an absolute path or a symlink. Either slash separates folders. */
#ifndef XR_BASE_CONFINED_H
#define XR_BASE_CONFINED_H

#include "base/text.h"

enum { XR_MOST_CONFINED_WRITES = 10000 };

typedef struct {
    bool force; /* also replace files that were not written through this structure */
    int folder;
    size_t writes;
    xr_buffer written;
} xr_confined;

bool xr_confined_open(xr_confined *confined, const char *folder, xr_error *error);
void xr_confined_close(xr_confined *confined);

/* Appends a file of at most `most` bytes. Errors do not repeat the name. */
bool xr_confined_read(const xr_confined *confined, xr_text name, size_t most, xr_buffer *out,
                      xr_error *error);
/* Writes beside the file, then renames. */
bool xr_confined_write(xr_confined *confined, xr_text name, xr_bytes bytes, xr_error *error);

#endif
