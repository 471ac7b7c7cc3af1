/* Paths: their parts, what they lead to, and what folders hold. */
#ifndef XR_BASE_PATH_H
#define XR_BASE_PATH_H

#include "base/text.h"

const char *xr_base_name(const char *path);
/* The last dot of the base name and what follows it; empty if there is none. */
const char *xr_extension(const char *path);
/* These return NULL without memory. */
const char *xr_with_extension(xr_arena *arena, const char *path, const char *extension);
const char *xr_join_path(xr_arena *arena, const char *folder, const char *name);
/* All before the base name: empty, or ending in `/`. */
const char *xr_folder_of(xr_arena *arena, const char *path);
/* A name from untrusted input, placed in `folder`: a leading `/` is dropped and `..` refused. */
const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error);

typedef struct {
    uint64_t device, inode, size, links;
    bool exists, is_file, is_folder;
} xr_status;

/* Follows links. The empty path is the working folder. Zeroed, with errno set, if there is nothing.
 */
xr_status xr_status_of(const char *path);

static inline bool xr_path_exists(const char *path)
{
    return xr_status_of(path).exists;
}

static inline bool xr_same_identity(xr_status a, xr_status b)
{
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

bool xr_is_same_file(const char *a, const char *b);
/* For a name that the user gave, so an empty one is none. */
bool xr_is_folder(const char *path);
/* Whether the paths may stand for more than one file: there are several, or it is a folder. */
bool xr_names_several(xr_strings paths);
/* A device or pipe, or a name for an open descriptor. */
bool xr_is_special(const char *path);
/* Whether `path` is a symbolic link to anything but an existing part of `folder`. */
bool xr_links_out_of(const char *folder, const char *path);
/* Fails if a part of `path`, which starts with `folder`, is such a link. */
bool xr_stays_under(const char *folder, const char *path, xr_error *error);
/* The absolute path without links; NULL if there is no such file, or no memory. */
const char *xr_real_path(xr_arena *arena, const char *path);

typedef struct xr_child xr_child;
struct xr_child {
    const xr_child *next;
    const char *name;
    bool is_folder;
};

/* The files and folders in `path`, in no order. Links count as what they lead to; devices, pipes
 * and dead links are left out. Errors name the path. */
bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error);

/* Called for each file, or with the reason why a folder could not be read. */
typedef void xr_visit(void *context, const char *path, const char *failure);
/* Visits the files under `folder` in byte order. Links to folders are followed, but never in a
 * circle. The paths live in the arena. */
void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context);
/* The same, and each folder is visited before what it holds, its path ending in `/`. */
void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context);

#endif
