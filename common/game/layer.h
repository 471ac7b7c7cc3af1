/* Within game/: a place is a stack of layers, each the tree of one folder or one archive. */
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
    struct xr_listing *listing; /* of a folder, once it is read */
};

typedef struct xr_listing {
    xr_names names; /* to positions in `items` */
    xr_item **items;
    size_t capacity;
    xr_status status;
    const char *failure;
} xr_listing;

typedef struct xr_layer xr_layer;
struct xr_layer {
    xr_layer *next;
    xr_item root; /* its path is that of the folder or archive */
    bool is_archive, is_open;
    xr_archive archive;
};

/* Appends the layers of a place to a list, the winner first. Returns the new end of the list, or
 * NULL after an error. */
xr_layer **xr_add_layers(xr_layer **end, xr_arena *arena, const char *place, xr_error *error);
/* What a folder of the layer holds, read at the first call. NULL after an error. */
const xr_listing *xr_listing_of(xr_layer *layer, xr_item *folder, xr_arena *arena, xr_error *error);

#endif
