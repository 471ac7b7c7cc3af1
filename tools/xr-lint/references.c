/* Checks that the textures, motions and other files that a file refers to exist. This is done only
 * with -G or -L, since a folder alone is usually a mod, and the rest of the game is elsewhere. */
#include "lint.h"

#include "base/path.h"

typedef struct {
    lint *file;
    xr_surroundings around;
    xr_names seen;
    size_t motion_files;
    const xr_node *empty_wildcard; /* a motion reference with a * that matches no file */
} search;

static const char *const nouns[] = {
    [XR_REF_TEXTURE] = "texture",
    [XR_REF_BUMP] = "bump map",
    [XR_REF_DETAIL] = "detail texture",
    [XR_REF_NORMAL_MAP] = "normal map",
    [XR_REF_FRAME] = "frame",
    [XR_REF_THM] = "settings file",
    [XR_REF_MOTIONS] = "motion file",
    [XR_REF_LOD] = "LOD model",
    [XR_REF_SOURCE_LOD] = "LOD model",
    [XR_REF_INCLUDE] = "included file",
    [XR_REF_GEOMETRY] = "file",
    [XR_REF_SOUND] = "sound",
    [XR_REF_OBJECT] = "library object",
    [XR_REF_MODEL] = "model",
    [XR_REF_CONFIG] = "config",
    [XR_REF_ANIMATION] = "animation",
    [XR_REF_POST_PROCESS] = "post-process effect",
};

static const char *rule_for(const lint *file, const xr_reference *reference)
{
    if (!is_format(file, "ogf,dm,details,level"))
        return "missing_extra";
    if (reference->kind == XR_REF_TEXTURE)
        return strstr(reference->name, "_bump") ? "missing_extra" : "missing_texture";
    if (reference->kind == XR_REF_MOTIONS)
        return xr_is_wildcard(reference) ? "missing_extra" : "missing_motions";
    /* Only dynamic lighting reads level.geomx, and only a skeleton has a LOD and userdata. */
    if (reference->kind == XR_REF_GEOMETRY)
        return strcmp(reference->name, "level.geomx") == 0 ? "missing_extra" : "missing_file";
    return xr_branch(file->root, "bones") ? "missing_file" : "missing_extra";
}

static bool is_in_library(const xr_reference *reference)
{
    return reference->kind == XR_REF_OBJECT || reference->kind == XR_REF_SOURCE_LOD;
}

static bool is_looked_for(search *look, const xr_reference *reference)
{
    const lint *const file = look->file;
    const xr_gamedata *const gamedata = &file->run->gamedata;
    if (reference->need != XR_REQUIRED ||
        !(is_in_library(reference) ? gamedata->given_library : gamedata->given))
        return false;
    if (reference->kind == XR_REF_MOTIONS && is_format(file, "ogf") &&
        reference->node->parent != motion_refs_in_effect(file))
        return false;
    const char *const key = xr_sprintf(file->arena, "%d %s", (int)reference->kind, reference->name);
    return xr_names_add(&look->seen, key)->value++ == 0;
}

/* The usual cause of a missing file is a -G that names the game but not the mod, or the reverse. */
static const char *advice_for(const search *look, const xr_reference *reference)
{
    xr_job *const job = look->file->job;
    xr_surroundings own = look->around;
    xr_assets found = {0};
    own.game = xr_job_tree(job, &look->file->run->gamedata);
    if (own.game)
        xr_resolve(&own, reference, job->arena, &found, &(xr_error){0});
    if (found.count > 0)
        return "it is in the gamedata folder that this file lies in, so name that folder with -G "
               "too";
    if (reference->kind == XR_REF_MOTIONS && !xr_is_wildcard(reference) &&
        xr_is_any_case(xr_text_of(xr_extension(reference->name)), ".omf"))
        return "the game adds .omf itself, so remove it from the reference";
    return is_in_library(reference) ? "add it, or name the library that has it with -L"
                                    : "add it, or name the place that has it with -G";
}

static void look_for(void *context, const xr_reference *reference)
{
    search *const look = context;
    lint *const file = look->file;
    xr_assets found;
    if (!xr_names_a_file(reference) || !is_looked_for(look, reference) ||
        !xr_resolve(&look->around, reference, file->arena, &found, &file->job->error))
        return;
    if (found.count == 0) {
        const char *const rule_name = rule_for(file, reference);
        const bool aborts = is_error(file->run, rule_named(xr_text_of(rule_name)));
        REPORT(file, rule_name, reference->node, "the %s `%s` is not found, so %s; %s",
               nouns[reference->kind], escaped(file, reference->name),
               aborts ? "the game aborts" : "loading goes on without it",
               advice_for(look, reference));
    }
    if (reference->kind != XR_REF_MOTIONS)
        return;
    if (found.count == 0 && xr_is_wildcard(reference))
        look->empty_wildcard = reference->node;
    look->motion_files += found.count;
    for (size_t i = 0; i < found.count; i++)
        check_motion_file(file, reference->node, found.items[i]);
}

void check_references(lint *file)
{
    xr_gamedata *const gamedata = &file->run->gamedata;
    search look = {.file = file, .seen.arena = file->arena};
    if ((!gamedata->given && !gamedata->given_library) || !file->decoded->format->list_references ||
        !xr_job_surroundings(file->job, gamedata, &look.around))
        return;
    xr_each_reference(file->decoded,
                      &(xr_reference_visitor){file->arena, look_for, .context = &look});
    check_proportions(file);
    if (look.empty_wildcard && look.motion_files == 0)
        report(file, "missing_motions", is_format(file, "ogf"), look.empty_wildcard,
               "no .omf matches the references, so the model has no motions and the game aborts; "
               "add one, or name the place that has them with -G");
}
