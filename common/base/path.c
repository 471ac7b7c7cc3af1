#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *xr_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *xr_extension(const char *path)
{
    const char *dot = strrchr(xr_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *xr_with_extension(xr_arena *arena, const char *path, const char *extension)
{
    return xr_sprintf(arena, "%.*s%s", (int)(xr_extension(path) - path), path, extension);
}

const char *xr_join_path(xr_arena *arena, const char *folder, const char *name)
{
    const size_t size = strlen(folder);
    char *path = xr_alloc(arena, size + strlen(name) + 2, 1);
    if (path)
        stpcpy(stpcpy(stpcpy(path, folder), size && folder[size - 1] != '/' ? "/" : ""), name);
    return path;
}

const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error)
{
    for (const char *part = name; *part; part += strspn(part, "/")) {
        const size_t size = strcspn(part, "/");
        if (size == 2 && strncmp(part, "..", 2) == 0) {
            xr_fail(error, "a name with `..` could lead outside %s", folder);
            return NULL;
        }
        part += size;
    }
    while (name[0] == '/' || strncmp(name, "./", 2) == 0)
        name++;
    const char *path = xr_join_path(arena, folder, name);
    if (!path)
        xr_fail(error, "out of memory");
    return path;
}

bool xr_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool xr_is_special(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

typedef struct ancestor {
    const struct ancestor *parent;
    struct stat status;
} ancestor;

typedef struct {
    xr_arena *arena;
    xr_visit *visit;
    void *context;
    bool with_folders;
} walker;

static int is_listed(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool closes_circle(const ancestor *folder)
{
    for (const ancestor *above = folder->parent; above; above = above->parent)
        if (above->status.st_dev == folder->status.st_dev &&
            above->status.st_ino == folder->status.st_ino)
            return true;
    return false;
}

static void visit_folder(const walker *walking, const char *path)
{
    const char *const marked = xr_join_path(walking->arena, path, "");
    walking->visit(walking->context, marked ? marked : path, marked ? NULL : "out of memory");
}

static void walk(const walker *walking, const char *path, const ancestor *parent)
{
    ancestor self = {.parent = parent};
    if (stat(path, &self.status) != 0 || S_ISREG(self.status.st_mode)) {
        walking->visit(walking->context, path, NULL); /* a dead link fails when it is opened */
        return;
    }
    if (!S_ISDIR(self.status.st_mode) || closes_circle(&self))
        return;
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_listed, by_bytes);
    if (count < 0)
        walking->visit(walking->context, path, strerror(errno));
    else if (walking->with_folders)
        visit_folder(walking, path);
    for (int i = 0; i < count; i++) {
        const char *child = xr_join_path(walking->arena, path, entries[i]->d_name);
        if (!child)
            walking->visit(walking->context, path, "out of memory");
        else if (entries[i]->d_type == DT_REG)
            walking->visit(walking->context, child, NULL);
        else
            walk(walking, child, &self);
        free(entries[i]);
    }
    free(entries);
}

void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, false}, folder, NULL);
}

void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, true}, folder, NULL);
}
