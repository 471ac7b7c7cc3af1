/* Choosing entries by name, and refusing names. */
#include "db.h"

#include <fnmatch.h>

/* Lower case and `/`, as fnmatch wants a folder's end. */
static void fold(char *name)
{
    for (; *name; name++) {
        const uint8_t folded = xr_fold((uint8_t)*name);
        *name = (char)(folded == '\\' ? '/' : folded);
    }
}

static const char *fold_glob(xr_arena *arena, const char *glob)
{
    while (strncmp(glob, "./", 2) == 0 && glob[2])
        glob += 2;
    glob = xr_name_from_disk(arena, glob);
    char *const folded = glob ? xr_copy(arena, glob, strlen(glob)) : NULL;
    if (!folded)
        return NULL;
    fold(folded);
    for (size_t size = strlen(folded); size > 0 && folded[size - 1] == '/'; size--)
        folded[size - 1] = '\0';
    return folded;
}

void prepare_globs(db_options *options, xr_strings globs, xr_arena *arena)
{
    options->globs = XR_NEW(arena, name_glob, globs.count);
    options->glob_count = globs.count;
    for (size_t i = 0; options->globs && i < globs.count; i++)
        options->globs[i] = (name_glob){globs.items[i], fold_glob(arena, globs.items[i]), false};
}

/* A name with brackets in it also stands for itself. */
static bool matches(const char *glob, const char *name)
{
    const size_t size = strlen(glob);
    if (strncmp(glob, name, size) == 0 && (name[size] == '\0' || name[size] == '/'))
        return true;
    return strpbrk(glob, "*?[") && fnmatch(glob, name, FNM_NOESCAPE | FNM_LEADING_DIR) == 0;
}

bool is_wanted(db_options *options, const xr_archive_entry *entry)
{
    if (options->glob_count == 0)
        return true;
    xr_asset_name name;
    const size_t size = strnlen(entry->name, XR_LONGEST_ASSET_NAME);
    memcpy(name.text, entry->name, size);
    name.text[size] = '\0';
    fold(name.text);
    bool wanted = false;
    for (size_t i = 0; options->globs && i < options->glob_count; i++)
        if (options->globs[i].folded && matches(options->globs[i].folded, name.text))
            wanted = options->globs[i].has_matched = true;
    return wanted;
}

bool report_unmatched(xr_job *job)
{
    const db_options *const options = job->context;
    if (options->glob_count > 0 && !options->globs)
        return xr_fail(&job->error, "out of memory");
    for (size_t i = 0; options->has_read_table && i < options->glob_count; i++)
        if (!options->globs[i].has_matched)
            xr_complain(job, "no entry matches `%s`", options->globs[i].given);
    return true;
}

const char *name_fault(const char *name)
{
    if (xr_fold((uint8_t)name[0]) == '\\')
        return "its name starts with a separator";
    if (strchr(name, ':'))
        return "its name has a colon, as that of a drive does";
    for (const char *part = name; *part; part += strspn(part, "\\/")) {
        const size_t size = strcspn(part, "\\/");
        if (xr_is((xr_text){part, size}, ".."))
            return "its name has `..`, which could lead outside";
        part += size;
    }
    return NULL;
}
