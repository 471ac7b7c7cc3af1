/* Tells where gamedata ends in a path, and where the name of an asset starts. */
#ifndef XR_GAME_GAMEDATA_ROOT_H
#define XR_GAME_GAMEDATA_ROOT_H

#include "game/asset_name.h"

/* Whether a path starts as a name in gamedata does, such as `textures/a.dds`. */
bool xr_starts_with_asset_folder(const char *path);
/* Returns the end of `path` that is a name in gamedata, or NULL. In a path such as
 * `scripts/mod/textures/config/a.dds` several parts could start it, so the disk is asked which of
 * the folders above them looks most like gamedata. */
const char *xr_find_name_in_path(xr_arena *arena, const char *path);

#endif
