/* Lets the config parser read from the game's folders and archives, and tells where in a gamedata
 * folder a config lies. */
#ifndef XR_GAME_CONFIG_FILES_H
#define XR_GAME_CONFIG_FILES_H

#include "config/config.h"
#include "game/places.h"

typedef struct {
    xr_places *places[2]; /* the first wins; either may be NULL */
    xr_arena *arena;
    xr_error *error; /* gets the first failure to read a folder or file */
} xr_config_places;

/* The source is valid for as long as `places` is. The `handle` of its files is an xr_asset_file. A
 * name under `configs` is also looked for under `config`, and the reverse. */
xr_config_source xr_source_of_places(xr_config_places *places);
/* Reads a root through the source of the config, which must be such a one. */
void xr_read_config_asset(xr_config *config, const xr_asset_file *root);
/* Returns the dialect for a config of this name, such as `config\system.ltx`, when the game is not
 * known: the folder is `config` in Shadow of Chernobyl, and `configs` in the later games. */
const xr_dialect *xr_guess_dialect(const char *name);

#endif
