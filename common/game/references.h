/* Finds the files that the engine would load for a reference, such as a model's texture or motion
 * file. formats/reference.h says what a reference is, and how a file lists those that it has. */
#ifndef XR_GAME_REFERENCES_H
#define XR_GAME_REFERENCES_H

#include "formats/file.h"
#include "game/places.h"

/* Where the references of one file are looked for. All but `game` may be NULL. */
typedef struct {
    xr_places *game, *library;
    xr_places *level;       /* the folder of the level that the file belongs to */
    const char *level_name; /* `levels\NAME`, for the parts of that level that are in `game` */
    /* Unlike the engine, accept a motion reference that ends in .omf or has any wildcard. */
    bool is_lenient;
} xr_surroundings;

/* Sets `found` to the one asset that the engine takes, to all that match a wildcard, or to none.
 * Returns false only after an error, such as a folder that cannot be read. */
bool xr_resolve(const xr_surroundings *around, const xr_reference *reference, xr_arena *arena,
                xr_assets *found, xr_error *error);
/* Returns whether the engine takes the reference as a pattern that may match many files. */
bool xr_is_wildcard(const xr_reference *reference);
/* Returns the first name in a comma-separated list of textures, without its extension. */
const char *xr_texture_stem(xr_arena *arena, const char *name);

/* Reads and decodes an asset, which must have one of the comma-separated `formats`. Errors name its
 * path. A damaged file is an error too, but then `file->problem` is set and the tree has the rest.
 */
bool xr_load_asset(const xr_asset_file *asset, const xr_formats *formats, xr_arena *arena,
                   xr_file *file, xr_error *error);

#endif
