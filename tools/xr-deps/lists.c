/* The two modes that print what files need. By default there is a row for each reference. --closure
 * lists the files themselves and every file that they need, directly or not, each once. */
#include "deps.h"

#include "cli/listed_path.h"
#include "record/escape.h"

static xr_text kind_of(const xr_reference *reference)
{
    return xr_word_at(XR_REFERENCE_KINDS, reference->kind);
}

static void put_path(xr_buffer *out, const char *path)
{
    if (path)
        xr_put_listed_path(out, path);
    else
        xr_put_byte(out, '-');
}

static bool print_row(const reference_walk *walk, const xr_reference *reference,
                      const xr_asset_file *asset)
{
    xr_job *const job = walk->job;
    const deps *const run = job->context;
    if (asset && run->only_missing)
        return true;
    put_path(job->out, job->name);
    xr_putf(job->out, "\t%.*s\t", XR_SHOW(kind_of(reference)));
    xr_put_cell(job->out, xr_text_of(reference->name), XR_AS_ASSET);
    xr_put_byte(job->out, '\t');
    put_path(job->out, asset ? asset->path : NULL);
    xr_put_byte(job->out, '\n');
    job->failed |= run->only_missing;
    return true;
}

bool print_rows(xr_job *job, xr_file *file)
{
    return follow_references(&(reference_walk){.job = job, .arrive = print_row}, file);
}

bool finish_rows(xr_job *job)
{
    const deps *const run = job->context;
    xr_say_count(job, run->unjudged,
                 "names of sections, particles, shaders and the like are not judged, since their "
                 "library or a part of system.ltx is not found; name the game with -G");
    return true;
}

/* Returns whether the path was new. Two symlinks to one file are both needed, so the key has the
 * folder and the name. The table ignores case, so the key also has the identity of the file. */
static bool print_once(xr_job *job, const char *path)
{
    deps *const run = job->context;
    const char *const base = xr_base_name(path), *const file = identity_of(job->arena, path);
    const char *const folder =
        identity_of(job->arena, xr_sprintf(job->arena, "%.*s.", (int)(base - path), path));
    const bool is_first =
        folder && file && is_new(&run->met, xr_sprintf(job->arena, "%s %s %s", folder, file, base));
    if (is_first)
        print_path(job, path);
    return is_first;
}

/* An .ltx beside a model replaces the partitions of its motions. */
static bool print_with_partitions(xr_job *job, const char *path)
{
    const bool is_first = print_once(job, path);
    const char *const partitions = xr_with_extension(job->arena, path, ".ltx");
    if (is_first && xr_glob("*.ogf", path) && identity_of(job->arena, partitions))
        print_once(job, partitions);
    return is_first;
}

static bool print_needed(const reference_walk *walk, const xr_reference *reference,
                         const xr_asset_file *asset)
{
    xr_job *const job = walk->job;
    deps *const run = job->context;
    if (!asset) {
        xr_complain(job, "%.*s `%s` is not found%s", XR_SHOW(kind_of(reference)),
                    xr_escaped(job->arena, reference->name, XR_AS_ASSET),
                    xr_places_are_empty(walk->around.game)
                        ? "; say where to look with -G"
                        : "; correct the name, or add the place that has it with another -G");
        return false;
    }
    if (!asset->archive)
        return print_with_partitions(job, asset->path);
    const bool is_first = is_new(&run->met, asset->path);
    run->archived += is_first;
    return is_first;
}

bool print_closure(xr_job *job, xr_file *file)
{
    /* A dump is not itself listed, but the file that it was made from is, if it names one. */
    if (job->name && (!job->from_records || job->name != job->path) &&
        xr_status_of(job->name).is_file)
        print_with_partitions(job, job->name);
    if (job->name && !job->from_records && !is_lua_or_xml(job->name) &&
        (job->found ? !xr_has_extension(job->name, file->format->signature->extensions)
                    : !file->format->signature->recognise))
        return true; /* such as a text file, which is listed but not followed */
    return follow_references(&(reference_walk){.job = job, .is_deep = true, .arrive = print_needed},
                             file);
}

bool finish_closure(xr_job *job)
{
    const deps *const run = job->context;
    xr_say_count(job, run->archived, "files inside archives are left out");
    return true;
}
