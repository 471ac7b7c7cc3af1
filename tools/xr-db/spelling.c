/* Chooses the path of an extracted file. The game ignores case and the disk may not, so an entry
 * must replace the file of its name however either is spelled. Each folder is listed once. */
#include "db.h"

/* Returns the head of the list of a name's spellings; a folder's name ends in `\`. The pointer is
 * valid until the next call. */
static spelling **spellings_of(db_options *options, const char *name)
{
    const xr_named *const known = xr_names_find(&options->on_disk, name);
    if (known)
        return &options->spellings.items[known->value];
    xr_names_add(&options->on_disk, xr_copy(options->arena, name, strlen(name)))->value =
        (uint32_t)options->spellings.count;
    XR_APPEND(options->arena, options->spellings, NULL);
    return &options->spellings.items[options->spellings.count - 1];
}

/* Lower case comes first, since that is the one that the other tools look up. */
static spelling *add_spelling(xr_arena *arena, spelling **list, const char *path)
{
    spelling *const added = XR_NEW(arena, spelling, 1);
    while (*list && strcmp((*list)->path, path) > 0)
        list = &(*list)->next;
    *added = (spelling){.path = path, .next = *list};
    return *list = added;
}

static void list_folder(db_options *options, spelling *folder, const char *name)
{
    xr_arena scratch = {0};
    const xr_child *child = NULL;
    /* A failure shows when a file is written there. */
    if (!folder->is_new)
        xr_list_folder(&scratch, folder->path, &child, &(xr_error){0});
    for (; child; child = child->next) {
        const char *const end = child->is_folder ? "/" : "";
        const char *const part = xr_name_from_disk(&scratch, child->name);
        if (part)
            add_spelling(options->arena,
                         spellings_of(options, xr_sprintf(&scratch, "%s%s%s", name, part, end)),
                         xr_sprintf(options->arena, "%s%s%s", folder->path, child->name, end));
    }
    folder->is_listed = true;
    xr_arena_free(&scratch);
}

static bool is_folder_path(const char *path)
{
    return xr_base_name(path)[0] == '\0';
}

/* Returns what the disk has under `name`, or else a new path for `part` inside `folder`. */
static spelling *find_or_add(db_options *options, const char *name, const spelling *folder,
                             const char *part)
{
    xr_arena *const arena = options->arena;
    spelling **const list = spellings_of(options, name);
    if (*list) {
        (*list)->is_new &= is_folder_path((*list)->path); /* this run has written the file */
        return *list;
    }
    spelling *const added =
        add_spelling(arena, list, xr_join_path(arena, folder->path, xr_name_for_disk(arena, part)));
    added->is_new = folder->is_new || (is_folder_path(added->path) && !xr_path_exists(added->path));
    return added;
}

const spelling *spelling_on_disk(db_options *options, const char *root, const char *name,
                                 bool is_folder)
{
    char walked[sizeof(xr_asset_name) + 1] = "";
    spelling *place = find_or_add(options, walked, &(spelling){.path = root}, "");
    xr_text rest = xr_text_of(name);
    for (char *end = walked; rest.size > 0; end += strlen(end)) {
        for (spelling *folder = place; folder && !folder->is_listed; folder = folder->next)
            list_folder(options, folder, walked);
        const xr_text part = xr_next_piece(&rest, '\\');
        stpcpy(mempcpy(end, part.data, part.size), rest.data || is_folder ? "\\" : "");
        place = find_or_add(options, walked, place, end);
    }
    return place;
}
