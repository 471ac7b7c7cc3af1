/* Finds assets by name as the game does, in gamedata folders and archives, which are called places
 * here. Any number of threads may share one set of places. No folder is listed and no archive is
 * opened before a look-up needs it, or more than once. */
#ifndef XR_GAME_PLACES_H
#define XR_GAME_PLACES_H

#include "game/archive.h"

typedef struct xr_places xr_places;

/* A file that was found. It lives until the places are closed, and every look-up that finds the
 * same file gives the same pointer. */
typedef struct {
    const char *name;          /* as the place spells it: Windows-1251, with `\` */
    const char *path;          /* the file, or `ARCHIVE:NAME` in UTF-8 with `/` */
    const xr_archive *archive; /* NULL for a loose file */
    const xr_archive_entry *entry;
} xr_asset_file;

typedef struct {
    const xr_asset_file **items;
    size_t count;
} xr_assets;

/* A place is a gamedata folder, an archive, a folder of archives or a game's root. Earlier places
 * win; within one, loose files win over archives, and these rank as the engine mounts them.
 * The list of paths may be empty. Returns NULL after an error. */
xr_places *xr_places_open(xr_strings paths, xr_error *error);
/* Opens just this folder, whatever it holds, and none of the archives in it. */
xr_places *xr_places_of_folder(const char *path);
void xr_places_close(xr_places *places);
bool xr_places_are_empty(const xr_places *places);

/* `name` is Windows-1251, such as `textures\act\dog.dds`, in any case and with either slash; it
 * cannot lead out of a place. Returns NULL if there is no such file; `error` is then set only if a
 * folder or archive that might hold it cannot be read. */
const xr_asset_file *xr_find_asset(xr_places *places, const char *name, xr_error *error);
/* The same, but passes over the file at `path`, and so finds one that this file replaces. */
const xr_asset_file *xr_find_other_copy(xr_places *places, const char *name, const char *path,
                                        xr_error *error);
/* Lists the files that match a pattern with `?` and `*`, which crosses slashes. Each name comes
 * once, sorted without regard to case. The pattern `*` gives everything. The list is shared, and
 * lives until the places are closed. */
bool xr_match_assets(xr_places *places, const char *pattern, xr_assets *found, xr_error *error);
/* The same, for a pattern whose wildcards are all in its last part and do not cross slashes. */
bool xr_match_in_folder(xr_places *places, const char *pattern, xr_assets *found, xr_error *error);
/* Reads the whole file, with a NUL after it. Messages name the asset's path. */
bool xr_read_asset(const xr_asset_file *asset, xr_arena *arena, xr_bytes *bytes, xr_error *error);

#endif
