/* The engine loads many files that nothing names: some by names that are built into it, and some by
 * adding to the name of another file. Names here are like `textures\act\dog.dds`. */
#ifndef XR_GAME_DERIVED_NAMES_H
#define XR_GAME_DERIVED_NAMES_H

#include "game/references.h"

/* Whether some engine or the SDK may have this name built in. */
bool xr_is_built_in(const char *name);
/* Returns the length of a sound's name, which has no extension, without the number or the `_l` or
 * `_r` at its end. The game adds those to a stem to find alternatives, and the two ears of music.
 */
size_t xr_length_of_sound_stem(const char *name);
/* The same for a texture, to whose name the game adds an ending such as `_bump` to find a related
 * one. Only the last ending is left off. */
size_t xr_length_of_texture_stem(const char *name);

/* Like xr_resolve, but an optional sound also finds those that have a number after its name. */
bool xr_resolve_with_numbers(const xr_surroundings *around, const xr_reference *reference,
                             xr_arena *arena, xr_assets *found, xr_error *error);

/* The kinds of file that a word in a script or config may name. */
enum { XR_KINDS_OF_WORD = 7 };
typedef struct {
    xr_reference_kind kind;
    const char *name; /* as a reference of that kind would have it */
    xr_assets files;
} xr_meaning;

/* Tries an XR_REF_WORD as each of those, and returns for how many there are files. */
size_t xr_find_meanings(const xr_surroundings *around, const char *word, xr_arena *arena,
                        xr_meaning meanings[XR_KINDS_OF_WORD], xr_error *error);

#endif
