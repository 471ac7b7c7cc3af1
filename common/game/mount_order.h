/* Sorts archives into the order in which a game mounts them. Where two have a file of the same
 * name, the game takes that of the later one. */
#ifndef XR_GAME_MOUNT_ORDER_H
#define XR_GAME_MOUNT_ORDER_H

#include "base/buffer.h"

/* A game's folders of archives, in the order of the stock fsgame.ltx files. */
#define XR_ARCHIVE_FOLDERS "db,mp,levels,resources,localization,patches,addons,mods"

typedef struct {
    const char *path;
    int32_t lateness; /* higher inside a folder of patches, addons or mods */
    int32_t folder;   /* its position in XR_ARCHIVE_FOLDERS, or -1 */
} xr_mounted;

/* Appends an xr_mounted to `list` if `path`, which starts with `root`, is named like an archive. */
void xr_add_mounted(xr_buffer *list, const char *root, const char *path);
/* Sorts such a list into the order of mounting, and returns its length. */
size_t xr_sort_mounted(xr_buffer *list);

#endif
