/* Files by name, without opening them for their contents. */
#ifndef XR_BASE_FILES_H
#define XR_BASE_FILES_H

#include "base/folder.h"
#include "base/path.h"

/* These follow links. */
bool xr_path_exists(const char *path);
bool xr_is_same_file(const char *a, const char *b);
/* Zeroed if there is nothing. */
xr_status xr_status_at(const char *path);

/* Returns when the file, and each folder that its path names, is on disk. */
bool xr_sync_path(const char *path, xr_error *error);
bool xr_remove_file(const char *path, xr_error *error);

#endif
