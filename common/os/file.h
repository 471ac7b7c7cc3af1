/* The operating system's calls for files and folders, in portable types. Paths are UTF-8, with `/`
 * between their parts. A function that fails returns false, -1 or XR_NOT_OPEN, and sets errno.
 *
 * Most code wants base/input.h, base/output.h and base/path.h instead. They are built on these
 * calls, and add messages and safe writing. */
#ifndef XR_OS_FILE_H
#define XR_OS_FILE_H

#include "os/process.h"

/* The room that any path needs, with its NUL. */
enum { XR_PATH_SIZE = 4096 };

/* Returns how many bytes at the start of a path make it absolute, as `/` and `C:/` do. */
size_t xr_os_root_length(const char *path);
/* Rewrites a path as the user typed it into the form above. It needs XR_TIDY_ROOM bytes more. */
void xr_os_tidy_path(char *path);
enum { XR_TIDY_ROOM = 8 };
/* Calls `take` for each path that matches, where that is left to the program and not done by the
 * shell. The order is arbitrary. */
void xr_os_expand_wildcards(const char *pattern, void (*take)(void *context, const char *path),
                            void *context);

typedef struct {
    uint64_t device, inode; /* together they identify the file, whatever path leads to it */
    uint64_t size, links;
    uint32_t owner, group, mode; /* only for xr_os_copy_permissions */
    bool exists, is_file, is_folder, is_symlink;
} xr_status;

/* Describes what a path leads to, following symlinks. The empty path is the working folder. If
 * there is nothing, the result is zeroed and errno says why. */
xr_status xr_status_of(const char *path);
/* If the path ends in a symlink, this describes the symlink and not its target. */
xr_status xr_os_status_unfollowed(const char *path);
xr_status xr_os_status_of_open(xr_descriptor file);
/* Returns whether the path leads to something other than a regular file, such as a device or a
 * pipe, or is a name for an open stream, such as /dev/stdout. */
bool xr_is_special(const char *path);
bool xr_os_may_write(const char *path);
/* Gives the absolute path of an existing file, without symlinks. */
bool xr_os_real_path(const char *path, char real[XR_PATH_SIZE]);
/* While the path ends in a symlink, replaces it with its target, which need not exist. */
bool xr_os_follow_symlinks(char path[XR_PATH_SIZE]);

/* XR_TO_CREATE opens a new file for writing, and fails with EEXIST if the name is taken. */
typedef enum { XR_TO_READ, XR_TO_APPEND, XR_TO_CREATE } xr_open_mode;

xr_descriptor xr_os_open(const char *path, xr_open_mode mode);
/* Creates a file for writing that has no name yet, so that nothing is left if the program is
 * killed. Many file systems cannot do that, so the caller needs another way too. */
xr_descriptor xr_os_create_nameless(const char *folder);
/* Gives such a file a name in its folder. Fails with EEXIST if the name is taken. */
bool xr_os_give_name(xr_descriptor file, const char *path);
/* Returns the folder for temporary files. */
const char *xr_os_scratch_folder(void);
/* Creates a file there for reading and writing, which disappears when it is closed. */
xr_descriptor xr_os_create_scratch(void);
bool xr_os_close(xr_descriptor file);

/* Both return the number of bytes read, which may be less than `size`, and is 0 at the end. */
int64_t xr_os_read(xr_descriptor file, void *out, size_t size);
int64_t xr_os_read_at(xr_descriptor file, uint64_t offset, void *out, size_t size);
/* Both write all the bytes or fail. */
bool xr_os_write(xr_descriptor file, const void *data, size_t size);
bool xr_os_write_at(xr_descriptor file, uint64_t offset, const void *data, size_t size);
/* Returns whether xr_os_read would begin at the first byte of the file. */
bool xr_os_is_at_start(xr_descriptor file);
/* Makes the start of a file readable as memory, without copying it. Returns NULL if it cannot. */
void *xr_os_map(xr_descriptor file, size_t size);
void xr_os_unmap(void *memory, size_t size);
/* Gives a file the owner and permissions of the one that it replaces, as far as that is allowed. */
void xr_os_copy_permissions(xr_descriptor file, xr_status old);
/* Both wait until a file, or the list of names in a folder, is safely on the disk. */
bool xr_os_sync(xr_descriptor file);
bool xr_os_sync_path(const char *path);

/* If a file called `to` exists, it is replaced in one step. */
bool xr_os_rename(const char *from, const char *to);
/* Gives a file a second name, which is called a hard link. Some file systems have none. It
 * fails with ETXTBSY if the system cannot replace the file because another program has it open. */
bool xr_os_link(const char *existing, const char *added);
bool xr_os_remove(const char *path);
bool xr_os_make_folder(const char *path);
/* Fails unless the folder is empty. */
bool xr_os_remove_folder(const char *path);

/* Calls `take` for each entry of a folder except `.` and `..`, in no particular order. Of `hint`,
 * only `is_file` or `is_folder` is set. If neither is, as for a symlink, ask xr_status_of. */
bool xr_os_list_folder(const char *path,
                       void (*take)(void *context, const char *name, xr_status hint),
                       void *context);

enum { XR_NO_LOCK = -1 };

/* Both wait until no other xr program has locked the regular file or the folder, and then lock it.
 * They return XR_NO_LOCK at once if there is no such thing or the file system has no locks. */
int xr_lock_file(const char *path);
int xr_lock_folder(const char *path);
/* Releases either kind of lock, and ignores XR_NO_LOCK. */
void xr_release_lock(int lock);

#endif
