/* The names of assets: Windows-1251, relative, and with either slash. */
#ifndef XR_GAME_ASSET_NAME_H
#define XR_GAME_ASSET_NAME_H

#include "game/archive.h"

/* The folders that show their parent to be a gamedata folder. A game's root may have `levels` too.
 */
#define XR_ASSET_FOLDERS "meshes,textures,anims,config,configs,scripts,shaders,sounds,spawns"

typedef struct {
    char text[XR_LONGEST_ASSET_NAME + 1];
} xr_asset_name;

/* Joins the parts with `\`, without empty ones, `.` and `..`. False if the name is too long or
 * leads above its start. */
bool xr_tidy_name(const char *name, xr_asset_name *tidy);
/* A file name from the disk in Windows-1251. One that is not UTF-8 is taken to be that already;
 * NULL if it has a letter that Windows-1251 lacks. */
const char *xr_name_from_disk(xr_arena *arena, const char *name);
/* The same for the base name of `path`, which may be NULL, without its extension. */
const char *xr_name_after_file(xr_arena *arena, const char *path);
/* The other way: UTF-8, with `/`. */
const char *xr_name_for_disk(xr_arena *arena, const char *name);

#endif
