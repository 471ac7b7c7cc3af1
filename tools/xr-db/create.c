/* Divides the members of a new archive into volumes, which replace the old ones all or none. */
#include "db.h"

#include "base/cleanup.h"
#include "base/sort.h"
#include "cli/guard.h"
#include "cli/listed_path.h"

#include <stdlib.h>

/* Bounds on what an archive holds beside names and contents. */
enum { CHUNK_HEADERS = 24, ENTRY_NUMBERS = 18 };

typedef struct {
    xr_job *job;
    const db_options *options;
    gathered sources;
    xr_buffer header;
    xr_file_batch volumes;
} creation;

typedef struct {
    const char *path;
    size_t number;
} old_volume;

typedef struct {
    old_volume *items;
    size_t count;
} old_volumes;

static int by_number(const void *left, const void *right)
{
    const old_volume *const a = left, *const b = right;
    return (a->number > b->number) - (a->number < b->number);
}

/* Lists the files that are named like volumes of the target, by number; none without --split. */
static old_volumes find_old_volumes(xr_job *job)
{
    const db_options *const options = job->context;
    const char *const folder = xr_folder_of(job->arena, options->target);
    const xr_child *child = NULL;
    /* A folder that is missing is reported when the first volume is written. */
    if (options->volume_mib)
        xr_list_folder(job->arena, folder, &child, &(xr_error){0});
    old_volumes old = {0};
    for (size_t number = 0; child; child = child->next) {
        const char *const rest = after_number(options, child->name, &number);
        if (rest && !rest[0] && !child->is_folder)
            XR_APPEND(job->arena, old,
                      (old_volume){xr_join_path(job->arena, folder, child->name), number});
    }
    xr_sort(old.items, old.count, sizeof(old_volume), by_number);
    return old;
}

/* Returns a free name for an outdated volume. */
static const char *retired_name(xr_arena *arena, const char *path)
{
    const char *const name = xr_base_name(path);
    const char *const first =
        xr_sprintf(arena, "%.*s" RETIRED_START "%s" RETIRED_END, (int)(name - path), path, name);
    const char *free_name = first;
    for (size_t attempt = 2; xr_path_exists(free_name); attempt++)
        free_name = xr_sprintf(arena, "%s%zu", first, attempt);
    return free_name;
}

static const xr_archive_entry *first_dropped(const xr_archive *old, const gathered *sources)
{
    for (size_t i = 0; i < old->count; i++)
        if (!old->entries[i].is_folder && !xr_names_find(&sources->names, old->entries[i].name))
            return &old->entries[i];
    return NULL;
}

/* Fails if there is a file at `path` that the user probably does not mean to replace.
 * Two mistakes must not lose data. If the archive's name is forgotten, the first file to pack is
 * taken for it. If an archive is named as a source, to add to it, all that it held would be lost.
 * Yet `xr-db -c mod.db0 *` must work a second time, when `*` includes mod.db0. */
static bool may_replace(xr_job *job, const char *path, const gathered *sources)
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

static bool holds_files(xr_job *job, const char *path)
{
    xr_archive old;
    if (strcmp(path, "-") == 0 || !xr_status_of(path).is_file ||
        !xr_archive_open(&old, job->arena, path, &(xr_error){0}))
        return false;
    const size_t count = old.count;
    xr_archive_close(&old);
    return count > 0;
}

static bool add_volume(creation *c, const char *path, members part)
{
    xr_job *const job = c->job;
    if (!may_replace(job, path, &c->sources))
        return false;
    if (part.count == 0 && holds_files(job, path))
        return xr_fail(&job->error,
                       "there is nothing to pack, so %s is not replaced; check the folder to pack",
                       path);
    if (job->tool->dry_run) {
        if (strcmp(path, "-") == 0)
            xr_puts(job->out, "-\n");
        else
            xr_list_path(job->out, path);
        return true;
    }
    if (strcmp(path, "-") == 0 && xr_is_terminal(XR_STDOUT))
        return xr_fail(&job->error, "binary output is not written to a terminal; name an archive");
    xr_output *const output = XR_NEW(job->arena, xr_output, 1);
    if (!xr_output_open(output, path, &job->error))
        return false;
    job->result = output; /* so that it is abandoned after any failure */
    const bool is_added = write_volume(job, output, xr_contents(&c->header), part) &&
                          xr_batch_add(&c->volumes, output, &job->error);
    if (is_added)
        job->result = NULL;
    return is_added;
}

/* Returns how many members fit in `room` bytes if none is compressed; at least one file is taken.
 */
static size_t count_fitting(members rest, uint64_t room)
{
    uint64_t size = 0, table = 0;
    size_t count = 0;
    for (bool has_file = false; count < rest.count; count++) {
        const member *const next = &rest.items[count];
        size += next->entry.is_folder ? 0 : next->status.size;
        table += ENTRY_NUMBERS + strlen(next->entry.name);
        if (table > XR_LARGEST_TABLE || (size + table > room && has_file))
            break;
        has_file |= !next->entry.is_folder;
    }
    return count;
}

static uint64_t room_in(const creation *c, uint64_t size)
{
    return size - xr_min(size, CHUNK_HEADERS + c->header.size);
}

static bool create_single(creation *c, members all)
{
    xr_job *const job = c->job;
    const char *const path = c->options->target;
    const size_t fitting = count_fitting(all, room_in(c, UINT32_MAX));
    if (fitting < all.count)
        return xr_fail(&job->error,
                       "only %zu of the %zu files and folders fit in the 4 GiB of data "
                       "and 64 MiB of names that an archive holds; use --split 1900",
                       fitting, all.count);
    if (!add_volume(c, path, all) || !xr_batch_commit(&c->volumes, &job->error))
        return false;
    const char *const volume = xr_sprintf(job->arena, "%s0", path);
    if (xr_has_archive_extension(volume) && xr_path_exists(volume))
        xr_say(job,
               "the game mounts %s after %s, so its files win; remove it if it is from an "
               "earlier run with --split",
               volume, path);
    return true;
}

/* If an earlier run made more volumes, the game would still mount the extra ones, so they are
 * renamed. They are not removed, since a patch may be named like one. Those after a gap in the
 * numbers stay. */
static bool replace_old_volumes(creation *c, size_t count)
{
    xr_job *const job = c->job;
    const old_volumes old = find_old_volumes(job);
    const char **const retired = XR_NEW(job->arena, const char *, old.count);
    for (size_t i = count; i < old.count && old.items[i].number == i; i++) {
        retired[i] = retired_name(job->arena, old.items[i].path);
        if (!may_replace(job, old.items[i].path, &c->sources))
            return false;
        xr_batch_rename(&c->volumes, old.items[i].path, retired[i]);
    }
    if (!job->tool->dry_run && !xr_batch_commit(&c->volumes, &job->error))
        return false;
    for (size_t i = 0; i < old.count; i++) {
        if (retired[i])
            xr_say(job,
                   "%s is not one of the new volumes, so it %s renamed to %s, which the game does "
                   "not mount; remove that if it is out of date",
                   old.items[i].path, job->tool->dry_run ? "would be" : "is", retired[i]);
        else if (old.items[i].number >= count)
            xr_say(job,
                   "%s is not one of the new volumes, yet the game will mount it; remove it if it "
                   "is out of date",
                   old.items[i].path);
    }
    return true;
}

static bool create_split(creation *c, members rest)
{
    xr_job *const job = c->job;
    const uint64_t room = room_in(c, (uint64_t)c->options->volume_mib << 20);
    const char *const folder = xr_folder_of(job->arena, c->options->target);
    xr_allow_many_open_files();
    size_t count = 0;
    for (; count == 0 || rest.count > 0; count++) {
        const char *const path = xr_sprintf(job->arena, "%s%zu", c->options->target, count);
        const members part = {rest.items, count_fitting(rest, room)};
        if (!add_volume(c, path, part))
            return false;
        rest = part.count ? (members){rest.items + part.count, rest.count - part.count} : rest;
    }
    /* Two runs at once must not each replace some of the volumes. */
    const int lock = xr_lock_folder(folder);
    const bool done = replace_old_volumes(c, count);
    xr_release_lock(lock);
    return done;
}

static void note_target(creation *c)
{
    const char *const path = c->options->target;
    xr_file_set *const target = &c->sources.target;
    const old_volumes old = find_old_volumes(c->job);
    for (size_t i = 0; i < old.count; i++)
        xr_add_to_file_set(target, xr_status_of(old.items[i].path));
    if (!c->options->volume_mib)
        xr_add_to_file_set(target, strcmp(path, "-") == 0 ? xr_os_status_of_open(XR_STDOUT)
                                                          : xr_status_of(path));
}

bool create_archive(xr_job *job)
{
    const db_options *const options = job->context;
    creation c = {job, options, .volumes.arena = job->arena};
    c.sources.names.arena = c.sources.target.identities.arena = job->arena;
    xr_push_cleanup(xr_release_batch, &c.volumes);
    note_target(&c);
    bool done = gather_members(job, &c.sources);
    const members all = c.sources.all;
    done = done && (!options->variant->has_header || make_header(job, all, &c.header)) &&
           check_mounting(job, (xr_text){(const char *)c.header.data, c.header.size}, all) &&
           (options->volume_mib ? create_split : create_single)(&c, all);
    if (done && all.count == 0)
        xr_say(job, "the archive is empty; check the folder to pack%s",
               options->excluded.count ? " and --exclude" : "");
    xr_pop_cleanup();
    xr_buffer_free(&c.header);
    return done;
}
