/* Checks that what a file refers to exists. Other files are looked for only with -G or -L, since a
 * folder alone is usually a mod, and the rest of the game is elsewhere. config_keys.c does the same
 * for configs. */
#include "lint.h"

#include "base/path.h"

typedef struct {
    lint *file;
    xr_surroundings around;
    xr_names seen;
    size_t motion_files;
    const xr_node *empty_wildcard; /* a motion reference with a * that matches no file */
} search;

/* Returns whether the game itself loads what this file names here, and cannot do without it. */
static bool is_needed(const lint *file, const xr_reference *reference)
{
    const char *const name = file->job->name ? file->job->name : "";
    /* The game takes its objects from all.spawn, and only the compiler reads level.spawn. */
    if (xr_is_of_kind(file->decoded, XR_KIND_SOURCE_MODEL | XR_KIND_EDITOR_SCENE) ||
        xr_has_extension(name, "level.spawn"))
        return false;
    switch (reference->kind) {
    case XR_REF_TEXTURE:
        return is_format(file, "ogf,dm,details,level") && !strstr(reference->name, "_bump");
    case XR_REF_MOTIONS:
        return !xr_is_wildcard(reference);
    case XR_REF_GEOMETRY: /* only dynamic lighting reads level.geomx */
        return strcmp(reference->name, "level.geomx") != 0;
    default: /* only a skeleton has a LOD and userdata */
        return !is_format(file, "ogf") || xr_branch(file->root, "bones");
    }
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
        (xr_names_a_file(reference) &&
         !(is_in_library(reference) ? gamedata->given_library : gamedata->given)))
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
    return NULL;
}

static void look_up(const search *look, const xr_reference *reference)
{
    lint *const file = look->file;
    const site where = {.node = reference->node};
    /* definitions.c has checked these, and library.c what a library names in itself. */
    if ((!reference->line && xr_is_of_kind(file->decoded, XR_MODEL_KINDS | XR_KIND_LEVEL)) ||
        (reference->kind == XR_REF_PARTICLES && is_format(file, "particles")))
        return;
    if (reference->kind == XR_REF_SECTION)
        check_section(file, system_config(file, look->around.game), reference->name,
                      is_needed(file, reference), where);
    else
        check_definition(file, look->around.game, reference, is_needed(file, reference), where);
}

static void look_for(void *context, const xr_reference *reference)
{
    search *const look = context;
    lint *const file = look->file;
    xr_assets found;
    if (!is_looked_for(look, reference))
        return;
    if (!xr_names_a_file(reference)) {
        look_up(look, reference);
        return;
    }
    if (!xr_resolve(&look->around, reference, file->arena, &found, &file->job->error))
        return;
    if (found.count == 0)
        report_missing(file, reference, is_needed(file, reference), (site){.node = reference->node},
                       advice_for(look, reference));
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
    if (!file->decoded->format->list_references || xr_is_of_kind(file->decoded, XR_KIND_CONFIG) ||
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
