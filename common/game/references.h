/* What a file refers to, and which assets the engine would take for it. */
#ifndef XR_GAME_REFERENCES_H
#define XR_GAME_REFERENCES_H

#include "formats/file.h"
#include "game/places.h"

/* Visits the textures of an animated texture, given the text of its .seq file. */
void xr_each_frame(xr_text sequence, const xr_reference_visitor *visitor);
/* Visits the #include lines of LTX text that lies in `folder` of the configs, which may be empty.
 */
void xr_each_include(xr_text ltx, const char *folder, const xr_reference_visitor *visitor);

/* Where the references of one file are looked for. All but `game` may be NULL. */
typedef struct {
    xr_places *game, *library;
    xr_places *level;       /* the folder of the level that the file belongs to */
    const char *level_name; /* `levels\NAME`, for the parts of that level that are in `game` */
    bool is_lenient; /* unlike the engine, it takes motions named with .omf or with any wildcard */
} xr_surroundings;

/* The one asset that the engine takes, all that match a wildcard, or none. False after an error. */
bool xr_resolve(const xr_surroundings *around, const xr_reference *reference, xr_arena *arena,
                xr_assets *found, xr_error *error);
bool xr_is_wildcard(const xr_reference *reference);
/* The first of a list of textures, without the extensions that the engine drops. Never NULL. */
const char *xr_texture_stem(xr_arena *arena, const char *name);

/* Reads a file of one of the comma-separated `formats`, all of which must decode. Errors name its
 * path. If it is only damaged, the `problem` of `file` is set, and its tree has the rest. */
bool xr_load_asset(const xr_asset_file *asset, const char *formats, xr_arena *arena, xr_file *file,
                   xr_error *error);

#endif
