/* Finds the files that a new archive replaces or outdates, and decides whether it may. */
#include "db.h"

#include "cli/guard.h"

#include <ctype.h>
#include <stdlib.h>

#define RETIRED_START "old-"
#define RETIRED_END ".bak"

/* If `name` starts with the target's name and a number, returns what follows them; or else NULL. */
static const char *after_number(const db_options *options, const char *name, size_t *number)
{
    const char *const stem = xr_base_name(options->target);
    if (strncmp(name, stem, strlen(stem)) != 0)
        return NULL;
    const char *const digits = name + strlen(stem);
    if (!isdigit((uint8_t)digits[0]) || (digits[0] == '0' && isdigit((uint8_t)digits[1])))
        return NULL;
    char *end = NULL;
    *number = strtoul(digits, &end, 10);
    return end;
}

static int by_number(const void *left, const void *right)
{
    const old_volume *const a = left, *const b = right;
    return (a->number > b->number) - (a->number < b->number);
}

old_volumes find_old_volumes(xr_job *job)
{
    const db_options *const options = job->context;
    const char *const folder = xr_folder_of(job->arena, options->target);
    const xr_child *child = NULL;
    /* A folder that is missing is reported when the first volume is written. */
    if (options->volume_mib)
        xr_list_folder(job->arena, folder, &child, &(xr_error){0});
    size_t count = 0;
    for (const xr_child *counted = child; counted; counted = counted->next)
        count++;
    old_volume *const items = XR_NEW(job->arena, old_volume, count);
    for (count = 0; child; child = child->next) {
        const char *const rest = after_number(options, child->name, &items[count].number);
        if (rest && !rest[0] && !child->is_folder)
            items[count++].path = xr_join_path(job->arena, folder, child->name);
    }
    qsort(items, count, sizeof *items, by_number);
    return (old_volumes){items, count};
}

const char *retired_name(xr_arena *arena, const char *path)
{
    const char *const name = xr_base_name(path);
    const char *const first =
        xr_sprintf(arena, "%.*s" RETIRED_START "%s" RETIRED_END, (int)(name - path), path, name);
    const char *free_name = first;
    for (size_t attempt = 2; xr_path_exists(free_name); attempt++)
        free_name = xr_sprintf(arena, "%s%zu", first, attempt);
    return free_name;
}

bool is_left_by_earlier_run(const db_options *options, const char *path)
{
    const char *const name = xr_base_name(path);
    if (xr_matches_wildcard(".xr-*.old", name) || xr_matches_wildcard(".xr-*.tmp", name))
        return true;
    size_t number = 0;
    const char *const rest = xr_matches_wildcard(RETIRED_START "*", name)
                                 ? after_number(options, name + strlen(RETIRED_START), &number)
                                 : NULL;
    return rest && xr_matches_wildcard(RETIRED_END "*", rest);
}

static const xr_archive_entry *first_dropped(const xr_archive *old, const gathered *sources)
{
    for (size_t i = 0; i < old->count; i++)
        if (!old->entries[i].is_folder && !xr_names_find(&sources->names, old->entries[i].name))
            return &old->entries[i];
    return NULL;
}

/* Two mistakes must not lose data. If the archive's name is forgotten, the first file to pack is
 * taken for it. If an archive is named as a source, to add to it, all that it held would be lost.
 * Yet `xr-db -c mod.db0 *` must work a second time, when `*` includes mod.db0. */
bool may_replace(xr_job *job, const char *path, const gathered *sources)
{
    const db_options *const options = job->context;
    const xr_status status = xr_status_of(path);
    if (strcmp(path, "-") == 0 || !status.is_file || status.size == 0)
        return true;
    const bool is_meant = xr_has_archive_extension(path) ||
                          (job->tool->output && !options->volume_mib && !sources->holds_target);
    const bool is_in_doubt =
        sources->names_target || (sources->names_archive && !job->tool->output);
    if (is_meant && !is_in_doubt)
        return xr_has_archive_extension(path) ||
               xr_check_not_another_asset(job->tool, path, ".db", &job->error);
    xr_archive old;
    if (!xr_archive_open(&old, job->arena, path, &(xr_error){0}))
        return xr_fail(&job->error,
                       "%s exists and is no archive, so it is not replaced; name the new archive "
                       "first, as in xr-db -c mod.db0 gamedata, or remove that file",
                       path);
    const xr_archive_entry *const dropped = is_in_doubt ? first_dropped(&old, sources) : NULL;
    xr_archive_close(&old);
    return !dropped ||
           xr_fail(&job->error,
                   "%s is not replaced: an archive is named among the files to pack, and %s would "
                   "be lost. To add to archives or join them, extract them with -x and pack that "
                   "folder; to start afresh, remove %s",
                   path, xr_name_for_disk(job->arena, dropped->name), path);
}
