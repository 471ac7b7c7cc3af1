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
