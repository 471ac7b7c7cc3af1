/* Within game/: a place is a stack of layers, each the tree of one folder or of all its archives.
 */
#ifndef XR_GAME_LAYER_H
#define XR_GAME_LAYER_H

#include "base/names.h"
#include "base/path.h"
#include "game/places.h"

typedef struct xr_item xr_item;

/* A file or a folder. */
struct xr_item {
    xr_asset_file
        asset; /* within an archive, folders have none, and a path is made when it is needed */
    xr_item *parent;
    xr_item *twin; /* the next whose name differs at most in case, which it wins over */
    bool is_folder;
    const char *archive_path;
    struct xr_listing *listing; /* of a folder, once it is read */
};

typedef struct xr_listing {
    xr_names names; /* to positions in `items` */
    xr_item **items;
    size_t capacity;
    xr_status status;
    const char *failure;
} xr_listing;

typedef struct {
    const char *path;
    bool is_open;
    xr_archive archive;
} xr_mount;

/* Archives share one tree, so that a look-up costs the same however many there are. */
typedef struct xr_layer xr_layer;
struct xr_layer {
    xr_layer *next;
    xr_item root;     /* its path is that of the folder, if this is the layer of one */
    xr_mount *mounts; /* the winner first */
    size_t mount_count, mounted;
    const char *failure; /* of the last archive that was tried */
};

/* Appends the layers of a place to a list, the winner first. Returns the new end of the list, or
 * NULL after an error. */
xr_layer **xr_add_layers(xr_layer **end, xr_arena *arena, const char *place, xr_error *error);
/* What a folder of the layer holds, read at the first call. NULL after an error. */
const xr_listing *xr_listing_of(xr_item *folder, xr_arena *arena, xr_error *error);
/* Adds the files of the layer's next archive to its tree, unless they are there from an earlier
 * one. False if there is no further archive, and after an error. */
bool xr_mount_next(xr_layer *layer, xr_arena *arena, xr_error *error);

#endif
