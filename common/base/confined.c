#include "base/confined.h"

#include "base/input.h"
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The folder is held open, so nothing that happens to the path later can redirect the access. */
typedef struct {
    int folder;
    char path[PATH_MAX];
    const char *leaf;
    bool exists;
    struct stat status;
} location;

typedef struct {
    uint64_t device, inode;
} identity;

bool xr_confined_open(xr_confined *confined, const char *folder, xr_error *error)
{
    confined->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return confined->folder >= 0 || xr_fail_errno(error, folder);
}

void xr_confined_close(xr_confined *confined)
{
    if (confined->folder >= 0)
        close(confined->folder);
    xr_buffer_free(&confined->written);
}

static bool take_name(location *place, xr_text name, xr_error *error)
{
    if (name.size == 0 || name.size >= PATH_MAX)
        return xr_fail(error, "the file name is %s", name.size ? "too long" : "empty");
    for (size_t i = 0; i < name.size; i++) {
        if ((uint8_t)name.data[i] < ' ')
            return xr_fail(error, "the file name holds a control character");
        place->path[i] = (char)(name.data[i] == '\\' ? '/' : name.data[i]);
    }
    place->path[name.size] = '\0';
    if (place->path[0] == '/' || strncmp(place->path + 1, ":/", 2) == 0)
        return xr_fail(error, "an absolute path is refused: it could lead out of the folder");
    for (xr_text rest = {place->path, name.size}; rest.data;)
        if (xr_is(xr_next_piece(&rest, '/'), ".."))
            return xr_fail(error, "`..` is refused: it could lead out of the folder");
    return true;
}

static bool look_at(location *place, const char *name, xr_error *error)
{
    place->exists = fstatat(place->folder, name, &place->status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!place->exists)
        return errno == ENOENT || xr_fail_errno(error, NULL);
    return !S_ISLNK(place->status.st_mode) ||
           xr_fail(error, "`%s` is a symlink, which is refused", name);
}

static bool descend(location *place, const char *name, xr_error *error)
{
    if (!look_at(place, name, error))
        return false;
    const int inner = openat(place->folder, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (inner < 0)
        return xr_fail_errno(error, NULL);
    close(place->folder);
    place->folder = inner;
    return true;
}

/* The caller closes the folder, whatever the outcome. */
static bool locate(const xr_confined *confined, xr_text name, location *place, xr_error *error)
{
    place->folder = fcntl(confined->folder, F_DUPFD_CLOEXEC, 0);
    if (place->folder < 0)
        return xr_fail_errno(error, NULL);
    if (!take_name(place, name, error))
        return false;
    char *step = place->path;
    for (char *slash; (slash = strchr(step, '/')); step = slash + 1) {
        *slash = '\0';
        if (*step && !descend(place, step, error))
            return false;
    }
    place->leaf = *step ? step : place->leaf;
    return look_at(place, place->leaf, error) &&
           (!place->exists || S_ISREG(place->status.st_mode) ||
            xr_fail(error, "not a regular file"));
}

static bool read_at(const location *place, size_t most, xr_buffer *out, xr_error *error)
{
    const size_t size = place->exists ? (size_t)place->status.st_size : 0;
    if (size > most)
        return xr_fail(error, "larger than the limit of %zu MiB", most >> 20);
    xr_input input = {.buffer = *out};
    input.descriptor =
        openat(place->folder, place->leaf, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (input.descriptor < 0)
        return xr_fail_errno(error, NULL);
    const bool done = xr_input_fill(&input, out->size + size, error);
    *out = input.buffer;
    close(input.descriptor);
    return done;
}

bool xr_confined_read(const xr_confined *confined, xr_text name, size_t most, xr_buffer *out,
                      xr_error *error)
{
    location place = {.leaf = "."};
    const bool done = locate(confined, name, &place, error) && read_at(&place, most, out, error);
    if (place.folder >= 0)
        close(place.folder);
    return done;
}

/* Where `written` has the file that is there, or its end. */
static size_t find_written(const xr_confined *confined, const location *place)
{
    const identity wanted = {place->status.st_dev, place->status.st_ino};
    size_t at = place->exists ? 0 : confined->written.size;
    while (at < confined->written.size &&
           memcmp(confined->written.data + at, &wanted, sizeof wanted) != 0)
        at += sizeof wanted;
    return at;
}

static bool fill(int file, const location *place, xr_bytes bytes, identity *made)
{
    struct stat status;
    while (bytes.size > 0) {
        const ssize_t size = write(file, bytes.data, bytes.size);
        if (size < 0)
            return false;
        bytes = (xr_bytes){bytes.data + size, bytes.size - (size_t)size};
    }
    if (place->exists)
        fchmod(file, place->status.st_mode & 0777);
    if (fstat(file, &status) != 0)
        return false;
    *made = (identity){status.st_dev, status.st_ino};
    return true;
}

static int create(const location *place, const char *name)
{
    return openat(place->folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* Takes a free name, so that a file which has appeared there meanwhile is not replaced. */
static bool claim(const location *place)
{
    const int file = create(place, place->leaf);
    return file >= 0 && close(file) == 0;
}

static bool replace(const location *place, xr_bytes bytes, identity *made, xr_error *error)
{
    char temporary[64];
    int file = -1;
    for (uint32_t attempt = 0; file < 0; attempt++) {
        snprintf(temporary, sizeof temporary, ".xr-%ld-%u.tmp", (long)getpid(), attempt);
        if ((file = create(place, temporary)) < 0 && errno != EEXIST)
            return xr_fail_errno(error, NULL);
    }
    const bool filled = fill(file, place, bytes, made) || xr_fail_errno(error, NULL);
    if (close(file) == 0 && filled && (place->exists || claim(place)) &&
        renameat(place->folder, temporary, place->folder, place->leaf) == 0)
        return true;
    xr_fail_errno(error, NULL);
    unlinkat(place->folder, temporary, 0);
    return false;
}

static bool write_at(xr_confined *confined, const location *place, xr_bytes bytes, xr_error *error)
{
    const size_t at = find_written(confined, place);
    const bool is_new = at == confined->written.size;
    identity made = {0};
    if (place->exists && is_new && !confined->force)
        return xr_fail(error, "the file exists; --force allows replacing it");
    if (place->exists && faccessat(place->folder, place->leaf, W_OK, 0) != 0)
        return xr_fail_errno(error, NULL);
    if (confined->writes++ >= XR_MOST_CONFINED_WRITES)
        return xr_fail(error, "more writes than the limit of %d a run", XR_MOST_CONFINED_WRITES);
    if (!replace(place, bytes, &made, error))
        return false;
    if (is_new)
        xr_put(&confined->written, &made, sizeof made);
    else
        memcpy(confined->written.data + at, &made, sizeof made);
    return !confined->written.failed || xr_fail(error, "out of memory");
}

bool xr_confined_write(xr_confined *confined, xr_text name, xr_bytes bytes, xr_error *error)
{
    location place = {.leaf = "."};
    const bool done =
        locate(confined, name, &place, error) && write_at(confined, &place, bytes, error);
    if (place.folder >= 0)
        close(place.folder);
    return done;
}
