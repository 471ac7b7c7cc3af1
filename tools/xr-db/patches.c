/* Finds which of several entries with one name the game takes. The tables of all archives are read
 * before anything is extracted, so that only that one is ever written or printed. */
#include "db.h"

#include "game/mount_order.h"

/* Returns the name under which the game mounts an entry, or NULL if it is not a file to extract. */
static const char *mounted_name(const db_options *options, xr_arena *arena, const char *entry_point,
                                const xr_archive_entry *entry)
{
    xr_asset_name name;
    if (entry->is_folder || !is_wanted(options, entry) || name_fault(entry->name) ||
        !xr_tidy_name(entry->name, &name))
        return NULL;
    return xr_join_path(arena, entry_point, name.text);
}

/* An archive that cannot be read is reported when its own turn comes. */
static void note_files(db_options *options, const char *path, size_t position)
{
    xr_arena scratch = {0};
    xr_archive archive;
    if (xr_archive_open(&archive, &scratch, path, &(xr_error){0})) {
        const char *const entry_point = xr_entry_point(archive.header, &scratch);
        for (size_t i = 0; i < archive.count; i++) {
            const char *const key =
                mounted_name(options, options->arena, entry_point, &archive.entries[i]);
            if (key)
                xr_names_add(&options->last_holder, key)->value = (uint32_t)position;
        }
        xr_archive_close(&archive);
    }
    xr_arena_free(&scratch);
}

/* Operands replace one another in the order given, and a folder's archives as in the game. */
static void read_ahead(db_options *options, xr_strings operands)
{
    xr_strings *const archives = &options->archives;
    options->last_holder.arena = options->on_disk.arena = options->arena;
    options->has_read_ahead = true;
    for (size_t i = 0; i < operands.count; i++) {
        xr_strings found = {&operands.items[i], 1};
        if (strcmp(operands.items[i], "-") != 0 && xr_is_folder(operands.items[i]))
            found = xr_archives_under(options->arena, operands.items[i], &(xr_error){0});
        for (size_t j = 0; j < found.count; j++)
            XR_APPEND(options->arena, *archives, found.items[j]);
    }
    /* The first archive replaces no other, and a pipe can be read only once. */
    for (size_t i = 1; i < archives->count; i++)
        if (xr_status_of(archives->items[i]).is_file)
            note_files(options, archives->items[i], i);
}

static bool is_in_later_archive(const xr_job *job, const char *key)
{
    const db_options *const options = job->context;
    const xr_named *const holder = xr_names_find(&options->last_holder, key);
    return holder && strcmp(options->archives.items[holder->value], job->path) != 0;
}

const bool *find_superseded(xr_job *job, const xr_archive *archive)
{
    db_options *const options = job->context;
    if (!options->has_read_ahead)
        read_ahead(options, job->tool->operands);
    bool *const is_superseded = XR_NEW(job->arena, bool, archive->count + 1);
    const char *const entry_point = xr_entry_point(archive->header, job->arena);
    xr_names winners = {.arena = job->arena}; /* to positions of entries, counted from 1 */
    for (size_t i = archive->count; i-- > 0;) {
        const xr_archive_entry *const entry = &archive->entries[i];
        const char *const key = mounted_name(options, job->arena, entry_point, entry);
        if (!key || (is_superseded[i] = is_in_later_archive(job, key)))
            continue;
        xr_named *const winner = xr_names_add(&winners, key);
        if (winner->value == 0) {
            winner->value = (uint32_t)i + 1;
        } else {
            is_superseded[i] = true;
            xr_say(job, "%s is left out, since the game takes the later entry %s in its place",
                   xr_name_for_disk(job->arena, entry->name),
                   xr_name_for_disk(job->arena, archive->entries[winner->value - 1].name));
        }
    }
    return is_superseded;
}
