#include "base/input.h"

#include "base/memory.h"
#include "base/text.h"

/* A mapped file costs only the pages that are looked at; below this size, copying is cheaper. */
enum { SMALLEST_MAPPED = 96 * 1024 };

bool xr_input_open(xr_input *input, const char *path, xr_error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (xr_input){.buffer = {.data = input->buffer.data, .capacity = input->buffer.capacity}};
    input->descriptor = standard ? XR_STDIN : xr_os_open(path, XR_TO_READ);
    if (input->descriptor == XR_NOT_OPEN)
        return xr_fail_errno(error, NULL);
    const xr_status status = standard ? (xr_status){0} : xr_os_status_of_open(input->descriptor);
    input->length = status.is_file ? status.size : 0;
    input->regular = input->length > 0; /* the files under /proc claim to be empty */
    return true;
}

static int64_t read_on(xr_input *input, void *out, size_t size)
{
    if (input->end == 0)
        return xr_os_read(input->descriptor, out, size);
    const uint64_t left = input->end - input->offset;
    const int64_t got = left == 0 ? 0
                                  : xr_os_read_at(input->descriptor, input->offset, out,
                                                  left < size ? (size_t)left : size);
    input->offset += got > 0 ? (uint64_t)got : 0;
    return got;
}

bool xr_input_fill(xr_input *input, size_t size, xr_error *error)
{
    xr_buffer *const buffer = &input->buffer;
    while (!input->ended && buffer->size < size) {
        const size_t wanted = size - buffer->size;
        const int64_t got = read_on(input, xr_room(buffer, wanted), wanted);
        if (got < 0)
            return xr_fail_errno(error, NULL);
        if (got == 0 && input->offset < input->end)
            return xr_fail(error, "it shrank while it was being read");
        input->ended = got == 0;
        buffer->size += (size_t)got;
    }
    return true;
}

static bool too_large(xr_error *error)
{
    return xr_fail(error, "the file is larger than the limit of 2 GiB");
}

bool xr_input_open_in_memory(xr_input *input, uint64_t size, xr_error *error)
{
    const xr_buffer kept = {.data = input->buffer.data, .capacity = input->buffer.capacity};
    *input = (xr_input){XR_NOT_OPEN, .ended = true, .buffer = kept};
    return size <= XR_LARGEST_FILE || too_large(error);
}

/* PowerShell 5 ends each line with CR and LF, and writes `?` for every byte beyond ASCII. */
static bool looks_reencoded(xr_bytes bytes)
{
    const xr_text text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    bool has_lost_bytes = false;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t byte = (uint8_t)text.data[i],
                      before = i > 0 ? (uint8_t)text.data[i - 1] : ' ';
        if (byte >= 0x80 || (byte == '\n') != (before == '\r'))
            return false;
        has_lost_bytes |= byte == '\0' || (byte == '?' && before == '?');
    }
    return has_lost_bytes && text.data[text.size - 1] == '\n';
}

bool xr_check_piped_bytes(const xr_input *input, xr_bytes bytes, xr_error *error)
{
    return !XR_MEETS_POWERSHELL || input->descriptor != XR_STDIN ||
           xr_os_status_of_open(XR_STDIN).is_file || !looks_reencoded(bytes) ||
           xr_fail(
               error,
               "the input seems to have passed through `|` in Windows PowerShell 5, which turns "
               "letters and bytes into `?`; use cmd, Git Bash or PowerShell 7.4, or pass files "
               "with -o");
}

bool xr_input_all(xr_input *input, xr_bytes *all, xr_error *error)
{
    if (input->length > XR_LARGEST_FILE)
        return too_large(error);
    const size_t length = (size_t)input->length;
    if (length >= SMALLEST_MAPPED && (input->mapping = xr_os_map(input->descriptor, length))) {
        *all = (xr_bytes){input->mapping, length};
        return true;
    }
    if (input->regular) {
        if (!xr_input_fill(input, length, error))
            return false;
        xr_input_close(input); /* Windows does not replace a file while it is open */
        input->ended = true;
    }
    while (!input->regular && !input->ended) {
        if (input->buffer.size > XR_LARGEST_FILE)
            return too_large(error);
        if (!xr_input_fill(input, input->buffer.size + SMALLEST_MAPPED, error))
            return false;
    }
    *all = xr_contents(&input->buffer);
    return xr_check_piped_bytes(input, *all, error);
}

void xr_input_close(xr_input *input)
{
    if (input->mapping)
        xr_os_unmap(input->mapping, (size_t)input->length);
    if (input->descriptor > XR_STDIN)
        xr_os_close(input->descriptor);
    input->mapping = NULL;
    input->descriptor = XR_NOT_OPEN;
}

void xr_input_free(xr_input *input)
{
    xr_input_close(input);
    xr_buffer_free(&input->buffer);
}

void xr_release_input(void *input)
{
    xr_input_free(input);
}

bool xr_read_file(xr_arena *arena, const char *path, xr_bytes *bytes, xr_error *error)
{
    xr_input input = {0};
    xr_push_cleanup(xr_release_input, &input);
    xr_error cause = {0};
    if (xr_input_open(&input, path, &cause) && xr_input_all(&input, bytes, &cause))
        bytes->data = (const uint8_t *)xr_copy(arena, bytes->data, bytes->size);
    xr_pop_cleanup();
    return !xr_failed(&cause) || xr_fail(error, "%s: %s", path, cause.text);
}
