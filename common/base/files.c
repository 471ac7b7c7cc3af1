#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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
