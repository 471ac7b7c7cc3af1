/* Takes paths apart and puts them together, tells what they lead to, and lists folders. */
#ifndef XR_BASE_PATH_H
#define XR_BASE_PATH_H

#include "base/text.h"
#include "os/file.h"

/* Returns what follows the last `/`. */
const char *xr_base_name(const char *path);
/* Returns the last dot of the base name and what follows it; empty if there is no dot. */
const char *xr_extension(const char *path);
const char *xr_with_extension(xr_arena *arena, const char *path, const char *extension);
/* Puts a `/` between the two, unless the folder is empty or ends in one. */
const char *xr_join_path(xr_arena *arena, const char *folder, const char *name);
/* Returns all that precedes the base name, which is empty or ends in `/`. */
const char *xr_folder_of(xr_arena *arena, const char *path);

/* Copies a path that a user gave, which on Windows may have backslashes, in the form that xr uses.
 */
const char *xr_typed_path(xr_arena *arena, xr_text typed);
/* Appends the paths that an operand stands for. On Windows that means expanding `*` and `?`, as
 * other shells have done already; a pattern that matches nothing is kept. */
void xr_add_typed_paths(xr_arena *arena, const char *operand, xr_strings *paths);

static inline bool xr_is_absolute(const char *path)
{
    return xr_os_root_length(path) > 0;
}

static inline bool xr_path_exists(const char *path)
{
    return xr_status_of(path).exists;
}

/* Returns whether both describe one existing file or folder. */
static inline bool xr_same_identity(xr_status a, xr_status b)
{
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

bool xr_is_same_file(const char *a, const char *b);
/* Unlike xr_status_of, this does not take the empty path for the working folder. */
bool xr_is_folder(const char *path);
/* Returns whether the paths may stand for several files: there are several, or one folder. */
bool xr_may_be_several_files(xr_strings paths);

typedef struct xr_child xr_child;
struct xr_child {
    const xr_child *next;
    const char *name;
    bool is_folder;
};

/* Lists the files and folders in `path`, in no particular order. A symlink counts as its target;
 * devices, pipes and dead symlinks are left out. Messages name the path. */
bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error);

/* `failure` is NULL, or else the reason why the folder at `path` could not be read. */
typedef void xr_visit(void *context, const char *path, const char *failure);
/* Visits all files under `folder`, at any depth, sorted by the bytes of their names. Symlinks to
 * folders are followed, but never in a circle. The paths live in the arena. */
void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context);
/* Also visits each folder, with a `/` at the end of its path, before what it holds. */
void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context);

#endif
