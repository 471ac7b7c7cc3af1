/* Works out which folders and archives a game reads its assets from, and in which order it mounts
 * the archives. Where two have a file of the same name, the game takes that of the later one. */
#ifndef XR_GAME_MOUNT_ORDER_H
#define XR_GAME_MOUNT_ORDER_H

#include "base/text.h"

typedef struct {
    xr_strings folders;  /* of loose files, which hide those of later folders and of archives */
    xr_strings archives; /* in the order of mounting */
} xr_mount_plan;

/* `place` is a gamedata folder, a folder of archives or a game's root. Sets `error` if a folder in
 * it cannot be read. */
xr_mount_plan xr_plan_mounting(xr_arena *arena, const char *place, xr_error *error);
/* Lists the archives at any depth under a folder, in the order of mounting. */
xr_strings xr_archives_under(xr_arena *arena, const char *folder, xr_error *error);

#endif
