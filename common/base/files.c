#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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

/* Whoever had the lock may have put a new file in the old one's place, and then that is locked. */
int xr_lock_file(const char *path)
{
    while (xr_status_of(path).is_file) {
        const int lock = open(path, O_RDONLY | O_CLOEXEC);
        struct stat locked;
        if (lock < 0 || flock(lock, LOCK_EX) != 0 || fstat(lock, &locked) != 0)
            return lock;
        const xr_status now = xr_status_of(path);
        if (now.device == locked.st_dev && now.inode == locked.st_ino)
            return lock;
        close(lock);
    }
    return XR_NO_LOCK;
}

void xr_unlock_file(int lock)
{
    if (lock != XR_NO_LOCK)
        close(lock);
}

int xr_lock_folder(const char *path)
{
    const int lock = open(path[0] ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}
