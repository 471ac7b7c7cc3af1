/* Files by name, without opening them for their contents. */
#ifndef XR_BASE_FILES_H
#define XR_BASE_FILES_H

#include "base/path.h"

#include <stdint.h>

typedef struct {
    bool exists, is_regular;
    uint64_t size;
    uint64_t device, inode;
} xr_file_facts;

/* Of what a link leads to. All zero if there is nothing. */
xr_file_facts xr_facts_of(const char *path);
bool xr_is_same_file(const char *a, const char *b);

/* Visits all that is directly in a folder, in no order. `prefix` is empty or ends in a slash. */
void xr_list_folder(xr_arena *arena, const char *prefix, xr_visit *visit, void *context);

/* Returns when the file, and each folder that its path names, is on disk. */
bool xr_sync_path(const char *path, xr_error *error);
bool xr_remove_file(const char *path, xr_error *error);

#endif
