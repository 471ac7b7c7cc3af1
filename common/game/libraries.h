/* Tells whether a game defines a name that is no file: a particle effect, a shader, a game material
 * and so on. Each kind of name has its library, such as particles.xr, of which the game reads only
 * the first that it finds. Any number of threads may ask, and each library is read once. */
#ifndef XR_GAME_LIBRARIES_H
#define XR_GAME_LIBRARIES_H

#include "formats/reference.h"
#include "game/places.h"
#include "os/thread.h"

/* The libraries that a run has read. Zero it, and close it before the places are closed. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    struct xr_library *first;
} xr_libraries;

typedef enum {
    XR_NO_LIBRARY,      /* the places lack the library, so the name cannot be judged */
    XR_DAMAGED_LIBRARY, /* the name is not in what could be read of it */
    XR_UNDEFINED,
    XR_DEFINED,
} xr_verdict;

/* All of this lives until the libraries are closed. */
typedef struct {
    xr_verdict verdict;
    const xr_asset_file *file; /* what defines the name; or else the library, if there is one */
    const xr_node *item;       /* its records; NULL also for a shader that has only a script */
    const char *problem;       /* for XR_DAMAGED_LIBRARY, a message that names the file */
    const char *other_case;    /* for XR_UNDEFINED, a name that differs only in case, or NULL */
} xr_definition;

/* Returns the file name of the library for a kind of reference, or NULL if that kind has none. */
const char *xr_library_name(xr_reference_kind kind);

/* `kind` must be one that has a library. The name is in Windows-1251, with backslashes. Its letter
 * case matters where it does to the engine: for particles, shaders and light animations. A shader
 * is also defined by a script, shaders\RENDERER\NAME.s with `_` for each `\` of the name. */
xr_definition xr_find_definition(xr_libraries *libraries, xr_places *places, xr_reference_kind kind,
                                 const char *name);
/* Returns the records of the library, or NULL if it is absent or damaged. */
const xr_node *xr_library_records(xr_libraries *libraries, xr_places *places,
                                  xr_reference_kind kind);
void xr_libraries_close(xr_libraries *libraries);

#endif
