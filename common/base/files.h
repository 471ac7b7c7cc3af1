/* For replacing files with others, so that a crash loses neither. */
#ifndef XR_BASE_FILES_H
#define XR_BASE_FILES_H

#include "base/path.h"

/* Returns when the file, and each folder that its path names, is on disk. */
bool xr_sync_path(const char *path, xr_error *error);
bool xr_remove_file(const char *path, xr_error *error);

#endif
