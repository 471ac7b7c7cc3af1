/* A model may take its motions from .omf files, which must have the same bones in the same order.
 * This tells the user which of them no longer fit, and the command that makes them fit. */
#include "bone.h"

#include "base/path.h"
#include "cli/listed_path.h"
#include "cli/result.h"
#include "formats/omf.h"
#include "game/references.h"

/* A file that is not on the disk is known only by its name. */
static bool is_input(const edit *state, const char *path)
{
    const xr_input_survey *const inputs = &state->wanted->inputs;
    const xr_status file = xr_status_of(path);
    return file.exists ? xr_is_in_file_set(&inputs->files, file)
                       : xr_names_find(&inputs->base_names, xr_base_name(path)) != NULL;
}

/* Whether an .omf has the result's bones. Their order counts only if this edit has changed it. */
static bool fits(const edit *state, const xr_asset_file *asset)
{
    xr_file file;
    if (!xr_load_asset(asset, XR_FORMATS(&xr_omf_format), state->arena, &file, &(xr_error){0}))
        return false;
    const xr_strings tracks = xr_track_names(state->arena, file.tree.root);
    const xr_names numbers =
        xr_names_of(state->arena, xr_newest_branch(state->tree->root, "bones"));
    for (size_t i = 0; i < tracks.count; i++) {
        const size_t number = xr_find_number(&numbers, tracks.items[i]);
        if (number == SIZE_MAX || (number != i && state->reorders))
            return false;
    }
    return tracks.count == numbers.count;
}

/* Returns where the file of a reference would be, from the gamedata folder. */
static const char *usual_path(const edit *state, const char *name)
{
    char *const path = xr_sprintf(state->arena, "meshes/%s%s", xr_to_utf8(state->arena, name),
                                  xr_glob("*.omf", name) ? "" : ".omf");
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return path;
}

/* Motion files are large, so after one that does not fit, the rest are taken to be like it. */
static xr_strings find_misfits(const edit *state, xr_strings names)
{
    xr_surroundings around = {.is_lenient = true};
    xr_strings paths = {0};
    if (!xr_job_surroundings(state->job, &state->wanted->gamedata, &around))
        return paths;
    for (size_t i = 0; i < names.count; i++) {
        const xr_reference reference = {.kind = XR_REF_MOTIONS, .name = names.items[i]};
        xr_assets found = {0};
        const char *const usual = usual_path(state, names.items[i]);
        if ((!xr_resolve(&around, &reference, state->arena, &found, &(xr_error){0}) ||
             found.count == 0) &&
            !is_input(state, usual))
            XR_APPEND(state->arena, paths, usual);
        for (size_t j = 0; j < found.count; j++)
            if (!is_input(state, found.items[j]->path) &&
                (paths.count > 0 || !fits(state, found.items[j])))
                XR_APPEND(state->arena, paths,
                          found.items[j]->archive ? usual : found.items[j]->path);
    }
    return paths;
}

/* Returns the path of the edited model, or a word that stands for it. */
static const char *path_of_result(const edit *state)
{
    xr_job *const job = state->job;
    const char *const path = job->tool->in_place    ? job->name
                             : job->tool->directory ? xr_result_path(job, NULL)
                                                    : job->tool->output;
    return path && strcmp(path, "-") != 0 ? path : "NEW_MODEL";
}

void check_referenced_motions(edit *state)
{
    const xr_strings names =
        xr_motion_ref_names(state->arena, xr_motion_refs_of(state->tree->root));
    const xr_strings paths = names.count > 0 ? find_misfits(state, names) : names;
    if (paths.count == 0)
        return;
    xr_buffer command = {0};
    for (const bone *own = state->bones; own < state->bones + state->count; own++) {
        if (is_renamed(own)) {
            xr_puts(&command, " --rename");
            xr_put_argument(
                &command, xr_to_utf8(state->arena,
                                     xr_sprintf(state->arena, "%s=%s", own->old_name, own->name)));
        }
    }
    if (changes_numbers(state)) {
        xr_puts(&command, " --like");
        xr_put_argument(&command, path_of_result(state));
    }
    for (size_t i = 0; i < paths.count; i++)
        xr_put_argument(&command, paths.items[i]);
    xr_say(state->job,
           "the motions that it refers to no longer fit its bones; unless other models still need "
           "them as they are, change them with: xr-bone -i%s",
           xr_keep_string(state->arena, &command));
}
