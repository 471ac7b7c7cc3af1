#include "base/seekable.h"

#include <errno.h>

enum { PIECE = 128 * 1024 };

bool xr_seekable_scratch(xr_seekable *file, xr_error *error)
{
    *file = (xr_seekable){.descriptor = xr_os_create_scratch()};
    return file->descriptor != XR_NOT_OPEN ||
           xr_fail(error, "a scratch file in %s: %s", xr_os_scratch_folder(),
                   xr_os_error_text(errno));
}

static bool copy_pipe(xr_seekable *file, xr_descriptor pipe, uint64_t most, xr_error *error)
{
    uint8_t piece[PIECE];
    for (int64_t got; (got = xr_os_read(pipe, piece, sizeof piece)) != 0;) {
        if (got < 0)
            return xr_fail_errno(error, NULL);
        if (file->size + (size_t)got > most)
            return xr_fail(error, "larger than the limit of %ju MiB", (uintmax_t)(most >> 20));
        if (!xr_os_write_at(file->descriptor, file->size, piece, (size_t)got))
            return xr_fail_errno(error, "a scratch file for the pipe");
        file->size += (size_t)got;
    }
    return true;
}

bool xr_seekable_open(xr_seekable *file, const char *path, uint64_t most, xr_error *error)
{
    *file = (xr_seekable){strcmp(path, "-") == 0 ? XR_STDIN : xr_os_open(path, XR_TO_READ), 0};
    if (file->descriptor == XR_NOT_OPEN)
        return xr_fail_errno(error, NULL);
    const xr_status status = xr_os_status_of_open(file->descriptor);
    if (status.is_file && xr_os_is_at_start(file->descriptor)) {
        file->size = status.size;
        return true;
    }
    xr_seekable pipe = *file;
    const bool copied =
        xr_seekable_scratch(file, error) && copy_pipe(file, pipe.descriptor, most, error);
    xr_seekable_close(&pipe);
    if (!copied)
        xr_seekable_close(file);
    return copied;
}

void xr_seekable_close(xr_seekable *file)
{
    if (file->descriptor > XR_STDIN)
        xr_os_close(file->descriptor);
    file->descriptor = XR_NOT_OPEN;
}

bool xr_read_at(const xr_seekable *file, uint64_t offset, void *out, size_t size, xr_error *error)
{
    for (size_t done = 0; done < size;) {
        const int64_t got =
            xr_os_read_at(file->descriptor, offset + done, (uint8_t *)out + done, size - done);
        if (got == 0)
            return xr_fail(error, "the file ends early, at byte %ju", (uintmax_t)(offset + done));
        if (got < 0)
            return xr_fail_errno(error, NULL);
        done += (size_t)got;
    }
    return true;
}

bool xr_write_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes, xr_error *error)
{
    return xr_os_write_at(file->descriptor, offset, bytes.data, bytes.size) ||
           xr_fail_errno(error, NULL);
}

bool xr_has_bytes_at(const xr_seekable *file, uint64_t offset, xr_bytes bytes)
{
    uint8_t piece[PIECE];
    for (size_t at = 0; at < bytes.size; at += PIECE) {
        const size_t size = xr_min(PIECE, bytes.size - at);
        if (!xr_read_at(file, offset + at, piece, size, &(xr_error){0}) ||
            memcmp(piece, bytes.data + at, size) != 0)
            return false;
    }
    return true;
}
