#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static uint8_t type_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
        return DT_UNKNOWN;
    return S_ISDIR(status.st_mode) ? DT_DIR : S_ISREG(status.st_mode) ? DT_REG : DT_UNKNOWN;
}

/* Leaves errno 0 if it reaches the end. */
static void read_children(xr_arena *arena, DIR *folder, const xr_child **first)
{
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        const uint8_t type = type_of(folder, entry);
        if ((type != DT_DIR && type != DT_REG) || strcmp(entry->d_name, ".") == 0 ||
            strcmp(entry->d_name, "..") == 0)
            continue;
        xr_child *const child = XR_NEW(arena, xr_child, 1);
        const char *const name = xr_copy(arena, entry->d_name, strlen(entry->d_name));
        if (!child || !name) {
            errno = ENOMEM;
            return;
        }
        *child = (xr_child){*first, name, type == DT_DIR};
        *first = child;
    }
}

bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error)
{
    *first = NULL;
    DIR *const folder = opendir(path[0] ? path : ".");
    if (!folder)
        return xr_fail_errno(error, path);
    read_children(arena, folder, first);
    const bool done = errno == 0 || xr_fail_errno(error, path);
    closedir(folder);
    return done;
}

bool xr_status_of(const char *path, xr_status *status)
{
    struct stat found;
    *status = (xr_status){0};
    if (stat(path[0] ? path : ".", &found) != 0)
        return false;
    *status = (xr_status){found.st_dev, found.st_ino, (uint64_t)found.st_size,
                          S_ISREG(found.st_mode), S_ISDIR(found.st_mode)};
    return true;
}

bool xr_links_out_of(const char *folder, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISLNK(status.st_mode))
        return false;
    char root[PATH_MAX], target[PATH_MAX];
    if (!realpath(folder[0] ? folder : ".", root) || !realpath(path, target))
        return true;
    const size_t size = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(root, target, size) != 0 || (target[size] != '/' && target[size] != '\0');
}
