/* Says that something that a file names is not there, and how bad that is. It may be another file,
 * a section of system.ltx, or an item of a library such as particles.xr. */
#include "lint.h"

#include "base/cleanup.h"
#include "game/config_files.h"

/* What messages call each kind of thing, and the rule for one that the game loads. */
static const struct {
    const char *noun, *rule;
} kinds[] = {
    [XR_REF_TEXTURE] = {"texture", "missing_texture"},
    [XR_REF_BUMP] = {"bump map", "missing_extra"},
    [XR_REF_DETAIL] = {"detail texture", "missing_extra"},
    [XR_REF_NORMAL_MAP] = {"normal map", "missing_extra"},
    [XR_REF_FRAME] = {"frame", "missing_extra"},
    [XR_REF_THM] = {"settings file", "missing_extra"},
    [XR_REF_MOTIONS] = {"motion file", "missing_motions"},
    [XR_REF_LOD] = {"LOD model", "missing_file"},
    [XR_REF_SOURCE_LOD] = {"LOD model", "missing_extra"},
    [XR_REF_INCLUDE] = {"included file", "missing_file"},
    [XR_REF_GEOMETRY] = {"file", "missing_file"},
    [XR_REF_SOUND] = {"sound", "missing_sound"},
    [XR_REF_OBJECT] = {"library object", "missing_extra"},
    [XR_REF_MODEL] = {"model", "missing_file"},
    [XR_REF_CONFIG] = {"config", "missing_file"},
    [XR_REF_ANIMATION] = {"animation", "missing_file"},
    [XR_REF_POST_PROCESS] = {"post-process effect", "missing_file"},
    [XR_REF_PARTICLES] = {"particle effect", "missing_particles"},
    [XR_REF_SHADER] = {"shader", "missing_shader"},
    [XR_REF_COMPILER_SHADER] = {"compiler shader", "missing_extra"},
    [XR_REF_GAME_MATERIAL] = {"material", "game_material"},
    [XR_REF_LIGHT_ANIMATION] = {"light animation", "missing_extra"},
    [XR_REF_SOUND_ENVIRONMENT] = {"sound environment", "missing_extra"},
};

const xr_asset_file *find_either(lint *file, const xr_surroundings *around, xr_places *other,
                                 const xr_reference *reference)
{
    xr_surroundings elsewhere = *around;
    xr_assets found = {0};
    elsewhere.game = other;
    if (xr_resolve(around, reference, file->arena, &found, &file->job->error) && found.count == 0 &&
        other && other != around->game)
        xr_resolve(&elsewhere, reference, file->arena, &found, &file->job->error);
    return found.count > 0 ? found.items[0] : NULL;
}

void report_missing(lint *file, const xr_reference *reference, bool is_needed, site where,
                    const char *advice)
{
    const bool survives_silence = !file->game->aborts_without_sound || file->is_for_fork;
    const char *const rule_name = is_needed ? kinds[reference->kind].rule : "missing_extra";
    const bool aborts = is_error(file->run, rule_named(xr_text_of(rule_name))) &&
                        !(reference->kind == XR_REF_SOUND && survives_silence);
    const bool is_in_library =
        reference->kind == XR_REF_OBJECT || reference->kind == XR_REF_SOURCE_LOD;
    where.absent = is_in_library ? NULL : reference->name;
    report_at(file, rule_name, aborts, where, "the %s `%s` is not found%s; %s",
              kinds[reference->kind].noun, escaped(file, reference->name),
              aborts                          ? ", so the game aborts"
              : !is_needed && reference->line ? ", which matters if the game uses this line"
                                              : ", so loading goes on without it",
              advice          ? advice
              : is_in_library ? "add it, or name the library that has it with -L"
                              : "add it, or name the place that has it with -G");
}

/* A mod's library replaces the game's as a whole, so no base game can add to one that is found. */
void check_definition(lint *file, xr_places *places, const xr_reference *reference, bool is_needed,
                      site where)
{
    const char *const library = xr_library_name(reference->kind);
    if (!library)
        return;
    const xr_definition found =
        xr_find_definition(&file->run->libraries, places, reference->kind, reference->name);
    if (found.verdict != XR_UNDEFINED)
        return;
    const char *const rule_name = kinds[reference->kind].rule;
    const bool aborts = is_error(file->run, rule_named(xr_text_of(rule_name)));
    where.absent = reference->kind == XR_REF_SHADER ? reference->name : NULL; /* as a script */
    report_at(file, rule_name, is_needed, where, "the %s `%s` is not in %s, so %s; %s",
              kinds[reference->kind].noun, escaped(file, reference->name), library,
              aborts ? "the game aborts when it needs that" : "loading goes on without it",
              found.other_case ? "write it in the letter case that it has there"
                               : "correct the name, or add it to the library");
}

bool may_have_more_sections(const xr_config *config)
{
    return config->is_partial || config->uses_wildcards;
}

void check_section(lint *file, const xr_config *system, const char *name, bool is_needed,
                   site where)
{
    /* With the whole game at hand, the include that is missing is the fault. */
    if (!system || xr_find_section(system, name) ||
        (system->is_partial && base_of(file) == HAS_GAME))
        return;
    where.absent = may_have_more_sections(system) ? name : NULL;
    report_at(file, "missing_section", is_needed, where,
              "system.ltx has no section `%s`, so the game aborts when it needs that; correct the "
              "name, or define the section in a file that system.ltx includes",
              escaped(file, name));
}

const xr_config *system_config(lint *file, xr_places *places)
{
    lint_run *const run = file->run;
    xr_config_places in = {{places}, &run->arena, &file->job->error};
    const char *const key = xr_sprintf(file->arena, "%p system.ltx", (const void *)places);
    xr_lock(&run->lock);
    xr_push_cleanup(xr_release_mutex, &run->lock);
    if (!xr_names_find(&run->summarised, key)) {
        const xr_config_source source = xr_source_of_places(&in);
        const xr_config_files found = source.find(source.context, "configs\\system.ltx");
        xr_config *const config = found.count ? XR_NEW(&run->arena, xr_config, 1) : NULL;
        if (config) {
            *config = (xr_config){&run->arena,
                                  run->named_game ? run->named_game->dialect
                                                  : xr_guess_dialect(found.items[0].name),
                                  .source = source};
            xr_read_config_asset(config, found.items[0].handle);
        }
        xr_names_add(&run->summarised, copy_string(&run->arena, key))->value =
            (uint32_t)run->summaries.count;
        XR_APPEND(&run->arena, run->summaries, config);
    }
    const xr_config *const config =
        run->summaries.items[xr_names_find(&run->summarised, key)->value];
    xr_pop_cleanup();
    return config;
}
