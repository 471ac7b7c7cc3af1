/* The options -G and -L, which say where a job looks for the assets that its input refers to, and
 * the defaults for them, which are found by searching the folders above the input. */
#ifndef XR_CLI_GAMEDATA_H
#define XR_CLI_GAMEDATA_H

#include "cli/run.h"
#include "game/textures_ltx.h"

/* Zero this, parse the options, open it, run the tool, and close it. */
typedef struct {
    xr_strings paths, library_paths;  /* -G, or after opening perhaps XR_GAMEDATA; and -L */
    xr_places *given, *given_library; /* those paths, opened; NULL if there are none */
    xr_textures_ltx textures_ltx;

    xr_mutex lock;
    xr_arena arena;
    xr_names folders; /* each folder searched so far, with its position in `items` */
    struct xr_searched_folder *items;
    size_t count;
    xr_places *none;
} xr_gamedata;

// clang-format off
#define XR_OPTION_GAMEDATA(gamedata) \
    {'G', "gamedata", "PLACE", "look for assets in this folder or archive; the first wins", \
     .list = &(gamedata).paths}
#define XR_OPTION_LIBRARY(gamedata) \
    {'L', "library", "DIR", "look for library objects in DIR", .list = &(gamedata).library_paths}
// clang-format on

/* Without -G it takes XR_GAMEDATA, a list like PATH. Exits if a place cannot be opened. */
void xr_gamedata_open(xr_gamedata *gamedata, const xr_tool *tool);
void xr_gamedata_close(xr_gamedata *gamedata);

/* The next four return empty places if they find none, and NULL after an error. */

/* Returns the gamedata tree that the job's input lies in, whatever -G says: the nearest folder
 * above the input that has `meshes` or `textures`. For an input in an archive, it is that archive
 * and its game. */
xr_places *xr_job_tree(xr_job *job, xr_gamedata *gamedata);
/* Returns the next such tree that contains `tree`. */
xr_places *xr_outer_tree(xr_job *job, xr_gamedata *gamedata, const xr_places *tree);
/* Returns the places of -G, or by default the job's tree. */
xr_places *xr_job_places(xr_job *job, xr_gamedata *gamedata);
/* Returns the object library of -L, or by default the nearest `rawdata/objects` or `objects`. Names
 * in it are like `trees\oak.object`. */
xr_places *xr_job_library(xr_job *job, xr_gamedata *gamedata);
/* Returns just this folder, without its archives. It is opened only once. */
xr_places *xr_places_at(xr_job *job, xr_gamedata *gamedata, const char *folder);
/* Fills in the job's places, its library and the level that its input lies in. */
bool xr_job_surroundings(xr_job *job, xr_gamedata *gamedata, xr_surroundings *around);

/* Warns that the asset `name` is not in `places`, or if `cause` is set that it cannot be read.
 * `option` is the one that adds places, -G or -L. */
void xr_say_missing(xr_job *job, const xr_places *places, const char *option, const char *name,
                    const xr_error *cause);

#endif
