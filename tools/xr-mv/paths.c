/* An operand is either a name in gamedata, such as textures/a.dds, or a path that leads there. */
#include "mv.h"

#include "game/gamedata_root.h"

size_t root_length(const char *name)
{
    const char *slash = strchr(name, '\\');
    if (slash && xr_name_starts_with(name, "levels\\") && strchr(slash + 1, '\\'))
        slash = strchr(slash + 1, '\\');
    return slash ? (size_t)(slash + 1 - name) : 0;
}

const char *extension_of(const char *name)
{
    const char *const dot = strrchr(name, '.');
    return dot && !strchr(dot, '\\') ? dot : name + strlen(name);
}

char *stem_of(xr_arena *arena, const char *name)
{
    return xr_copy(arena, name, (size_t)(extension_of(name) - name));
}

/* Returns the name of an entry of the folder that differs from `name` at most in case, or NULL. */
static const char *spelling_on_disk(xr_arena *arena, const char *folder, const char *name)
{
    const char *const wanted = xr_caseless(arena, xr_text_of(name)), *found = NULL;
    const xr_child *child = NULL;
    xr_list_folder(arena, folder, &child, &(xr_error){0});
    for (; child; child = child->next)
        if (strcmp(xr_caseless(arena, xr_text_of(child->name)), wanted) == 0 &&
            (!found || strcmp(child->name, name) == 0))
            found = child->name;
    return found;
}

const char *path_for_name(const plan *work, const char *name)
{
    const char *path = "";
    for (xr_text rest = xr_text_of(xr_name_for_disk(work->arena, name)); rest.data;) {
        const xr_text piece = xr_next_piece(&rest, '/');
        const char *const typed = xr_copy(work->arena, piece.data, piece.size);
        const char *const known =
            spelling_on_disk(work->arena, path_in(work, work->arena, path), typed);
        path = xr_join_path(work->arena, path, known ? known : typed);
    }
    return path;
}

bool is_own(const plan *work, const xr_asset_file *file)
{
    const size_t size = strlen(work->root);
    size_t depth = 0;
    if (file->archive || strncmp(file->path, work->root, size) != 0)
        return false;
    /* Another place may lie inside gamedata, and its paths are then longer than their names. */
    for (const char *at = file->path + size; *at; at++)
        depth += *at == '/';
    for (const char *at = file->name; *at; at++)
        depth -= *at == '\\';
    return depth == 0;
}

static const char *with_slashes(xr_arena *arena, const char *operand)
{
    char *const path = xr_sprintf(arena, "%s", operand);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

/* Returns what follows `root` in a path that passes through that folder, or NULL. */
static const char *part_under(xr_arena *arena, const char *root, const char *path)
{
    const char *rest = NULL;
    for (const char *at = path; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
        if ((at != path || *at != '/') &&
            xr_is_same_file(xr_copy(arena, path, (size_t)(at - path)), root))
            rest = at;
    return rest;
}

static const char *absolute_path(xr_arena *arena, const char *path)
{
    char here[XR_PATH_SIZE];
    return !xr_is_absolute(path) && xr_os_real_path(".", here) ? xr_join_path(arena, here, path)
                                                               : path;
}

/* The first folder of -G is the one that is changed, unless OLD is a path into another. */
static const char *find_root(const plan *work, xr_strings places, const char *old)
{
    xr_arena *const arena = work->arena;
    const char *first = NULL;
    for (size_t i = 0; i < places.count; i++) {
        const char *const inner = spelling_on_disk(arena, places.items[i], "gamedata");
        const char *const root = xr_join_path(
            arena, inner ? xr_join_path(arena, places.items[i], inner) : places.items[i], "");
        if (xr_is_folder(root) && part_under(arena, root, old))
            return root;
        first = first || !xr_is_folder(root) ? first : root;
    }
    if (first && xr_starts_with_asset_folder(old)) {
        if (!xr_path_exists(old))
            return first;
        if (xr_path_exists(xr_join_path(arena, first, old))) {
            xr_fail(work->error,
                    "%s is both in the working folder and in %s; give the mod's path with -G, "
                    "such as -G . before the game",
                    old, first);
            return NULL;
        }
    }
    const char *path = xr_sprintf(arena, "%s/", old), *inside = xr_find_name_in_path(arena, path);
    if (!inside)
        inside = xr_find_name_in_path(arena, path = absolute_path(arena, path));
    return inside ? xr_copy(arena, path, (size_t)(inside - path)) : NULL;
}

static const char *name_of_operand(const plan *work, const char *path)
{
    const char *rest = part_under(work->arena, work->root, path);
    if (!rest)
        rest = xr_starts_with_asset_folder(path)
                   ? path
                   : part_under(work->arena, work->root, absolute_path(work->arena, path));
    const char *const name = rest ? xr_name_from_disk(work->arena, rest) : NULL;
    xr_asset_name tidy;
    if (rest && !name)
        xr_fail(work->error,
                "%s has a letter that the game cannot spell; use those of Windows-1251", path);
    else if (!rest || !xr_tidy_name(name, &tidy) || root_length(tidy.text) == 0)
        xr_fail(
            work->error,
            "%s is not inside a folder of assets of %s; give a name such as textures/wpn/ak74.dds",
            path, work->root[0] ? work->root : "./");
    return xr_failed(work->error) ? NULL : xr_sprintf(work->arena, "%s", tidy.text);
}

bool read_operands(plan *work, xr_strings places, const char *old, const char *new)
{
    old = with_slashes(work->arena, old);
    new = with_slashes(work->arena, new);
    work->root = find_root(work, places, old);
    if (!work->root)
        return xr_fail(work->error, "%s lies in no gamedata folder; name the mod's with -G", old);
    const bool is_into_folder = new[0] && new[strlen(new) - 1] == '/';
    work->old_name = name_of_operand(work, old);
    const char *const last = work->old_name ? strrchr(work->old_name, '\\') + 1 : "";
    const char *const inside = xr_join_path(work->arena, new, xr_name_for_disk(work->arena, last));
    work->new_name = work->old_name ? name_of_operand(work, is_into_folder ? inside : new) : NULL;
    return work->new_name != NULL;
}
