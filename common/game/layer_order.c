/* Which folders and archives a place stands for, and which of them wins. */
#include "game/layer.h"

#include "base/path.h"

#include <stdlib.h>

/* A game's folders of archives, in the order of the stock fsgame.ltx files: later ones win. */
#define ARCHIVE_FOLDERS "db,mp,levels,resources,localization,patches,addons,mods"
#define LATE_FOLDERS "patches,addons,mods"
#define NESTED_FOLDERS "db,patches"
#define ASSET_FOLDERS "meshes,textures,anims,config,configs,scripts,shaders,sounds,spawns"

typedef struct {
    const char *path;
    int32_t lateness, folder;
} volume;

typedef struct {
    xr_arena *arena;
    xr_error *error;
    size_t skipped; /* the length of the place's own path */
    int32_t folder; /* in ARCHIVE_FOLDERS, or -1 */
    xr_buffer volumes;
    const char *gamedata;
    bool has_assets, has_fsgame;
} survey;

static int32_t index_in(const char *words, const char *name)
{
    return xr_word_index(words, xr_text_of(name));
}

static void add_volume(void *context, const char *path, const char *failure)
{
    survey *const found = context;
    if (failure)
        xr_fail(found->error, "%s: %s", path, failure);
    if (failure || !path || !xr_has_archive_extension(path) ||
        xr_same_name(xr_base_name(path), "thumbs.db"))
        return;
    volume added = {path, -1, found->folder};
    for (xr_text rest = xr_text_of(path + found->skipped); rest.data;) {
        const int32_t lateness = xr_word_index(LATE_FOLDERS, xr_next_piece(&rest, '/'));
        added.lateness = lateness > added.lateness ? lateness : added.lateness;
    }
    xr_put(&found->volumes, &added, sizeof added);
}

static void add_volumes_in(survey *found, const char *folder, bool nested)
{
    const xr_child *child = NULL;
    if (nested)
        xr_walk(found->arena, folder, add_volume, found);
    else if (xr_list_folder(found->arena, folder, &child, found->error))
        for (; child; child = child->next)
            if (!child->is_folder)
                add_volume(found, xr_join_path(found->arena, folder, child->name), NULL);
}

static void survey_place(survey *found, const char *place)
{
    /* Anomaly sorts the archives of `db` into folders named like those of gamedata. */
    const char *const marked = xr_join_path(found->arena, place, "");
    if (marked && (xr_glob("db/", marked) || xr_glob("*/db/", marked))) {
        add_volumes_in(found, place, true);
        if (found->volumes.size > 0)
            return;
    }
    const xr_child *child = NULL;
    xr_list_folder(found->arena, place, &child, found->error);
    for (; child; child = child->next) {
        const char *const path = xr_join_path(found->arena, place, child->name);
        found->folder = child->is_folder ? index_in(ARCHIVE_FOLDERS, child->name) : -1;
        found->has_fsgame |= xr_same_name(child->name, "fsgame.ltx");
        if (!path || !child->is_folder)
            add_volume(found, path, NULL);
        else if (found->folder >= 0)
            add_volumes_in(found, path, index_in(NESTED_FOLDERS, child->name) >= 0);
        else if (index_in(ASSET_FOLDERS, child->name) >= 0)
            found->has_assets = true;
        else if (xr_same_name(child->name, "gamedata") &&
                 (!found->gamedata || strcmp(path, found->gamedata) > 0))
            found->gamedata = path;
    }
}

static int winner_first(const void *left, const void *right)
{
    const volume *const a = left, *const b = right;
    if (a->lateness != b->lateness)
        return b->lateness - a->lateness;
    return a->folder != b->folder ? b->folder - a->folder : strcmp(b->path, a->path);
}

static xr_layer **add_layer(xr_layer **end, xr_arena *arena, const char *path, bool is_archive)
{
    if (!end || !(*end = XR_NEW(arena, xr_layer, 1)))
        return NULL;
    (*end)->root = (xr_item){{.name = "", .path = path}, .is_folder = true};
    (*end)->is_archive = is_archive;
    return &(*end)->next;
}

static xr_layer **add_folder(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    survey found = {.arena = arena, .error = error, .skipped = strlen(place), .folder = -1};
    survey_place(&found, place);
    volume *const volumes = (void *)found.volumes.data;
    const size_t count = found.volumes.size / sizeof(volume);
    const bool is_game_root = found.gamedata || found.has_fsgame;
    if (found.has_assets || !is_game_root)
        end = add_layer(end, arena, place, false);
    if (found.gamedata)
        end = add_layer(end, arena, found.gamedata, false);
    if (count > 0)
        qsort(volumes, count, sizeof(volume), winner_first);
    for (size_t i = 0; i < count; i++)
        end = add_layer(end, arena, volumes[i].path, true);
    arena->failed |= found.volumes.failed;
    xr_buffer_free(&found.volumes);
    return end;
}

/* One that is asked for by name must be an archive, so it is opened at once. */
static xr_layer **add_archive(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    xr_layer **const next = add_layer(end, arena, place, true);
    if (next && xr_listing_of(*end, &(*end)->root, arena, error) && !(*end)->is_open)
        xr_fail(error, "%s: neither a folder nor a game archive", place);
    return next;
}

xr_layer **xr_add_layers(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    xr_error cause = {0};
    const xr_status status = xr_status_of(place);
    if (!status.exists)
        xr_fail_errno(&cause, place);
    else if ((place = xr_copy(arena, place, strlen(place))))
        end = (status.is_folder ? add_folder : add_archive)(end, arena, place, &cause);
    if (arena->failed)
        xr_fail(&cause, "out of memory");
    return !xr_failed(&cause) || xr_fail(error, "%s", cause.text) ? end : NULL;
}
