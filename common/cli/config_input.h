/* Finds the files that an input config includes. They are looked for in the gamedata folder or
 * archive that the input lies in, and then in the places of -G. If -G names that folder too, its
 * order decides. */
#ifndef XR_CLI_CONFIG_INPUT_H
#define XR_CLI_CONFIG_INPUT_H

#include "cli/gamedata.h"
#include "game/config_files.h"

typedef struct {
    xr_config_file file;
    const char *folder; /* where the name of the file starts on the disk; it may be an archive */
    xr_places *own;     /* that folder, opened */
    bool is_loose;      /* the file lies in no gamedata, so that is just the folder that it is in */
    bool is_given;      /* -G names that folder */
} xr_config_input;

/* Fills in `input` for the job's input, with its texts in `arena`. Returns false after an error. */
bool xr_locate_config(xr_job *job, xr_gamedata *gamedata, xr_arena *arena, xr_config_input *input);
/* Returns a config that is ready for xr_read_config. `game` is NULL if it is
 * not known. A file that cannot be read sets the job's error. */
xr_config xr_start_config(xr_job *job, xr_gamedata *gamedata, xr_arena *arena,
                          const xr_config_input *input, const xr_game *game);

#endif
