#include "base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A mapped file costs only the pages that are looked at; below this size, copying is cheaper. */
enum { SMALLEST_MAPPED = 96 * 1024 };

bool xr_input_open(xr_input *input, const char *path, xr_error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (xr_input){.buffer = {.data = input->buffer.data, .capacity = input->buffer.capacity}};
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0)
        return xr_fail_errno(error, NULL);
    struct stat status;
    if (!standard && fstat(input->descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        input->regular = status.st_size > 0; /* those under /proc claim to be empty */
        input->length = (uint64_t)status.st_size;
    }
    return true;
}

bool xr_input_fill(xr_input *input, size_t size, xr_error *error)
{
    xr_buffer *const buffer = &input->buffer;
    while (!input->ended && buffer->size < size) {
        void *room = xr_room(buffer, size - buffer->size);
        if (!room)
            return xr_fail(error, "out of memory");
        const ssize_t got = read(input->descriptor, room, size - buffer->size);
        if (got < 0 && errno != EINTR)
            return xr_fail_errno(error, NULL);
        input->ended = got == 0;
        buffer->size += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static bool too_large(xr_error *error)
{
    return xr_fail(error, "the file is larger than the limit of 2 GiB");
}

bool xr_input_all(xr_input *input, xr_bytes *all, xr_error *error)
{
    if (input->length > XR_LARGEST_FILE)
        return too_large(error);
    if (input->length >= SMALLEST_MAPPED) {
        void *mapping = mmap(NULL, input->length, PROT_READ, MAP_PRIVATE, input->descriptor, 0);
        if (mapping != MAP_FAILED) {
            input->mapping = mapping;
            *all = (xr_bytes){mapping, input->length};
            return true;
        }
    }
    if (input->regular && !xr_input_fill(input, input->length, error))
        return false;
    while (!input->regular && !input->ended) {
        if (input->buffer.size > XR_LARGEST_FILE)
            return too_large(error);
        if (!xr_input_fill(input, input->buffer.size + SMALLEST_MAPPED, error))
            return false;
    }
    *all = xr_contents(&input->buffer);
    return true;
}

void xr_input_close(xr_input *input)
{
    if (input->mapping)
        munmap(input->mapping, input->length);
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    input->mapping = NULL;
    input->descriptor = -1;
}

void xr_input_free(xr_input *input)
{
    xr_input_close(input);
    xr_buffer_free(&input->buffer);
}

bool xr_read_file(xr_arena *arena, const char *path, xr_bytes *bytes, xr_error *error)
{
    xr_input input = {0};
    xr_error cause = {0};
    if (xr_input_open(&input, path, &cause) && xr_input_all(&input, bytes, &cause)) {
        bytes->data = (const uint8_t *)xr_copy(arena, bytes->data, bytes->size);
        if (!bytes->data)
            xr_fail(&cause, "out of memory");
    }
    xr_input_free(&input);
    return !xr_failed(&cause) || xr_fail(error, "%s: %s", path, cause.text);
}
