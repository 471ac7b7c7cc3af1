#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

xr_file_facts xr_facts_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (xr_file_facts){0};
    return (xr_file_facts){true, S_ISREG(status.st_mode), (uint64_t)status.st_size, status.st_dev,
                           status.st_ino};
}

bool xr_is_same_file(const char *a, const char *b)
{
    const xr_file_facts first = xr_facts_of(a), second = xr_facts_of(b);
    return first.exists && second.exists && first.device == second.device &&
           first.inode == second.inode;
}

void xr_list_folder(xr_arena *arena, const char *prefix, xr_visit *visit, void *context)
{
    const char *const name = *prefix ? prefix : ".";
    DIR *const folder = opendir(name);
    if (!folder) {
        visit(context, name, strerror(errno));
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *const path = xr_join_path(arena, prefix, entry->d_name);
        visit(context, path ? path : name, path ? NULL : "out of memory");
    }
    closedir(folder);
}

static bool sync_one(const char *path, xr_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    /* A folder that may not be read was not made just now, and some file systems sync none. */
    if (descriptor < 0)
        return (errno == EACCES && xr_is_folder(path)) || xr_fail_errno(error, path);
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL || xr_fail_errno(error, path);
    close(descriptor);
    return synced;
}

bool xr_sync_path(const char *path, xr_error *error)
{
    bool synced = sync_one(path, error) && (*path == '/' || sync_one(".", error));
    for (const char *slash = strchr(path, '/'); synced && slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
        synced = sync_one(folder, error);
    }
    return synced;
}

bool xr_remove_file(const char *path, xr_error *error)
{
    return unlink(path) == 0 || xr_fail_errno(error, path);
}
