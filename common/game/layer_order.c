/* Works out which folders and archives a place stands for, and stacks them as layers. */
#include "game/layer.h"

#include "base/path.h"
#include "game/asset_name.h"
#include "game/mount_order.h"

#define NESTED_FOLDERS "db,patches"

typedef struct {
    xr_arena *arena;
    xr_error *error;
    const char *place;
    xr_buffer volumes; /* of xr_mounted */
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
    else
        xr_add_mounted(&found->volumes, found->place, path);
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

static void survey_place(survey *found)
{
    const char *const place = found->place;
    /* Anomaly sorts the archives of `db` into folders named like those of gamedata. */
    const char *const marked = xr_join_path(found->arena, place, "");
    if (xr_glob("db/", marked) || xr_glob("*/db/", marked)) {
        add_volumes_in(found, place, true);
        if (found->volumes.size > 0)
            return;
    }
    const xr_child *child = NULL;
    xr_list_folder(found->arena, place, &child, found->error);
    for (; child; child = child->next) {
        const char *const path = xr_join_path(found->arena, place, child->name);
        found->has_fsgame |= xr_same_name(child->name, "fsgame.ltx");
        if (!child->is_folder)
            add_volume(found, path, NULL);
        else if (index_in(XR_ARCHIVE_FOLDERS, child->name) >= 0)
            add_volumes_in(found, path, index_in(NESTED_FOLDERS, child->name) >= 0);
        else if (index_in(XR_ASSET_FOLDERS, child->name) >= 0)
            found->has_assets = true;
        else if (xr_same_name(child->name, "gamedata") &&
                 (!found->gamedata || strcmp(path, found->gamedata) > 0))
            found->gamedata = path;
    }
}

static xr_layer **add_layer(xr_layer **end, xr_arena *arena, const char *folder)
{
    *end = XR_NEW(arena, xr_layer, 1);
    (*end)->root = (xr_layer_node){{.name = "", .path = folder}, .is_folder = true};
    return &(*end)->next;
}

static xr_layer **add_archives(xr_layer **end, xr_arena *arena, const xr_mounted *archives,
                               size_t count)
{
    xr_layer **const next = add_layer(end, arena, NULL);
    (*end)->mounts = XR_NEW(arena, xr_mount, count);
    xr_allow_many_open_files();
    (*end)->mount_count = count;
    for (size_t i = 0; i < count; i++)
        (*end)->mounts[i].path = archives[count - 1 - i].path;
    return next;
}

static xr_layer **add_folder(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    survey found = {.arena = arena, .error = error, .place = place};
    survey_place(&found);
    const bool is_game_root = found.gamedata || found.has_fsgame;
    if (found.has_assets || !is_game_root)
        end = add_layer(end, arena, place);
    if (found.gamedata)
        end = add_layer(end, arena, found.gamedata);
    const size_t count = xr_sort_mounted(&found.volumes);
    if (count > 0)
        end = add_archives(end, arena, (const void *)found.volumes.data, count);
    xr_buffer_free(&found.volumes);
    return end;
}

/* A file that the user named must be an archive, so it is opened at once to check that. */
static xr_layer **add_archive(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    xr_layer **const next = add_archives(end, arena, &(xr_mounted){.path = place}, 1);
    if (xr_mount_next(*end, arena, error) && !(*end)->mounts[0].is_open)
        xr_fail(error,
                "%s: neither a folder nor a game archive; name a gamedata folder, an archive or a "
                "game's root",
                place);
    return next;
}

xr_layer **xr_add_layers(xr_layer **end, xr_arena *arena, const char *place, xr_error *error)
{
    xr_error cause = {0};
    const xr_status status = xr_status_of(place);
    if (!status.exists)
        xr_fail_errno(&cause, place);
    else
        end = (status.is_folder ? add_folder : add_archive)(
            end, arena, xr_copy(arena, place, strlen(place)), &cause);
    return !xr_failed(&cause) || xr_fail(error, "%s", cause.text) ? end : NULL;
}
