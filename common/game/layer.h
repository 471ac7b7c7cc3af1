/* The inner structure of places.h. Each place becomes a stack of layers, in which an upper layer's
 * files hide those of a lower one. A layer is the tree of files in one folder on the disk, or in
 * all the archives of the place. Trees are read only as far as look-ups need them. */
#ifndef XR_GAME_LAYER_H
#define XR_GAME_LAYER_H

#include "base/names.h"
#include "base/path.h"
#include "game/places.h"

typedef struct xr_layer_node xr_layer_node;

/* A file or a folder in a layer's tree. */
struct xr_layer_node {
    /* Inside an archive this is zeroed for a folder, and a file's path is made when it is found. */
    xr_asset_file asset;
    xr_layer_node *parent;
    xr_layer_node *same_name; /* the next node whose name differs only in case; this one hides it */
    bool is_folder;
    const char *archive_path;
    struct xr_listing *listing; /* of a folder, once it is read */
};

typedef struct xr_listing {
    xr_names names; /* to positions in `items` */
    xr_layer_node **items;
    size_t capacity;
    xr_status status;
    const char *failure; /* why the folder could not be read, or NULL */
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
    xr_layer_node root; /* its path is that of the folder, if this is the layer of one */
    xr_mount *mounts;   /* those that hide others come first */
    size_t mount_count, mounted;
    const char *failure; /* why the last archive could not be read, or NULL */
};

/* Appends the layers of a place to a list, the uppermost first. Returns the new end of the list,
 * or NULL after an error. */
xr_layer **xr_add_layers(xr_layer **end, xr_arena *arena, const char *place, xr_error *error);
/* Returns what a folder holds, reading it at the first call. Returns NULL after an error. */
const xr_listing *xr_listing_of(xr_layer_node *folder, xr_arena *arena, xr_error *error);
/* Adds the files of the layer's next archive to its tree, unless they are there from an earlier
 * one. Returns false if there is no further archive, and after an error. */
bool xr_mount_next(xr_layer *layer, xr_arena *arena, xr_error *error);

#endif
