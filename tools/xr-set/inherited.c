/* Finds what a section inherits from other files, by reading the system.ltx of the gamedata folder
 * that the edited file lies in. Few edits need that, so it is read at the first that does. */
#include "set.h"

#include "base/cleanup.h"
#include "cli/config_input.h"

static const xr_config *read_system(xr_job *job, known_configs *known, const xr_config_input *input)
{
    xr_config *const config = XR_NEW(&known->arena, xr_config, 1);
    *config = xr_start_config(job, &known->gamedata, &known->arena, input, NULL);
    const xr_config_source source = config->source;
    const xr_config_files found = source.find(source.context, "configs\\system.ltx");
    xr_text text;
    if (found.count == 0 || !source.read(source.context, &found.items[0], &text))
        return NULL;
    xr_read_config(config, &found.items[0], text);
    xr_inherit_keys(config);
    return config;
}

static bool has_read(const xr_config *config, const xr_config_file *file)
{
    for (size_t i = 0; config && i < config->files.count; i++)
        if (xr_same_name(config->files.items[i]->name, file->name))
            return true;
    return false;
}

const xr_config *system_config(xr_job *job, known_configs *known)
{
    const xr_config *config = NULL;
    xr_config_input input;
    xr_lock(&known->lock);
    xr_push_cleanup(xr_release_mutex, &known->lock);
    if (!known->folders.arena) {
        known->folders = (xr_names){&known->arena, .is_exact = true};
        xr_gamedata_open(&known->gamedata, job->tool);
    }
    if (xr_locate_config(job, &known->gamedata, &known->arena, &input) && !input.is_loose) {
        if (!xr_names_find(&known->folders, input.folder)) {
            xr_names_add(&known->folders, input.folder)->value = (uint32_t)known->count;
            XR_APPEND(&known->arena, *known, read_system(job, known, &input));
        }
        config = known->items[xr_names_find(&known->folders, input.folder)->value];
        config = has_read(config, &input.file) ? config : NULL;
    }
    xr_pop_cleanup();
    return config;
}

void forget_configs(known_configs *known)
{
    if (known->folders.arena)
        xr_gamedata_close(&known->gamedata);
    xr_arena_free(&known->arena);
}
