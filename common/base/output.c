#include "base/output.h"

#include "base/path.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>

enum { LARGE_BLOCK = 32 * 1024 };

static void write_directly(xr_output *output, xr_bytes bytes)
{
    if (output->error_number == 0 && !xr_os_write(output->descriptor, bytes.data, bytes.size))
        output->error_number = errno;
}

static void drain(xr_buffer *buffer)
{
    write_directly(buffer->owner, xr_contents(buffer));
    buffer->size = 0;
}

/* Puts `name` in place of the base name of `path`. Fails if the result is too long. */
static bool name_beside(char result[XR_PATH_SIZE], const char *path, const char *name)
{
    const int folder_size = (int)(xr_base_name(path) - path);
    if (snprintf(result, XR_PATH_SIZE, "%.*s%s", folder_size, path, name) < XR_PATH_SIZE)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Creates a file under a free name beside the target, or gives the nameless file that name. */
static bool name_temporary(xr_output *output)
{
    char name[64], path[XR_PATH_SIZE];
    static atomic_uint serial;
    while (true) {
        snprintf(name, sizeof name, ".xr-%u-%u.tmp", xr_process_id(), serial++);
        if (!name_beside(path, output->target, name))
            return false;
        if (output->nameless ? xr_os_give_name(output->descriptor, path)
                             : (output->descriptor = xr_os_open(path, XR_TO_CREATE)) != XR_NOT_OPEN)
            break;
        if (errno != EEXIST)
            return false;
    }
    stpcpy(output->temporary, path);
    return true;
}

static bool create_temporary(xr_output *output)
{
    char folder[XR_PATH_SIZE];
    if (name_beside(folder, output->target, "."))
        output->descriptor = xr_os_create_nameless(folder);
    output->nameless = output->descriptor != XR_NOT_OPEN;
    return output->nameless || name_temporary(output);
}

static bool open_target(xr_output *output)
{
    if (!xr_os_status_unfollowed(output->target).exists)
        return create_temporary(output);
    const xr_status old = xr_status_of(output->target);
    if (old.exists && xr_is_special(output->target)) {
        output->descriptor = xr_os_open(output->target, XR_TO_APPEND);
        return output->descriptor != XR_NOT_OPEN;
    }
    if (old.exists && !xr_os_may_write(output->target))
        return false;
    if (!xr_os_follow_symlinks(output->target) || !create_temporary(output))
        return false;
    if (old.exists)
        xr_os_copy_permissions(output->descriptor, old);
    return true;
}

static bool fail_to_open(const xr_output *output, const char *path, xr_error *error)
{
    const int folder_size = (int)(xr_base_name(output->target) - output->target);
    const int cause = errno;
    if (cause == EACCES && xr_status_of(path).exists && !xr_os_may_write(path))
        return xr_fail(error, "cannot write %s: %s; the file is read-only, so make it writable",
                       path, xr_os_error_text(cause));
    if (cause != ENOENT || folder_size == 0)
        return xr_fail(error, "%s: %s", path, xr_os_error_text(cause));
    return xr_fail(error, "cannot write %s: the folder %.*s does not exist; make it first", path,
                   folder_size, output->target);
}

bool xr_output_open(xr_output *output, const char *path, xr_error *error)
{
    const bool is_standard = strcmp(path, "-") == 0;
    output->buffer = (xr_buffer){.drain = drain, .owner = output};
    output->durable = output->must_be_new = output->nameless = false;
    output->descriptor = is_standard ? XR_STDOUT : XR_NOT_OPEN;
    output->error_number = 0;
    output->temporary[0] = '\0';
    return (name_beside(output->target, "", is_standard ? "standard output" : path) &&
            (is_standard || open_target(output))) ||
           fail_to_open(output, path, error);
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
        write_directly(output, bytes);
    }
}

static bool rename_to_target(const xr_output *output)
{
    if (output->must_be_new) {
        const xr_descriptor placeholder = xr_os_open(output->target, XR_TO_CREATE);
        if (placeholder == XR_NOT_OPEN || !xr_os_close(placeholder))
            return false;
    }
    return xr_os_rename(output->temporary, output->target);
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
    if (output->durable && !xr_os_sync(output->descriptor))
        return false;
    /* A nameless file takes a free target's name directly. If closing it then fails, it is removed
     * like any temporary file. */
    const bool is_placed = output->nameless && xr_os_give_name(output->descriptor, output->target);
    if (is_placed)
        stpcpy(output->temporary, output->target);
    else if (output->nameless && !name_temporary(output))
        return false;
    const xr_descriptor descriptor = output->descriptor;
    output->descriptor = XR_NOT_OPEN;
    if (!xr_os_close(descriptor) || (!is_placed && !rename_to_target(output)))
        return false;
    output->temporary[0] = '\0';
    char folder[XR_PATH_SIZE];
    return !output->durable ||
           (name_beside(folder, output->target, ".") && xr_os_sync_path(folder));
}

bool xr_output_commit(xr_output *output, xr_error *error)
{
    const bool done = finish(output) || xr_fail_errno(error, output->target);
    xr_output_abandon(output);
    return done;
}

void xr_output_abandon(xr_output *output)
{
    if (output->descriptor > XR_STDOUT)
        xr_os_close(output->descriptor);
    if (output->temporary[0])
        xr_os_remove(output->temporary);
    output->descriptor = XR_NOT_OPEN;
    output->temporary[0] = '\0';
    xr_buffer_free(&output->buffer);
}

bool xr_write_file(const char *path, xr_bytes bytes, xr_error *error)
{
    xr_output output;
    if (!xr_output_open(&output, path, error))
        return false;
    write_directly(&output, bytes);
    return xr_output_commit(&output, error);
}

bool xr_make_parents(const char *path, xr_error *error)
{
    char folder[XR_PATH_SIZE];
    if (!name_beside(folder, path, ""))
        return xr_fail_errno(error, path);
    if (!folder[0] || xr_is_folder(folder))
        return true;
    for (char *slash = strchr(folder + xr_os_root_length(folder), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!xr_os_make_folder(folder) && errno != EEXIST)
            return xr_fail_errno(error, folder);
        *slash = '/';
    }
    return true;
}

/* A folder that may not be read was not made by this run, so it needs no syncing. */
static bool sync_one(const char *path, xr_error *error)
{
    return xr_os_sync_path(path) || (errno == EACCES && xr_is_folder(path)) ||
           xr_fail_errno(error, path);
}

bool xr_sync_path(const char *path, xr_error *error)
{
    const size_t root = xr_os_root_length(path);
    bool synced = sync_one(path, error) && (root > 0 || sync_one(".", error));
    for (const char *slash = strchr(path + root - (root > 0), '/'); synced && slash;
         slash = strchr(slash + 1, '/')) {
        char folder[XR_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
        synced = sync_one(folder, error);
    }
    return synced;
}

bool xr_remove_file(const char *path, xr_error *error)
{
    return xr_os_remove(path) || xr_fail_errno(error, path);
}
