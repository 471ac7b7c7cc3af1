#include "game/mount_order.h"

#include "base/path.h"
#include "base/sort.h"
#include "game/asset_name.h"

/* A game's folders of archives, in the order of the stock fsgame.ltx files. */
#define ARCHIVE_FOLDERS "db,mp,levels,resources,localization,patches,addons,mods"
#define NESTED_FOLDERS "db,patches"
/* These win at any depth, since Anomaly keeps them inside `db`. */
#define LATE_FOLDERS "patches,addons,mods"

typedef struct {
    const char *path;
    int32_t lateness; /* higher inside a folder of patches, addons or mods */
    int32_t folder;   /* its position in ARCHIVE_FOLDERS, or -1 */
} volume;

/* The archives that have been found under `root`. */
typedef struct {
    xr_arena *arena;
    const char *root;
    xr_error *error;
    volume *items;
    size_t count;
} volumes;

static void add_volume(void *context, const char *path, const char *failure)
{
    volumes *const found = context;
    if (failure)
        xr_fail(found->error, "%s: %s", path, failure);
    if (failure || !xr_has_archive_extension(path) || xr_same_name(xr_base_name(path), "thumbs.db"))
        return;
    const char *const below = path + strlen(found->root);
    xr_text rest = xr_text_of(below + strspn(below, "/"));
    xr_text part = xr_next_piece(&rest, '/');
    volume added = {path, -1, xr_word_index(ARCHIVE_FOLDERS, part)};
    for (; rest.data; part = xr_next_piece(&rest, '/')) {
        const int32_t lateness = xr_word_index(LATE_FOLDERS, part);
        added.lateness = lateness > added.lateness ? lateness : added.lateness;
    }
    XR_APPEND(found->arena, *found, added);
}

static void add_volumes_in(volumes *found, const char *folder, bool nested)
{
    const xr_child *child = NULL;
    if (nested)
        xr_walk(found->arena, folder, add_volume, found);
    else if (xr_list_folder(found->arena, folder, &child, found->error))
        for (; child; child = child->next)
            if (!child->is_folder)
                add_volume(found, xr_join_path(found->arena, folder, child->name), NULL);
}

static int winner_last(const void *left, const void *right)
{
    const volume *const a = left, *const b = right;
    if (a->lateness != b->lateness)
        return a->lateness - b->lateness;
    return a->folder != b->folder ? a->folder - b->folder : strcmp(a->path, b->path);
}

static xr_strings in_order(volumes found)
{
    xr_strings paths = {0};
    xr_sort(found.items, found.count, sizeof(volume), winner_last);
    for (size_t i = 0; i < found.count; i++)
        XR_APPEND(found.arena, paths, found.items[i].path);
    return paths;
}

xr_strings xr_archives_under(xr_arena *arena, const char *folder, xr_error *error)
{
    volumes found = {arena, folder, .error = error};
    xr_walk(arena, folder, add_volume, &found);
    return in_order(found);
}

xr_mount_plan xr_plan_mounting(xr_arena *arena, const char *place, xr_error *error)
{
    volumes found = {arena, place, .error = error};
    /* Anomaly sorts the archives of `db` into folders named like those of gamedata. */
    const char *const marked = xr_join_path(arena, place, "");
    if (xr_glob("db/", marked) || xr_glob("*/db/", marked))
        add_volumes_in(&found, place, true);
    const xr_child *child = NULL;
    if (found.count == 0)
        xr_list_folder(arena, place, &child, error);
    const char *gamedata = NULL;
    bool has_assets = false, has_fsgame = false;
    for (; child; child = child->next) {
        const char *const path = xr_join_path(arena, place, child->name);
        const xr_text name = xr_text_of(child->name);
        has_fsgame |= xr_same_name(child->name, "fsgame.ltx");
        if (!child->is_folder)
            add_volume(&found, path, NULL);
        else if (xr_word_index(ARCHIVE_FOLDERS, name) >= 0)
            add_volumes_in(&found, path, xr_word_index(NESTED_FOLDERS, name) >= 0);
        else if (xr_word_index(XR_ASSET_FOLDERS, name) >= 0)
            has_assets = true;
        else if (xr_same_name(child->name, "gamedata") && (!gamedata || strcmp(path, gamedata) > 0))
            gamedata = path;
    }
    xr_mount_plan plan = {.archives = in_order(found)};
    const bool is_game_root = gamedata || has_fsgame;
    if (has_assets || !is_game_root)
        XR_APPEND(arena, plan.folders, place);
    if (gamedata)
        XR_APPEND(arena, plan.folders, gamedata);
    return plan;
}
