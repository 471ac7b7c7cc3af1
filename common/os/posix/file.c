#include "os/file.h"

#include "os/thread.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(XR_PATH_SIZE >= PATH_MAX, "realpath needs this much room");

enum { MOST_SYMLINKS = 40 };

size_t xr_os_root_length(const char *path)
{
    return strspn(path, "/");
}

void xr_os_tidy_path(char *path) // NOLINT(readability-non-const-parameter): Windows changes it
{
    (void)path;
}

void xr_os_expand_wildcards(const char *pattern, void (*take)(void *context, const char *path),
                            void *context)
{
    (void)pattern;
    (void)take;
    (void)context;
}

static const char *or_working_folder(const char *path)
{
    return path[0] ? path : ".";
}

static xr_status portable_status(int result, const struct stat *found)
{
    if (result != 0)
        return (xr_status){0};
    return (xr_status){.device = found->st_dev,
                       .inode = found->st_ino,
                       .size = (uint64_t)found->st_size,
                       .links = found->st_nlink,
                       .owner = found->st_uid,
                       .group = found->st_gid,
                       .mode = found->st_mode,
                       .exists = true,
                       .is_file = S_ISREG(found->st_mode),
                       .is_folder = S_ISDIR(found->st_mode),
                       .is_symlink = S_ISLNK(found->st_mode)};
}

xr_status xr_status_of(const char *path)
{
    struct stat found;
    return portable_status(stat(or_working_folder(path), &found), &found);
}

xr_status xr_os_status_unfollowed(const char *path)
{
    struct stat found;
    return portable_status(lstat(path, &found), &found);
}

xr_status xr_os_status_of_open(xr_descriptor file)
{
    struct stat found;
    return portable_status(fstat(file, &found), &found);
}

bool xr_is_special(const char *path)
{
    struct stat found;
    return strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &found) == 0 && !S_ISREG(found.st_mode));
}

bool xr_os_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool xr_os_real_path(const char *path, char real[XR_PATH_SIZE])
{
    return realpath(path, real) != NULL;
}

bool xr_os_follow_symlinks(char path[XR_PATH_SIZE])
{
    for (int32_t followed = 0; followed < MOST_SYMLINKS; followed++) {
        char target[XR_PATH_SIZE];
        const ssize_t size = readlink(path, target, sizeof target);
        if (size <= 0)
            return true;
        const char *const slash = target[0] == '/' ? NULL : strrchr(path, '/');
        const size_t kept = slash ? (size_t)(slash + 1 - path) : 0;
        if (kept + (size_t)size >= XR_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(path + kept, target, (size_t)size);
        path[kept + (size_t)size] = '\0';
    }
    errno = ELOOP;
    return false;
}

xr_descriptor xr_os_open(const char *path, xr_open_mode mode)
{
    static const int flags[] = {[XR_TO_READ] = O_RDONLY,
                                [XR_TO_APPEND] = O_WRONLY | O_APPEND,
                                [XR_TO_CREATE] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[mode] | O_CLOEXEC, 0666);
}

#define OPEN_FILES "/proc/self/fd/"

/* Only Linux can do this. XR_POSIX_ONLY lets the tests take the way of the other systems there. */
xr_descriptor xr_os_create_nameless(const char *folder)
{
#if defined(O_TMPFILE) && !defined(XR_POSIX_ONLY)
    if (access(OPEN_FILES, X_OK) == 0) /* or the file could never be given a name */
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    (void)folder;
    return XR_NOT_OPEN;
}

bool xr_os_give_name(xr_descriptor file, const char *path)
{
    char own[32];
    snprintf(own, sizeof own, OPEN_FILES "%d", file);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

const char *xr_os_scratch_folder(void)
{
    const char *const folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

xr_descriptor xr_os_create_scratch(void)
{
    char path[XR_PATH_SIZE];
    snprintf(path, sizeof path, "%s/xr-XXXXXX", xr_os_scratch_folder());
    const int file = mkstemp(path);
    if (file >= 0)
        unlink(path);
    return file;
}

bool xr_os_close(xr_descriptor file)
{
    return close(file) == 0;
}

int64_t xr_os_read(xr_descriptor file, void *out, size_t size)
{
    ssize_t got;
    while ((got = read(file, out, size)) < 0 && errno == EINTR)
        continue;
    return got;
}

int64_t xr_os_read_at(xr_descriptor file, uint64_t offset, void *out, size_t size)
{
    ssize_t got;
    while ((got = pread(file, out, size, (off_t)offset)) < 0 && errno == EINTR)
        continue;
    return got;
}

bool xr_os_write(xr_descriptor file, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool xr_os_write_at(xr_descriptor file, uint64_t offset, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written =
            pwrite(file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool xr_os_is_at_start(xr_descriptor file)
{
    return lseek(file, 0, SEEK_CUR) == 0;
}

void *xr_os_map(xr_descriptor file, size_t size)
{
    void *const memory = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void xr_os_unmap(void *memory, size_t size)
{
    munmap(memory, size);
}

/* Only root may give a file away, but any member of its group may keep the group. A different
 * group gets no more rights than everyone has. Some file systems have no modes at all. */
void xr_os_copy_permissions(xr_descriptor file, xr_status old)
{
    const bool same_owner = fchown(file, old.owner, old.group) == 0;
    if (!same_owner && fchown(file, (uid_t)-1, old.group) != 0)
        old.mode = (old.mode & ~070U) | (old.mode & 07U) << 3;
    fchmod(file, old.mode & (same_owner ? 07777 : 0777));
}

bool xr_os_sync(xr_descriptor file)
{
    return fsync(file) == 0;
}

bool xr_os_sync_path(const char *path)
{
    const int file = xr_os_open(path, XR_TO_READ);
    if (file < 0)
        return false;
    const bool synced = fsync(file) == 0 || errno == EINVAL; /* some file systems sync no folder */
    close(file);
    return synced;
}

bool xr_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool xr_os_link(const char *existing, const char *added)
{
    return link(existing, added) == 0;
}

bool xr_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool xr_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool xr_os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

bool xr_os_list_folder(const char *path,
                       void (*take)(void *context, const char *name, xr_status hint), void *context)
{
    DIR *const folder = opendir(or_working_folder(path));
    if (!folder)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        const xr_status hint = {.is_file = entry->d_type == DT_REG,
                                .is_folder = entry->d_type == DT_DIR};
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            take(context, entry->d_name, hint);
    }
    const int failure = errno;
    closedir(folder);
    errno = failure;
    return failure == 0;
}

static int open_locked(const char *path, int flags)
{
    const int lock = open(path, O_RDONLY | O_CLOEXEC | flags);
    if (lock < 0)
        return XR_NO_LOCK;
    if (flock(lock, LOCK_EX) != 0) {
        close(lock);
        return XR_NO_LOCK;
    }
    xr_locks_held++;
    return lock;
}

/* Whoever had the lock may have put a new file in the old one's place, and then that is locked. */
int xr_lock_file(const char *path)
{
    while (xr_status_of(path).is_file) {
        const int lock = open_locked(path, 0);
        if (lock == XR_NO_LOCK)
            break;
        const xr_status locked = xr_os_status_of_open(lock), named = xr_status_of(path);
        if (!locked.exists || (named.device == locked.device && named.inode == locked.inode))
            return lock;
        xr_release_lock(lock);
    }
    return XR_NO_LOCK;
}

int xr_lock_folder(const char *path)
{
    return open_locked(or_working_folder(path), O_DIRECTORY);
}

void xr_release_lock(int lock)
{
    if (lock == XR_NO_LOCK)
        return;
    xr_locks_held--;
    close(lock);
}
