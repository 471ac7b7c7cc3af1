/* A set of files. They are told apart by device and inode, so all paths to a file count as one. */
#ifndef XR_BASE_FILE_SET_H
#define XR_BASE_FILE_SET_H

#include "base/names.h"
#include "base/path.h"

typedef struct {
    xr_names identities; /* the caller sets its arena */
} xr_file_set;

/* Adds nothing for a file that does not exist. */
void xr_add_to_file_set(xr_file_set *set, xr_status file);
bool xr_is_in_file_set(const xr_file_set *set, xr_status file);

#endif
