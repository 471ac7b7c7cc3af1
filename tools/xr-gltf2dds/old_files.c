/* Finds the files that a new texture would replace under -C, or would hide in the game of -G. */
#include "texture.h"

#include "base/path.h"
#include "game/asset_name.h"

/* The game ignores case, so a file or folder that is there in another spelling is the one meant. */
const char *path_of(const texture *item, const char *name, const char *ending)
{
    xr_arena *const arena = item->arena;
    const char *const folder = xr_join_path(arena, item->job->tool->directory, "");
    const char *const file = xr_name_for_disk(arena, xr_sprintf(arena, "%s%s", name, ending));
    return xr_join_path(arena, folder, xr_spelling_on_disk(&item->run->cache, arena, folder, file));
}

bool read_old_file(const texture *item, const char *name, const char *ending, old_file *old)
{
    xr_error *const error = &item->job->error;
    xr_asset_name tidy;
    *old = (old_file){0};
    if (!xr_tidy_name(xr_sprintf(item->arena, "%s%s", name, ending), &tidy))
        return true;
    const char *const path = path_of(item, tidy.text, "");
    if (xr_status_of(path).is_file) {
        old->path = path;
        return xr_read_file(item->arena, path, &old->bytes, error);
    }
    xr_places *const game = item->run->gamedata.given;
    const xr_asset_file *const asset =
        game ? xr_find_asset(game, xr_sprintf(item->arena, "textures\\%s", tidy.text), error)
             : NULL;
    if (!asset)
        return !xr_failed(error);
    *old = (old_file){asset->path, .is_in_game = true};
    return xr_read_asset(asset, item->arena, &old->bytes, error);
}

xr_image decode_old_file(const texture *item, old_file old)
{
    xr_image image = {0};
    return old.path && xr_decode_texture(old.bytes, SIZE_MAX, item->arena, &image, &(xr_error){0},
                                         &(xr_error){0})
               ? image
               : (xr_image){0};
}
