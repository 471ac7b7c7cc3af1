/* Finds the file that defines a name which is no file itself: a section of system.ltx, a level, or
 * an item of a library such as particles.xr. */
#include "deps.h"

#include "game/config_files.h"

struct known_config {
    struct known_config *next;
    xr_config_places places;
    xr_error error;
    xr_config config;
};

/* Returns the system.ltx of the places, which is read once. The caller holds the lock. */
static const struct known_config *system_ltx(definitions *known, xr_places *places)
{
    for (const struct known_config *at = known->configs; at; at = at->next)
        if (at->places.places[0] == places)
            return at;
    struct known_config *const added = XR_NEW(&known->arena, struct known_config, 1);
    added->next = known->configs;
    added->places = (xr_config_places){{places, NULL}, &known->arena, &added->error};
    const xr_asset_file *root = xr_find_asset(places, "configs\\system.ltx", &added->error);
    root = root ? root : xr_find_asset(places, "config\\system.ltx", &added->error);
    added->config.is_partial = !root;
    if (root) {
        added->config = (xr_config){&known->arena, xr_guess_dialect(root->name),
                                    .source = xr_source_of_places(&added->places)};
        xr_read_config_asset(&added->config, root);
    }
    for (size_t i = 0; i < added->config.faults.count; i++)
        added->config.is_partial |= added->config.faults.items[i].kind == XR_FAULT_MISSING_INCLUDE;
    return known->configs = added;
}

static xr_definition find_section(definitions *known, xr_places *places, const char *name)
{
    xr_lock(&known->lock);
    const xr_config *const config = &system_ltx(known, places)->config;
    const xr_section *const section = config->files.count ? xr_find_section(config, name) : NULL;
    xr_unlock(&known->lock);
    if (!section)
        return (xr_definition){.verdict = config->is_partial ? XR_NO_LIBRARY : XR_UNDEFINED};
    const xr_config_file *const file =
        section->own.place.file ? section->own.place.file : section->overrides.place.file;
    return (xr_definition){XR_DEFINED, .file = file->handle};
}

xr_definition find_definition(xr_job *job, xr_places *places, const xr_reference *reference)
{
    deps *const run = job->context;
    if (reference->kind == XR_REF_SECTION)
        return find_section(&run->defined, places, reference->name);
    if (reference->kind != XR_REF_LEVEL)
        return xr_find_definition(&run->defined.libraries, places, reference->kind,
                                  reference->name);
    /* A graph lists levels that the player never reaches, so an absent one is not judged. */
    const xr_asset_file *const level = xr_find_asset(
        places, xr_sprintf(job->arena, "levels\\%s\\level", reference->name), &job->error);
    return (xr_definition){level ? XR_DEFINED : XR_NO_LIBRARY, .file = level};
}
