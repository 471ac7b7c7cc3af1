#include "base/path.h"

#include "base/sort.h"

#include <errno.h>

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
    stpcpy(stpcpy(stpcpy(path, folder), size && folder[size - 1] != '/' ? "/" : ""), name);
    return path;
}

const char *xr_folder_of(xr_arena *arena, const char *path)
{
    return xr_copy(arena, path, (size_t)(xr_base_name(path) - path));
}

const char *xr_typed_path(xr_arena *arena, xr_text typed)
{
    char *const path = xr_alloc(arena, typed.size + 1 + XR_TIDY_ROOM, 1);
    *(char *)xr_copy_on(path, typed.data, typed.size) = '\0';
    xr_os_tidy_path(path);
    return path;
}

typedef struct {
    xr_arena *arena;
    xr_strings *paths;
} match_list;

static void add_match(void *context, const char *path)
{
    const match_list *const list = context;
    XR_APPEND(list->arena, *list->paths, xr_copy(list->arena, path, strlen(path)));
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void xr_add_typed_paths(xr_arena *arena, const char *operand, xr_strings *paths)
{
    const char *const pattern = xr_typed_path(arena, xr_text_of(operand));
    const size_t first = paths->count;
    xr_os_expand_wildcards(pattern, add_match, &(match_list){arena, paths});
    if (paths->count == first)
        XR_APPEND(arena, *paths, pattern);
    xr_sort(paths->items + first, paths->count - first, sizeof *paths->items, by_text);
}

bool xr_is_same_file(const char *a, const char *b)
{
    return xr_same_identity(xr_status_of(a), xr_status_of(b));
}

bool xr_is_folder(const char *path)
{
    return path[0] && xr_status_of(path).is_folder;
}

bool xr_may_be_several_files(xr_strings paths)
{
    return paths.count > 1 || (paths.count == 1 && xr_is_folder(paths.items[0]));
}

typedef struct {
    xr_arena *arena;
    const char *folder;
    const xr_child **first;
} child_list;

static void add_child(void *context, const char *name, xr_status status)
{
    const child_list *const list = context;
    if (!status.is_file && !status.is_folder)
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
    entry *items;
    size_t count;
} open_folder;

static void add_entry(void *context, const char *name, xr_status hint)
{
    open_folder *const folder = context;
    const entry added = {xr_join_path(folder->arena, folder->path, name), hint.is_file};
    XR_APPEND(folder->arena, *folder, added);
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
    open_folder self = {parent, walking->arena, path, xr_status_of(path), NULL, 0};
    if (!self.status.exists || self.status.is_file) {
        walking->visit(walking->context, path, NULL); /* a dead symlink fails when it is opened */
        return;
    }
    if (!self.status.is_folder || is_its_own_ancestor(&self))
        return;
    if (!xr_os_list_folder(path, add_entry, &self)) {
        walking->visit(walking->context, path, xr_os_error_text(errno));
        return;
    }
    if (walking->with_folders)
        walking->visit(walking->context, xr_join_path(walking->arena, path, ""), NULL);
    xr_sort(self.items, self.count, sizeof *self.items, by_path);
    for (size_t i = 0; i < self.count; i++) {
        if (self.items[i].is_file)
            walking->visit(walking->context, self.items[i].path, NULL);
        else
            walk(walking, self.items[i].path, &self);
    }
}

void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, false}, folder, NULL);
}

void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context)
{
    walk(&(walker){arena, visit, context, true}, folder, NULL);
}
