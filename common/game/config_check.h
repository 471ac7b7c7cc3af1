/* Reads the userdata of a model, which is LTX text, the way the engine's config parser does, and
 * finds the lines that the parser would stop at or misread. */
#ifndef XR_GAME_CONFIG_CHECK_H
#define XR_GAME_CONFIG_CHECK_H

#include "config/config.h"
#include "game/engine_limits.h"
#include "record/tree.h"

/* Returns the config, with its faults. The branch `userdata` may be NULL. The source is asked for
 * names that start with `configs\`. */
xr_config xr_read_userdata(xr_arena *arena, const xr_game *game, xr_config_source source,
                           const xr_node *userdata);

#endif
