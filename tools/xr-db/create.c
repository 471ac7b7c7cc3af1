/* Divides the members of a new archive into volumes, which replace the old ones all or none. */
#include "db.h"

#include "base/cleanup.h"
#include "cli/listed_path.h"

/* Bounds on what an archive holds beside names and contents. */
enum { CHUNK_HEADERS = 24, ENTRY_NUMBERS = 18 };

typedef struct {
    xr_job *job;
    const db_options *options;
    gathered sources;
    xr_buffer header;
    xr_file_batch volumes;
} creation;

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
    const members all = {(void *)c.sources.members.data, c.sources.members.size / sizeof(member)};
    done = done && (!options->variant->has_header || make_header(job, all, &c.header)) &&
           check_mounting(job, (xr_text){(const char *)c.header.data, c.header.size}, all) &&
           (options->volume_mib ? create_split : create_single)(&c, all);
    if (done && all.count == 0)
        xr_say(job, "the archive is empty; check the folder to pack%s",
               options->excluded.count ? " and --exclude" : "");
    xr_pop_cleanup();
    xr_buffer_free(&c.header);
    xr_buffer_free(&c.sources.members);
    return done;
}
