/* What folders hold. */
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_listed(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static uint8_t type_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
        return DT_UNKNOWN;
    return S_ISDIR(status.st_mode) ? DT_DIR : S_ISREG(status.st_mode) ? DT_REG : DT_UNKNOWN;
}

/* Leaves errno 0 if it reaches the end. */
static void read_children(xr_arena *arena, DIR *folder, const xr_child **first)
{
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        const uint8_t type = type_of(folder, entry);
        if ((type != DT_DIR && type != DT_REG) || !is_listed(entry))
            continue;
        xr_child *const child = XR_NEW(arena, xr_child, 1);
        const char *const name = xr_copy(arena, entry->d_name, strlen(entry->d_name));
        if (!child || !name) {
            errno = ENOMEM;
            return;
        }
        *child = (xr_child){*first, name, type == DT_DIR};
        *first = child;
    }
}

bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error)
{
    *first = NULL;
    DIR *const folder = opendir(path[0] ? path : ".");
    if (!folder)
        return xr_fail_errno(error, path);
    read_children(arena, folder, first);
    const bool done = errno == 0 || xr_fail_errno(error, path);
    closedir(folder);
    return done;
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
