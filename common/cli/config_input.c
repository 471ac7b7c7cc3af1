#include "cli/config_input.h"

#include "base/path.h"
#include "cli/archived.h"
#include "formats/ltx_assets.h"
#include "game/asset_name.h"

enum { MOST_STEPS_UP = 32 };

typedef struct {
    xr_job *job;
    xr_gamedata *gamedata;
    xr_config_input input;
    xr_config_places places;
} search;

static bool is_among(xr_arena *arena, const char *folder, xr_strings given)
{
    for (size_t i = 0; i < given.count; i++)
        if (xr_is_same_file(folder, given.items[i]) ||
            xr_is_same_file(folder, xr_join_path(arena, given.items[i], "gamedata")))
            return true;
    return false;
}

bool xr_locate_config(xr_job *job, xr_gamedata *gamedata, xr_arena *arena, xr_config_input *input)
{
    const char *const path = xr_sprintf(arena, "%s", job->name ? job->name : "-");
    const char *rest = xr_path_in_gamedata(path), *folder = NULL;
    char real[XR_PATH_SIZE];
    const char *const archived = xr_job_name_in_archive(job);
    if (archived) {
        folder = xr_copy(arena, path, (size_t)(archived - 1 - job->name));
        rest = rest ? rest : archived;
    } else if (rest) {
        folder = xr_copy(arena, path, (size_t)(rest - path));
    } else if (xr_os_real_path(path, real) && (rest = xr_path_in_gamedata(real))) {
        /* The working folder is inside gamedata. */
        folder = xr_copy(arena, real, (size_t)(rest - real));
    }
    *input =
        (xr_config_input){.folder = rest ? folder : xr_folder_of(arena, path), .is_loose = !rest};
    rest = rest ? rest : xr_base_name(path);
    const char *const name = xr_name_from_disk(arena, rest);
    input->file =
        (xr_config_file){xr_included_name(arena, "", xr_text_of(name ? name : rest)), .path = path};
    input->is_given = !input->is_loose && is_among(job->arena, input->folder, gamedata->paths);
    input->own = archived ? xr_job_tree(job, gamedata) : xr_places_at(job, gamedata, input->folder);
    return input->own != NULL;
}

/* No name leads out of a set of places, so the folder above gets one of its own. */
static xr_config_files find_above(const search *state, const char *name)
{
    xr_arena *const arena = state->places.arena;
    const char *folder = state->input.folder, *rest = name;
    for (size_t steps = 0; strncmp(rest, "..\\", 3) == 0 && steps < MOST_STEPS_UP; steps++) {
        folder = xr_join_path(arena, folder, "../");
        rest += 3;
    }
    xr_config_places above = {
        {xr_is_folder(folder) ? xr_places_at(state->job, state->gamedata, folder) : NULL},
        arena,
        &state->job->error};
    const xr_config_files found = xr_source_of_places(&above).find(&above, rest);
    for (size_t i = 0; i < found.count; i++)
        found.items[i].name =
            xr_sprintf(arena, "%.*s%s", (int)(rest - name), name, found.items[i].name);
    return found;
}

static xr_config_files find(void *context, const char *name)
{
    search *const state = context;
    if (strncmp(name, "..\\", 3) == 0)
        return find_above(state, name);
    const xr_config_source source = xr_source_of_places(&state->places);
    const xr_config_files found = source.find(source.context, name);
    if (found.count > 0 || !state->input.is_loose || !state->gamedata->given)
        return found;
    return source.find(source.context, xr_sprintf(state->places.arena, "configs\\%s", name));
}

static bool read(void *context, const xr_config_file *file, xr_text *text)
{
    search *const state = context;
    return xr_source_of_places(&state->places).read(&state->places, file, text);
}

xr_config xr_start_config(xr_job *job, xr_gamedata *gamedata, xr_arena *arena,
                          const xr_config_input *input, const xr_game *game)
{
    search *const state = XR_NEW(arena, search, 1);
    *state = (search){job,
                      gamedata,
                      *input,
                      {{input->is_given ? NULL : input->own, gamedata->given}, arena, &job->error}};
    return (xr_config){arena, game ? game->dialect : xr_guess_dialect(input->file.name),
                       .source = {find, read, state}};
}
