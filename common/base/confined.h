/* Keeps a file name that is not to be trusted from leading out of a folder. Such names come from
 * archives, records, models and scripts. There are two ways out, and this file has the one check
 * for each: a `..` in the name, and a symlink on the disk. */
#ifndef XR_BASE_CONFINED_H
#define XR_BASE_CONFINED_H

#include "base/path.h"

/* Returns whether any part of the name is `..`. Either slash separates parts. */
bool xr_has_dot_dot(const char *name);
/* Joins the folder and the name, dropping a leading `/`. Fails with NULL if the name has `..`. */
const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error);
/* Fails if `path` starts with `folder` and then passes through a symlink that is dead or leads out
 * of the folder. It passes any other path, so call it only with one from xr_path_under, before
 * writing there. */
bool xr_stays_under(const char *folder, const char *path, xr_error *error);

enum { XR_MOST_CONFINED_WRITES = 10000 };

/* A folder in which a script or a model may name files to read and write. The rules are stricter
 * here: an absolute path, any symlink, and anything but a regular file are refused. */
typedef struct {
    const char *root; /* while this is NULL, every name is refused */
    bool force;       /* allows replacing files that were not written through this structure */
    size_t writes;
    xr_buffer written; /* the xr_status of each file that has been written */
} xr_confined;

bool xr_confined_open(xr_confined *confined, const char *folder, xr_error *error);
void xr_confined_close(xr_confined *confined);

/* Appends a file of at most `most` bytes to `out`. In `name`, either slash separates folders. */
bool xr_confined_read(const xr_confined *confined, xr_text name, size_t most, xr_buffer *out,
                      xr_error *error);
bool xr_confined_write(xr_confined *confined, xr_text name, xr_bytes bytes, xr_error *error);

#endif
