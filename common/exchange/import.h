/* What the readers of OBJ and glTF have in common: the input, the place for errors and warnings,
 * and the rules that turn a 3D program's names into the game's. */
#ifndef XR_EXCHANGE_IMPORT_H
#define XR_EXCHANGE_IMPORT_H

#include "model/model.h"

enum { XR_MOST_IMPORTED_TRIANGLES = 1 << 24, XR_MOST_IMPORTED_MESHES = 1 << 19 };

/* The glTF attributes that hold the numbers of an xr_baked, two each and in their order. */
#define XR_BAKED_LIGHT_SETS                                                                        \
    {                                                                                              \
        "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3", "TEXCOORD_4"                                     \
    }

typedef struct {
    xr_bytes bytes;
    xr_arena *arena;
    xr_warnings *warnings;
    xr_error *error;
    /* Reads a file that the input refers to into the arena. NULL if the input is a pipe. */
    bool (*read)(void *context, const char *name, xr_bytes *bytes, xr_error *error);
    /* Optional. Returns the name of such a file as the disk spells it. */
    const char *(*respell)(void *context, const char *name);
    /* Optional. It is called with each problem that does not stop the work. */
    void (*warn)(void *context, const char *message);
    void *context;
} xr_import;

/* Reads a file that the input refers to. The message of a failure does not include `name`. */
bool xr_read_beside(const xr_import *import, const char *name, xr_bytes *bytes, xr_error *error);
/* Gives the bytes as text, without a byte order mark or a final Ctrl-Z. Fails on UTF-16. */
bool xr_plain_text(xr_bytes bytes, xr_text *text, xr_error *error);

/* Returns the records of a new surface, named after a material but without its folders. */
xr_node *xr_surface_named(const xr_import *import, const char *material);
/* Returns what follows the last slash or backslash. */
const char *xr_without_folders(const char *name);
/* Converts a name to Windows-1251. A name that is not UTF-8 is taken to be that already. */
const char *xr_game_name(const xr_import *import, xr_text name);
/* Returns the game's name for a picture: its path after a folder `textures`, without extension. */
const char *xr_texture_of_path(const xr_import *import, xr_text path);
/* Returns the texture or library object that a material or mesh is named after. The `.001` or `~2`
 * that tells copies apart is dropped. */
const char *xr_asset_of_name(const xr_import *import, xr_text name);
/* Returns `name`, with `_2` or a higher number after it if it is in `taken`, and adds it there. */
const char *xr_unique_name(xr_names *taken, const char *name);

#endif
