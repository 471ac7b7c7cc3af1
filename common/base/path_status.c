/* What a path leads to. */
#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

xr_status xr_status_of(const char *path)
{
    struct stat found;
    if (stat(path[0] ? path : ".", &found) != 0)
        return (xr_status){0};
    return (xr_status){.device = found.st_dev,
                       .inode = found.st_ino,
                       .size = (uint64_t)found.st_size,
                       .links = found.st_nlink,
                       .exists = true,
                       .is_file = S_ISREG(found.st_mode),
                       .is_folder = S_ISDIR(found.st_mode)};
}

bool xr_is_same_file(const char *a, const char *b)
{
    return xr_same_identity(xr_status_of(a), xr_status_of(b));
}

bool xr_is_folder(const char *path)
{
    return path[0] && xr_status_of(path).is_folder;
}

bool xr_names_several(xr_strings paths)
{
    return paths.count > 1 || (paths.count == 1 && xr_is_folder(paths.items[0]));
}

bool xr_is_special(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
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

bool xr_stays_under(const char *folder, const char *path, xr_error *error)
{
    char part[PATH_MAX];
    const size_t length = strnlen(path, sizeof part - 1), start = strlen(folder);
    if (strncmp(path, folder, start) != 0)
        return true;
    memcpy(part, path, length);
    for (size_t end = start + 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        part[end] = '\0';
        if (xr_links_out_of(folder, part))
            return xr_fail(error,
                           "%s is a link that leads outside %s; remove the link, or write to "
                           "another folder",
                           part, folder[0] ? folder : ".");
        part[end] = '/';
    }
    return true;
}

const char *xr_real_path(xr_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? xr_copy(arena, real, strlen(real)) : NULL;
}
