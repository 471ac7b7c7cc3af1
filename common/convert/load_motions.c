/* Finds the files that hold the motions of a model, and reads the motions from them. */
#include "convert/load.h"

#include "formats/edit.h"
#include "game/asset_name.h"
#include "model/read.h"

/* `taken` has the files listed so far, since one may be named twice, or also match a pattern. */
static void add_referenced(xr_job *job, const xr_surroundings *around, const char *name,
                           xr_names *taken, xr_motion_files *files)
{
    const xr_reference reference = {.kind = XR_REF_MOTIONS, .name = name};
    xr_error cause = {0};
    xr_assets found;
    if (!xr_resolve(around, &reference, job->arena, &found, &cause) || found.count == 0) {
        const char *const whole =
            xr_sprintf(job->arena, "meshes\\%s%s", name, xr_glob("*.omf", name) ? "" : ".omf");
        xr_say_missing(job, around->game, "-G", whole, &cause);
    }
    for (size_t i = 0; i < found.count; i++) {
        xr_file file;
        xr_clear_error(&cause);
        if (xr_names_add(taken, found.items[i]->name)->value++ > 0)
            continue;
        if (xr_load_asset(found.items[i], XR_FORMATS(&xr_omf_format, &xr_ogf_format), job->arena,
                          &file, &cause))
            XR_APPEND(job->arena, *files, file);
        else
            xr_say_missing(job, around->game, "-G", found.items[i]->name, &cause);
    }
}

static bool load_named(xr_job *job, const char *path, xr_file *file)
{
    return xr_load_path(job->arena, path, XR_FORMATS(XR_FORMATS_WITH_MOTIONS), file, &job->error) &&
           (xr_branch_from(xr_first(xr_branch(file->tree.root, "motions"))) ||
            xr_fail(&job->error,
                    "%s: there are no motions in it; --motions takes an .omf, .skl or .skls",
                    path));
}

xr_motion_files xr_find_motion_files(xr_job *job, xr_load_options *options, const xr_file *file)
{
    const xr_strings named = options->motion_files;
    xr_motion_files files = {XR_NEW(job->arena, xr_file, named.count), named.count};
    for (size_t i = 0; i < named.count; i++)
        if (!load_named(job, named.items[i], &files.items[i]))
            return (xr_motion_files){0};
    if (files.count > 0)
        return files;
    XR_APPEND(job->arena, files, *file);
    const xr_strings names = xr_motion_ref_names(job->arena, xr_motion_refs_of(file->tree.root));
    xr_surroundings around = {.is_lenient = true};
    if (names.count > 0 && !xr_job_surroundings(job, &options->gamedata, &around))
        return (xr_motion_files){0};
    xr_names taken = {.arena = job->arena};
    for (size_t i = 0; i < names.count; i++)
        add_referenced(job, &around, names.items[i], &taken, &files);
    return files;
}

/* The motion in most .anm files has no name, and is then named after the file. */
static const char *name_of(xr_arena *arena, const xr_file *file, const xr_node *records)
{
    const char *const own = xr_get_string(records, "name");
    const char *const name =
        xr_has_format(file, "skl,anm") && !own[0] ? xr_name_after_file(arena, file->name) : NULL;
    return name ? name : own;
}

static void add_motions(xr_job *job, xr_globs globs, const xr_file *file, xr_motions *motions)
{
    XR_BRANCHES (records, xr_branch(file->tree.root, "motions")) {
        const char *const name = name_of(job->arena, file, records);
        xr_error problem = {0};
        if (!xr_is_selected(globs, name))
            continue;
        if (xr_read_motion(&motions->items[motions->count], job->arena, records, &problem))
            motions->items[motions->count++].name = name;
        else
            xr_complain(job, "%s", problem.text);
    }
}

bool xr_gather_motions(xr_job *job, xr_load_options *options, const xr_file *file,
                       xr_motions *motions)
{
    const xr_motion_files files = xr_find_motion_files(job, options, file);
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++)
        count += xr_count_branches(xr_branch(files.items[i].tree.root, "motions"));
    *motions = (xr_motions){XR_NEW(job->arena, xr_motion, count), 0};
    if (files.count == 0)
        return false;
    for (size_t i = 0; i < files.count; i++)
        add_motions(job, options->motions, &files.items[i], motions);
    if (options->motions.count > 0 && motions->count == 0 && !job->several)
        return xr_fail(&job->error, "-m matches none of the motions; xr-dump -k name lists them");
    return true;
}
