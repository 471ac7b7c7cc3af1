/* For replacing files with others, so that a crash loses neither. */
#ifndef XR_BASE_FILES_H
#define XR_BASE_FILES_H

#include "base/path.h"

/* Returns when the file, and each folder that its path names, is on disk. */
bool xr_sync_path(const char *path, xr_error *error);
bool xr_remove_file(const char *path, xr_error *error);

enum { XR_NO_LOCK = -1 };

/* Waits until no other xr has locked the regular file that `path` leads to, and returns the lock.
 * Where there is no such file, or the file system has no locks, it returns at once. */
int xr_lock_file(const char *path);
int xr_lock_folder(const char *path);
void xr_unlock_file(int lock);

#endif
