/* Selects entries by the globs of the command line, and refuses dangerous names. */
#include "db.h"

#include "base/confined.h"
#include "record/escape.h"

/* Gives a glob or a path in lower case and with `/`, less any leading `./` and final slashes. */
static const char *folded_disk_name(xr_arena *arena, const char *name)
{
    while (strncmp(name, "./", 2) == 0 && name[2])
        name += 2;
    xr_text text = xr_text_of(name);
    while (text.size > 0 && xr_fold((uint8_t)name[text.size - 1]) == '\\')
        text.size--;
    return xr_caseless(arena, text);
}

/* A name that was copied from a listing may have %XX in it. Returns NULL if this one has not. */
static const char *unescaped_glob(xr_arena *arena, const char *glob)
{
    xr_buffer plain = {0};
    const bool is_escaped =
        strchr(glob, '%') && xr_unescape(&plain, xr_text_of(glob), XR_AS_UTF8, &(xr_error){0});
    const char *const folded =
        is_escaped ? folded_disk_name(arena, xr_buffer_string(&plain)) : NULL;
    xr_buffer_free(&plain);
    return folded;
}

void prepare_globs(name_globs *globs, xr_strings given, xr_arena *arena)
{
    *globs = (name_globs){XR_NEW(arena, name_glob, given.count), 0, {.arena = arena}};
    for (; globs->count < given.count; globs->count++) {
        const char *const text = given.items[globs->count];
        name_glob *const glob = &globs->items[globs->count];
        *glob =
            (name_glob){text, {folded_disk_name(arena, text), unescaped_glob(arena, text)}, false};
        for (size_t i = 0; i < XR_COUNT(glob->spellings) && glob->spellings[i]; i++)
            xr_index_pattern(&globs->index, glob->spellings[i], glob);
    }
}

/* A name with brackets in it also stands for itself. */
static bool matches(const char *glob, const char *name)
{
    const size_t size = strlen(glob);
    if (strncmp(glob, name, size) == 0 && (name[size] == '\0' || name[size] == '/'))
        return true;
    return strpbrk(glob, "*?[") &&
           xr_match_pattern(glob, name, XR_MATCH_SETS | XR_MATCH_LEADING_FOLDER);
}

static bool matches_from_start(void *item, const char *name)
{
    name_glob *const glob = item;
    for (size_t i = 0; i < XR_COUNT(glob->spellings) && glob->spellings[i]; i++)
        if (matches(glob->spellings[i], name))
            return glob->has_matched = true;
    return false;
}

/* As in tar, an exclusion holds at any depth unless it starts with `./`. */
static bool matches_at_any_depth(void *item, const char *name)
{
    const bool is_anchored = strncmp(((const name_glob *)item)->given, "./", 2) == 0;
    while (!matches_from_start(item, name)) {
        if (is_anchored || !(name = strchr(name, '/')))
            return false;
        name++;
    }
    return true;
}

bool is_wanted(const db_options *options, const xr_archive_entry *entry)
{
    if (options->wanted.count == 0 && options->excluded.count == 0)
        return true;
    xr_asset_name name;
    const size_t size = strnlen(entry->name, XR_LONGEST_ASSET_NAME);
    for (size_t i = 0; i < size; i++) {
        const uint8_t folded = xr_fold((uint8_t)entry->name[i]);
        name.text[i] = (char)(folded == '\\' ? '/' : folded);
    }
    name.text[size] = '\0';
    return (options->wanted.count == 0 ||
            xr_test_patterns(&options->wanted.index, name.text, matches_from_start)) &&
           !xr_test_patterns(&options->excluded.index, name.text, matches_at_any_depth);
}

bool is_excluded(const db_options *options, xr_arena *arena, const char *name)
{
    return options->excluded.count > 0 &&
           xr_test_patterns(&options->excluded.index, folded_disk_name(arena, name),
                            matches_at_any_depth);
}

void report_unmatched(xr_job *job)
{
    const db_options *const options = job->context;
    for (size_t i = 0; options->has_read_table && i < options->wanted.count; i++) {
        const char *const given = options->wanted.items[i].given;
        if (!options->wanted.items[i].has_matched)
            xr_complain(job, "no entry matches `%s`; %s", given,
                        xr_has_archive_extension(given)
                            ? "if that is an archive, check its path and name it before any glob"
                            : "a glob matches from the first folder on, as '*/dog.ogf' does, and "
                              "-t lists the names");
    }
}

const char *name_fault(const char *name)
{
    if (xr_fold((uint8_t)name[0]) == '\\')
        return "its name starts with a separator";
    if (strchr(name, ':'))
        return "its name has a colon, as that of a drive does";
    return xr_has_dot_dot(name) ? "its name has `..`, which could lead outside" : NULL;
}
