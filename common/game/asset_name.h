/* Converts between the names of assets and the names of files on the disk. An asset's name, such as
 * `textures\act\dog.dds`, is Windows-1251 and relative to gamedata, and may use either slash. */
#ifndef XR_GAME_ASSET_NAME_H
#define XR_GAME_ASSET_NAME_H

#include "game/archive.h"

/* A folder that holds one of these is a gamedata folder. `levels` is left out, because a game's
 * root may have that too. */
#define XR_ASSET_FOLDERS "meshes,textures,anims,config,configs,scripts,shaders,sounds,spawns"

typedef struct {
    char text[XR_LONGEST_ASSET_NAME + 1];
} xr_asset_name;

/* Spells a name with single backslashes, and resolves `.` and `..` in it. Returns false if the name
 * is too long or leads above its start. */
bool xr_tidy_name(const char *name, xr_asset_name *tidy);
/* Converts a file name to Windows-1251; one that is not UTF-8 is taken to be that already. Returns
 * NULL if it has a letter that Windows-1251 lacks. */
const char *xr_name_from_disk(xr_arena *arena, const char *name);
/* Returns the NAME in a path of the form `ARCHIVE:NAME`, going by the extension before the colon.
 * Returns NULL for any other path. */
const char *xr_name_in_archive(const char *path);
/* Converts the base name of `path`, without its extension, in that way. A NULL path gives NULL. */
const char *xr_name_after_file(xr_arena *arena, const char *path);
/* Converts an asset's name to UTF-8, with `/` between its parts. */
const char *xr_name_for_disk(xr_arena *arena, const char *name);

#endif
