#include "base/seekable.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool xr_seekable_scratch(xr_seekable *file, xr_error *error)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !folder[0])
        folder = "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/xr-XXXXXX", folder);
    *file = (xr_seekable){.descriptor = mkostemp(path, O_CLOEXEC)};
    if (file->descriptor < 0)
        return xr_fail(error, "a scratch file in %s: %s", folder, strerror(errno));
    unlink(path);
    return true;
}

static bool copy_pipe(xr_seekable *file, int from, uint64_t most, xr_error *error)
{
    uint8_t piece[64 * 1024];
    for (ssize_t got; (got = read(from, piece, sizeof piece)) != 0;) {
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return xr_fail_errno(error, NULL);
        if (file->size + (size_t)got > most)
            return xr_fail(error, "larger than the limit of %ju MiB", (uintmax_t)(most >> 20));
        xr_error cause = {0};
        if (!xr_write_at(file, file->size, (xr_bytes){piece, (size_t)got}, &cause))
            return xr_fail(error, "a scratch file for the pipe: %s", cause.text);
        file->size += (size_t)got;
    }
    return true;
}

bool xr_seekable_open(xr_seekable *file, const char *path, uint64_t most, xr_error *error)
{
    const int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                  : open(path, O_RDONLY | O_CLOEXEC);
    *file = (xr_seekable){.descriptor = descriptor};
    if (descriptor < 0)
        return xr_fail_errno(error, NULL);
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        lseek(descriptor, 0, SEEK_CUR) == 0) {
        file->size = (uint64_t)status.st_size;
        return true;
    }
    const bool copied =
        xr_seekable_scratch(file, error) && copy_pipe(file, descriptor, most, error);
    close(descriptor);
    if (!copied)
        xr_seekable_close(file);
    return copied;
}

void xr_seekable_close(xr_seekable *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

bool xr_read_at(const xr_seekable *file, uint64_t offset, void *out, size_t size, xr_error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(file->descriptor, (uint8_t *)out + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return xr_fail(error, "the file ends early, at byte %ju", (uintmax_t)(offset + done));
        if (got < 0 && errno != EINTR)
            return xr_fail_errno(error, NULL);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool xr_write_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes, xr_error *error)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written =
            pwrite(file->descriptor, bytes.data + done, bytes.size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return xr_fail_errno(error, NULL);
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}
