#include "base/output.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FILES "/proc/self/fd/"

enum { LARGE_BLOCK = 32 * 1024, MOST_LINKS = 40 };

static bool write_all(xr_output *output, xr_bytes bytes)
{
    while (bytes.size > 0 && output->error_number == 0) {
        const ssize_t written = write(output->descriptor, bytes.data, bytes.size);
        if (written >= 0)
            bytes = (xr_bytes){bytes.data + written, bytes.size - (size_t)written};
        else if (errno != EINTR)
            output->error_number = errno;
    }
    return output->error_number == 0;
}

static void drain(xr_buffer *buffer)
{
    write_all(buffer->owner, xr_contents(buffer));
    buffer->size = 0;
}

static bool fits(int length)
{
    if (length >= PATH_MAX)
        errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX])
{
    for (int32_t links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        const ssize_t size = readlink(path, link, sizeof link);
        if (size <= 0)
            return true;
        const size_t kept = link[0] == '/' ? 0 : (size_t)(xr_base_name(path) - path);
        if (!fits((int)kept + (int)size))
            return false;
        memcpy(path + kept, link, (size_t)size);
        path[kept + (size_t)size] = '\0';
    }
    errno = ELOOP;
    return false;
}

/* Fails if the name is taken. */
static bool link_as(const xr_output *output, const char *name)
{
    char own[32];
    snprintf(own, sizeof own, OPEN_FILES "%d", output->descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Creates the file beside the target, or if it is open already gives it that name. */
static bool name_temporary(xr_output *output)
{
    const int folder = (int)(xr_base_name(output->target) - output->target);
    char name[PATH_MAX];
    for (uint32_t attempt = 0;; attempt++) {
        if (!fits(snprintf(name, sizeof name, "%.*s.xr-%ld-%u.tmp", folder, output->target,
                           (long)getpid(), attempt)))
            return false;
        if (output->nameless ? link_as(output, name)
                             : (output->descriptor =
                                    open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0)
            break;
        if (errno != EEXIST)
            return false;
    }
    stpcpy(output->temporary, name);
    return true;
}

static void put_folder(char folder[PATH_MAX + 1], const char *file)
{
    snprintf(folder, PATH_MAX + 1, "%.*s.", (int)(xr_base_name(file) - file), file);
}

/* A file without a name leaves nothing behind after a kill, but not every file system has such. */
static bool create_temporary(xr_output *output)
{
    char folder[PATH_MAX + 1];
    put_folder(folder, output->target);
    if (access(OPEN_FILES, X_OK) == 0)
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    output->nameless = output->descriptor >= 0;
    return output->nameless || name_temporary(output);
}

static bool open_target(xr_output *output)
{
    struct stat old;
    if (lstat(output->target, &old) != 0)
        return create_temporary(output);
    const bool exists = stat(output->target, &old) == 0;
    if (exists && xr_is_special(output->target)) {
        output->descriptor = open(output->target, O_WRONLY | O_APPEND | O_CLOEXEC);
        return output->descriptor >= 0;
    }
    if (exists && access(output->target, W_OK) != 0)
        return false;
    if (!follow_links(output->target) || !create_temporary(output))
        return false;
    if (exists) {
        /* Only root may give a file away, but any member may keep its group. Another group gets no
         * more rights than everyone has. Some file systems have no modes at all. */
        const bool same_owner = fchown(output->descriptor, old.st_uid, old.st_gid) == 0;
        if (!same_owner && fchown(output->descriptor, (uid_t)-1, old.st_gid) != 0)
            old.st_mode = (old.st_mode & ~070U) | (old.st_mode & 07U) << 3;
        fchmod(output->descriptor, old.st_mode & (same_owner ? 07777 : 0777));
    }
    return true;
}

bool xr_output_open(xr_output *output, const char *path, xr_error *error)
{
    output->buffer = (xr_buffer){.drain = drain, .owner = output};
    output->durable = output->nameless = false;
    output->descriptor = -1;
    output->error_number = 0;
    output->temporary[0] = '\0';
    if (strcmp(path, "-") == 0) {
        snprintf(output->target, PATH_MAX, "standard output");
        output->descriptor = STDOUT_FILENO;
        return true;
    }
    if (fits(snprintf(output->target, PATH_MAX, "%s", path)) && open_target(output))
        return true;
    return xr_fail_errno(error, path);
}

void xr_output_flush(xr_output *output)
{
    drain(&output->buffer);
}

void xr_output_write(xr_output *output, xr_bytes bytes)
{
    if (bytes.size < LARGE_BLOCK) {
        xr_put(&output->buffer, bytes.data, bytes.size);
    } else {
        drain(&output->buffer);
        write_all(output, bytes);
    }
}

static bool sync_folder(const char *file)
{
    char path[PATH_MAX + 1];
    put_folder(path, file);
    const int folder = open(path, O_RDONLY | O_CLOEXEC);
    const bool synced = folder >= 0 && (fsync(folder) == 0 || errno == EINVAL);
    if (folder >= 0)
        close(folder);
    return synced;
}

static bool finish(xr_output *output)
{
    drain(&output->buffer);
    if (output->error_number != 0) {
        errno = output->error_number;
        return false;
    }
    if (!xr_output_is_file(output))
        return true;
    if (output->durable && fsync(output->descriptor) != 0)
        return false;
    /* A new file needs no second name. Should closing it fail, it is removed as a temporary is. */
    const bool is_placed = output->nameless && link_as(output, output->target);
    if (is_placed)
        stpcpy(output->temporary, output->target);
    else if (output->nameless && !name_temporary(output))
        return false;
    const int descriptor = output->descriptor;
    output->descriptor = -1;
    if (close(descriptor) != 0 || (!is_placed && rename(output->temporary, output->target) != 0))
        return false;
    output->temporary[0] = '\0';
    return !output->durable || sync_folder(output->target);
}

bool xr_output_commit(xr_output *output, xr_error *error)
{
    const bool done = finish(output) || xr_fail_errno(error, output->target);
    xr_output_abandon(output);
    return done;
}

void xr_output_abandon(xr_output *output)
{
    if (output->descriptor > STDOUT_FILENO)
        close(output->descriptor);
    if (output->temporary[0])
        unlink(output->temporary);
    output->descriptor = -1;
    output->temporary[0] = '\0';
    xr_buffer_free(&output->buffer);
}

bool xr_write_file(const char *path, xr_bytes bytes, xr_error *error)
{
    xr_output output;
    if (!xr_output_open(&output, path, error))
        return false;
    write_all(&output, bytes);
    return xr_output_commit(&output, error);
}

bool xr_make_parents(const char *path, xr_error *error)
{
    char folder[PATH_MAX];
    if (!fits(snprintf(folder, sizeof folder, "%.*s", (int)(xr_base_name(path) - path), path)))
        return xr_fail_errno(error, path);
    if (!folder[0] || xr_is_folder(folder))
        return true;
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return xr_fail_errno(error, folder);
        *slash = '/';
    }
    return true;
}
