/* Shadow of Chernobyl names the bump map and the detail texture of each texture in one config,
 * textures\textures.ltx, where later games have a .thm beside each. This looks them up there. */
#ifndef XR_GAME_TEXTURES_LTX_H
#define XR_GAME_TEXTURES_LTX_H

#include "game/references.h"
#include "os/thread.h"

/* The files that have been read, so that each is read once. Any number of threads may share this.
 * Set `lock` to XR_NEW_MUTEX and zero the rest, and free the arena in the end. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    xr_names paths; /* the position of each in `items` */
    struct xr_config **items;
    size_t count;
} xr_textures_ltx;

/* Visits the bump map, its `#` half and the detail texture that textures.ltx gives to a texture.
 * The references have no node. Returns false only after an error. */
bool xr_refer_by_textures_ltx(xr_textures_ltx *read, const xr_surroundings *around,
                              const char *texture, const xr_reference_visitor *visitor,
                              xr_error *error);

#endif
