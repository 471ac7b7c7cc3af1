#include "game/gamedata_root.h"

#include "base/path.h"
#include "formats/ltx_assets.h"

bool xr_starts_with_asset_folder(const char *path)
{
    return xr_word_index(XR_ASSET_FOLDERS ",levels", (xr_text){path, strcspn(path, "/")}) >= 0;
}

/* Counts the asset folders in the folder whose path ends at `end`. */
static size_t count_asset_folders(xr_arena *arena, const char *path, const char *end)
{
    const xr_child *child = NULL;
    size_t count = 0;
    xr_list_folder(arena, xr_copy(arena, path, (size_t)(end - path)), &child, &(xr_error){0});
    for (; child; child = child->next)
        count += xr_starts_with_asset_folder(child->name);
    return count;
}

const char *xr_find_name_in_path(xr_arena *arena, const char *path)
{
    const char *best = xr_path_in_gamedata(path);
    if (!best)
        return NULL;
    if (xr_starts_with_asset_folder(path) && count_asset_folders(arena, path, path) == 0)
        return path;
    size_t most = count_asset_folders(arena, path, best);
    for (const char *at = path; strchr(at, '/'); at = strchr(at, '/') + 1) {
        if (xr_name_starts_with(at, "gamedata/") &&
            xr_starts_with_asset_folder(at + strlen("gamedata/"))) {
            best = at + strlen("gamedata/");
            most = SIZE_MAX;
        }
        const size_t count =
            xr_starts_with_asset_folder(at) ? count_asset_folders(arena, path, at) : 0;
        if (count > most) {
            best = at;
            most = count;
        }
    }
    return best;
}
