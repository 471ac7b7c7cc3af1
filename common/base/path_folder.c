/* The functions of path.h that list a folder or walk a tree of folders. */
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    xr_arena *arena;
    const char *folder;
    const xr_child **first;
} child_list;

static void add_child(void *context, const char *name, xr_listed_kind kind)
{
    const child_list *const list = context;
    xr_status status = {.is_file = kind == XR_LISTED_FILE, .is_folder = kind == XR_LISTED_FOLDER};
    if (kind == XR_LISTED_OTHER)
        status = xr_status_of(xr_join_path(list->arena, list->folder, name));
    if (!status.is_file && !status.is_folder)
        return;
    xr_child *const child = XR_NEW(list->arena, xr_child, 1);
    *child = (xr_child){*list->first, xr_copy(list->arena, name, strlen(name)), status.is_folder};
    *list->first = child;
}

bool xr_list_folder(xr_arena *arena, const char *path, const xr_child **first, xr_error *error)
{
    *first = NULL;
    return xr_os_list_folder(path, add_child, &(child_list){arena, path, first}) ||
           xr_fail_errno(error, path);
}

typedef struct {
    xr_arena *arena;
    xr_visit *visit;
    void *context;
    bool with_folders;
} walker;

typedef struct {
    const char *path;
    bool is_file; /* so that it needs no look at its status */
} entry;

typedef struct open_folder {
    const struct open_folder *parent;
    xr_arena *arena;
    const char *path;
    xr_status status;
    xr_buffer entries;
} open_folder;

static void add_entry(void *context, const char *name, xr_listed_kind kind)
{
    open_folder *const folder = context;
    const entry added = {xr_join_path(folder->arena, folder->path, name), kind == XR_LISTED_FILE};
    xr_put(&folder->entries, &added, sizeof added);
}

static int by_path(const void *left, const void *right)
{
    return strcmp(((const entry *)left)->path, ((const entry *)right)->path);
}

static bool is_its_own_ancestor(const open_folder *folder)
{
    for (const open_folder *above = folder->parent; above; above = above->parent)
        if (xr_same_identity(above->status, folder->status))
            return true;
    return false;
}

static void walk(const walker *walking, const char *path, const open_folder *parent)
{
    open_folder self = {parent, walking->arena, path, xr_status_of(path), {0}};
    if (!self.status.exists || self.status.is_file) {
        walking->visit(walking->context, path, NULL); /* a dead symlink fails when it is opened */
        return;
    }
    if (!self.status.is_folder || is_its_own_ancestor(&self))
        return;
    if (!xr_os_list_folder(path, add_entry, &self)) {
        walking->visit(walking->context, path, strerror(errno));
        self.entries.size = 0;
    } else if (walking->with_folders) {
        walking->visit(walking->context, xr_join_path(walking->arena, path, ""), NULL);
    }
    entry *const entries = (void *)self.entries.data;
    const size_t count = self.entries.size / sizeof *entries;
    if (count > 1)
        qsort(entries, count, sizeof *entries, by_path);
    for (size_t i = 0; i < count; i++) {
        if (entries[i].is_file)
            walking->visit(walking->context, entries[i].path, NULL);
        else
            walk(walking, entries[i].path, &self);
    }
    xr_buffer_free(&self.entries);
}

void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, false}, folder, NULL);
}

void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, true}, folder, NULL);
}
