/* What the readers of OBJ and glTF have in common. */
#ifndef XR_EXCHANGE_IMPORT_H
#define XR_EXCHANGE_IMPORT_H

#include "base/text.h"
#include "model/losses.h"
#include "record/tree.h"

enum { XR_MOST_IMPORTED_TRIANGLES = 1 << 24, XR_MOST_IMPORTED_MESHES = 1 << 19 };

typedef struct {
    xr_bytes bytes;
    xr_arena *arena;
    xr_losses *losses;
    xr_error *error;
    /* Reads a file that the input names into the arena. NULL if the input lies in no folder. */
    bool (*read)(void *context, const char *name, xr_bytes *bytes, xr_error *error);
    /* Optional; told of what is wrong but does not stop the work. */
    void (*warn)(void *context, const char *message);
    void *context;
} xr_import;

/* Like xr_alloc, and fails without memory. */
void *xr_import_alloc(const xr_import *import, size_t count, size_t size);
#define XR_IMPORT_NEW(import, type, count) ((type *)xr_import_alloc(import, count, sizeof(type)))
/* Whether nothing has failed so far. */
bool xr_import_is_sound(const xr_import *import);

/* Its message does not repeat the name. */
bool xr_read_beside(const xr_import *import, const char *name, xr_bytes *bytes, xr_error *error);
/* Without a byte order mark. Fails on UTF-16. */
bool xr_plain_text(xr_bytes bytes, xr_text *text, xr_error *error);

/* The records of a surface for a material, which is named without its folders. */
xr_node *xr_surface_named(const xr_import *import, xr_text material);

/* None of these returns NULL. */

/* In Windows-1251, which text that is not UTF-8 is taken to be already. */
const char *xr_game_name(const xr_import *import, xr_text name);
/* The game's name for a picture's path: what follows a folder `textures`, without the extension. */
const char *xr_texture_at(const xr_import *import, xr_text path);
/* An asset named by a material or mesh, without the `.001` or `~2` that tells copies apart. */
const char *xr_asset_called(const xr_import *import, xr_text name);
/* `name`, with a number after it if `taken` has it. */
const char *xr_unique_name(xr_names *taken, const char *name);

#endif
