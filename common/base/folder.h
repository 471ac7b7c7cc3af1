/* What one folder holds, and what a path really names. The empty path is the working folder. */
#ifndef XR_BASE_FOLDER_H
#define XR_BASE_FOLDER_H

#include "base/arena.h"

#include <stdint.h>

typedef struct xr_child xr_child;
struct xr_child {
    const xr_child *next;
    const char *name;
    bool is_folder;
};

/* The files and folders in `path`, in no order. Links count as what they lead to; devices, pipes
 * and dead links are left out. Errors name the path. */
bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error);

typedef struct {
    uint64_t device, inode, size;
    bool is_file, is_folder;
} xr_status;

/* Follows links. Sets errno when it returns false. */
bool xr_status_of(const char *path, xr_status *status);

static inline bool xr_same_file(const xr_status *a, const xr_status *b)
{
    return a->device == b->device && a->inode == b->inode;
}

/* Whether `path` is a symbolic link to anything but an existing part of `folder`. */
bool xr_links_out_of(const char *folder, const char *path);

#endif
