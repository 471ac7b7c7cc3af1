/* Finds the files that hold the motions of a model, and reads the motions from them. */
#include "convert/load.h"

#include "formats/edit.h"
#include "game/asset_name.h"
#include "model/read.h"

typedef struct {
    xr_job *job;
    xr_motion_file *first, *last;
    xr_names taken; /* a file may be named twice, or also match a pattern */
} file_list;

static void append(file_list *list, const xr_file *file)
{
    xr_motion_file *const added = XR_NEW(list->job->arena, xr_motion_file, 1);
    added->file = *file;
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
}

static void add_referenced(file_list *list, const xr_surroundings *around, const char *name)
{
    xr_job *const job = list->job;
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
        if (xr_names_add(&list->taken, found.items[i]->name)->value++ > 0)
            continue;
        if (xr_load_asset(found.items[i], XR_FORMATS(&xr_omf_format, &xr_ogf_format), job->arena,
                          &file, &cause))
            append(list, &file);
        else
            xr_say_missing(job, around->game, "-G", found.items[i]->name, &cause);
    }
}

static bool add_named(file_list *list, const char *path)
{
    xr_file file;
    if (!xr_load_path(list->job->arena, path, XR_FORMATS(XR_FORMATS_WITH_MOTIONS), &file,
                      &list->job->error))
        return false;
    if (!xr_branch_from(xr_first(xr_branch(file.tree.root, "motions"))))
        return xr_fail(&list->job->error,
                       "%s: there are no motions in it; --motions takes an .omf, .skl or .skls",
                       path);
    append(list, &file);
    return true;
}

const xr_motion_file *xr_find_motion_files(xr_job *job, xr_load_options *options,
                                           const xr_file *file)
{
    file_list list = {.job = job, .taken.arena = job->arena};
    for (size_t i = 0; i < options->motion_files.count; i++)
        if (!add_named(&list, options->motion_files.items[i]))
            return NULL;
    if (list.first)
        return list.first;
    append(&list, file);
    const xr_strings names = xr_motion_ref_names(job->arena, xr_motion_refs_of(file->tree.root));
    xr_surroundings around = {.is_lenient = true};
    if (names.count > 0 && !xr_job_surroundings(job, &options->gamedata, &around))
        return NULL;
    for (size_t i = 0; i < names.count; i++)
        add_referenced(&list, &around, names.items[i]);
    return list.first;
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
    const xr_motion_file *const files = xr_find_motion_files(job, options, file);
    size_t count = 0;
    for (const xr_motion_file *at = files; at; at = at->next)
        count += xr_count_branches(xr_branch(at->file.tree.root, "motions"));
    *motions = (xr_motions){XR_NEW(job->arena, xr_motion, count), 0};
    if (!files)
        return false;
    for (const xr_motion_file *at = files; at; at = at->next)
        add_motions(job, options->motions, &at->file, motions);
    if (options->motions.count > 0 && motions->count == 0 && !job->several)
        return xr_fail(&job->error, "-m matches none of the motions; xr-dump -k name lists them");
    return true;
}
