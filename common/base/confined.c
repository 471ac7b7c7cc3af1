#include "base/confined.h"

#include "base/input.h"
#include "base/output.h"

#include <errno.h>
#include <stdio.h>

bool xr_has_dot_dot(const char *name)
{
    for (; *name; name += strspn(name, "\\/")) {
        const xr_text part = {name, strcspn(name, "\\/")};
        if (xr_is(part, ".."))
            return true;
        name += part.size;
    }
    return false;
}

const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error)
{
    if (xr_has_dot_dot(name)) {
        xr_fail(error,
                "a name with `..` could lead outside %s; name the input from a folder above it",
                folder);
        return NULL;
    }
    name += xr_os_root_length(name);
    while (name[0] == '/' || strncmp(name, "./", 2) == 0)
        name++;
    return xr_join_path(arena, folder, name);
}

static bool leads_into(const char *folder, const char *symlink)
{
    char root[XR_PATH_SIZE], target[XR_PATH_SIZE];
    if (!xr_os_real_path(folder, root) || !xr_os_real_path(symlink, target))
        return false;
    const size_t size = strlen(root) - (root[strlen(root) - 1] == '/');
    return strncmp(root, target, size) == 0 && (target[size] == '/' || target[size] == '\0');
}

/* Looks at each part of `path` after `folder`, with which it starts. */
static bool check_symlinks(const char *folder, const char *path, bool refuses_all, xr_error *error)
{
    char part[XR_PATH_SIZE];
    const size_t length = strnlen(path, sizeof part - 1), start = strlen(folder);
    memcpy(part, path, length);
    folder = folder[0] ? folder : ".";
    for (size_t end = start + 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        part[end] = '\0';
        const bool is_symlink = xr_os_status_unfollowed(part).is_symlink;
        if (is_symlink && refuses_all)
            return xr_fail(error, "`%s` is a symlink, which is refused", xr_base_name(part));
        if (is_symlink && !leads_into(folder, part))
            return xr_fail(error,
                           "%s is a link that leads outside %s; remove the link, or write to "
                           "another folder",
                           part, folder);
        part[end] = '/';
    }
    return true;
}

bool xr_stays_under(const char *folder, const char *path, xr_error *error)
{
    return strncmp(path, folder, strlen(folder)) != 0 || check_symlinks(folder, path, false, error);
}

bool xr_confined_open(xr_confined *confined, const char *folder, xr_error *error)
{
    confined->root = folder;
    errno = folder[0] ? ENOTDIR : ENOENT; /* unless looking at the folder gives another reason */
    return xr_is_folder(folder) || xr_fail_errno(error, folder);
}

void xr_confined_close(xr_confined *confined)
{
    xr_buffer_free(&confined->written);
}

typedef struct {
    char path[XR_PATH_SIZE];
    xr_status status;
} named_file;

/* Makes the path for a name, if the rules allow it. The file need not exist. */
static bool locate(const xr_confined *confined, xr_text name, named_file *file, xr_error *error)
{
    if (!confined->root)
        return xr_fail(error, "no folder has been opened for files");
    const size_t start = (size_t)snprintf(file->path, sizeof file->path, "%s/", confined->root);
    if (name.size == 0 || start + name.size >= sizeof file->path)
        return xr_fail(error, "the file name is %s", name.size ? "too long" : "empty");
    char *const copy = file->path + start;
    for (size_t i = 0; i < name.size; i++) {
        if ((uint8_t)name.data[i] < ' ')
            return xr_fail(error, "the file name holds a control character");
        copy[i] = (char)(name.data[i] == '\\' ? '/' : name.data[i]);
    }
    copy[name.size] = '\0';
    if (copy[0] == '/' || strncmp(copy + 1, ":/", 2) == 0)
        return xr_fail(error, "an absolute path is refused: it could lead out of the folder");
    if (xr_has_dot_dot(copy))
        return xr_fail(error, "`..` is refused: it could lead out of the folder");
    if (!check_symlinks(confined->root, file->path, true, error))
        return false;
    file->status = xr_os_status_unfollowed(file->path);
    if (!file->status.exists)
        return errno == ENOENT || xr_fail_errno(error, NULL);
    return file->status.is_file || xr_fail(error, "not a regular file");
}

bool xr_confined_read(const xr_confined *confined, xr_text name, size_t most, xr_buffer *out,
                      xr_error *error)
{
    named_file file = {0};
    if (!locate(confined, name, &file, error))
        return false;
    if (file.status.size > most)
        return xr_fail(error, "larger than the limit of %zu MiB", most >> 20);
    xr_input input = {.descriptor = xr_os_open(file.path, XR_TO_READ), .buffer = *out};
    if (input.descriptor == XR_NOT_OPEN)
        return xr_fail_errno(error, NULL);
    const bool done = xr_input_fill(&input, out->size + (size_t)file.status.size, error);
    *out = input.buffer;
    xr_input_close(&input);
    return done;
}

static xr_status *find_written(const xr_confined *confined, xr_status file)
{
    xr_status *const written = (void *)confined->written.data;
    for (size_t i = 0; file.exists && i < confined->written.size / sizeof file; i++)
        if (xr_same_identity(written[i], file))
            return &written[i];
    return NULL;
}

bool xr_confined_write(xr_confined *confined, xr_text name, xr_bytes bytes, xr_error *error)
{
    named_file file = {0};
    if (!locate(confined, name, &file, error))
        return false;
    xr_status *const earlier = find_written(confined, file.status);
    if (file.status.exists && !earlier && !confined->force)
        return xr_fail(error, "the file exists; --force allows replacing it");
    if (confined->writes++ >= XR_MOST_CONFINED_WRITES)
        return xr_fail(error, "more writes than the limit of %d a run", XR_MOST_CONFINED_WRITES);
    xr_output output;
    if (!xr_output_open(&output, file.path, error))
        return false;
    output.must_be_new = !file.status.exists;
    const xr_status made = xr_os_status_of_open(output.descriptor);
    xr_output_write(&output, bytes);
    if (!xr_output_commit(&output, error))
        return false;
    if (earlier)
        *earlier = made;
    else
        xr_put(&confined->written, &made, sizeof made);
    return true;
}
