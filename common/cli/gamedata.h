/* -G and -L: where a job looks for the assets that its input refers to. */
#ifndef XR_CLI_GAMEDATA_H
#define XR_CLI_GAMEDATA_H

#include "base/names.h"
#include "cli/run.h"
#include "game/references.h"
#include "os/thread.h"

/* Zero it, parse the options, open it, run the tool, close it. */
typedef struct {
    xr_strings paths, library_paths;  /* after opening, `paths` may be those of XR_GAMEDATA */
    xr_places *given, *given_library; /* NULL where each input has its own default */

    xr_mutex lock;
    xr_arena arena;
    xr_names folders;   /* to positions in `defaults` */
    xr_buffer defaults; /* the places that each folder seen so far gets */
    xr_places *none;
} xr_gamedata;

#define XR_OPTION_GAMEDATA(gamedata)                                                               \
    {                                                                                              \
        'G', "gamedata", "PLACE", "look for assets in this folder or archive; the first wins",     \
            .list = &(gamedata).paths                                                              \
    }
#define XR_OPTION_LIBRARY(gamedata)                                                                \
    {                                                                                              \
        'L', "library", "DIR", "look for library objects in DIR",                                  \
            .list = &(gamedata).library_paths                                                      \
    }

/* Without -G it takes XR_GAMEDATA, a list with colons. Exits if a place cannot be opened. */
void xr_gamedata_open(xr_gamedata *gamedata, const xr_tool *tool);
void xr_gamedata_close(xr_gamedata *gamedata);

/* The places that were given, or else the nearest parent of the job's input that has `meshes` or
 * `textures`, or else empty ones. NULL after an error, which is left in the job. */
xr_places *xr_job_places(xr_job *job, xr_gamedata *gamedata);
/* The same for -L, where names are like `trees\oak.object`. The default is the nearest `objects`
 * or `rawdata/objects`. */
xr_places *xr_job_library(xr_job *job, xr_gamedata *gamedata);
/* Sets both of those, and the level that the input lies in. False after an error. */
bool xr_job_surroundings(xr_job *job, xr_gamedata *gamedata, xr_surroundings *around);

/* The default places, whatever -G says: the tree that the input lies in. */
xr_places *xr_job_tree(xr_job *job, xr_gamedata *gamedata);
/* The next such tree around one; empty places if there is none. */
xr_places *xr_outer_tree(xr_job *job, xr_gamedata *gamedata, const xr_places *tree);

/* The warning for an asset that `places`, which `option` gives, do not hold or cannot read. */
void xr_say_missing(xr_job *job, const xr_places *places, const char *option, const char *name,
                    const xr_error *cause);

#endif
