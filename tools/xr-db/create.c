/* The header of a new archive, its volumes, and where they go. */
#include "db.h"

#include <strings.h>
#include <unistd.h>

/* Bounds on what an archive holds beside names and contents. */
enum { CHUNK_HEADERS = 24, ENTRY_NUMBERS = 18 };

/* The engine stops if any of these is missing. */
static const char *const default_settings[] = {
    "auto_load=true", "level_name=single", "level_ver=1.0", "entry_point=$fs_root$\\gamedata\\"};

static bool is_set_in(const char *setting, const char *const *settings, size_t count)
{
    xr_text rest = xr_text_of(setting);
    const xr_text key = xr_trim(xr_next_piece(&rest, '='));
    for (size_t i = 0; i < count; i++) {
        rest = xr_text_of(settings[i]);
        const xr_text other = xr_trim(xr_next_piece(&rest, '='));
        if (other.size == key.size && strncasecmp(other.data, key.data, key.size) == 0)
            return true;
    }
    return false;
}

static void put_setting(xr_buffer *header, const char *setting)
{
    xr_text value = xr_text_of(setting);
    const xr_text key = xr_trim(xr_next_piece(&value, '='));
    xr_putf(header, "%.*s = %s\r\n", (int)key.size, key.data, xr_trim(value).data);
}

static bool make_header(xr_job *job, xr_buffer *header)
{
    const xr_strings given = ((const db_options *)job->context)->settings;
    xr_puts(header, "[header]\r\n");
    for (size_t i = 0; i < XR_COUNT(default_settings); i++)
        if (!is_set_in(default_settings[i], given.items, given.count))
            put_setting(header, default_settings[i]);
    for (size_t i = 0; i < given.count; i++) {
        const char *const setting = xr_to_cp1251(job->arena, given.items[i]);
        if (!setting)
            return xr_fail(&job->error, "`%s` has a letter that Windows-1251 lacks",
                           given.items[i]);
        if (!is_set_in(given.items[i], given.items + i + 1, given.count - i - 1))
            put_setting(header, setting);
    }
    return !header->failed || xr_fail(&job->error, "out of memory");
}

/* A forgotten archive name must not cost the first file to pack. */
static bool may_replace(xr_job *job, const char *path)
{
    const xr_status status = xr_status_of(path);
    if (xr_has_archive_extension(path) || strcmp(path, "-") == 0 || !status.is_file ||
        status.size == 0)
        return true;
    xr_archive archive;
    if (!xr_archive_open(&archive, job->arena, path, &(xr_error){0}))
        return xr_fail(&job->error, "%s exists and is no archive; to replace it, use -o", path);
    xr_archive_close(&archive);
    return true;
}

static bool create_volume(xr_job *job, const char *path, xr_bytes header, members part)
{
    if (job->tool->dry_run) {
        xr_putf(job->out, "%s\n", path);
        return true;
    }
    if (strcmp(path, "-") == 0 && xr_is_terminal(STDOUT_FILENO))
        return xr_fail(&job->error, "binary output is not written to a terminal; name an archive");
    xr_output output;
    if (!xr_output_open(&output, path, &job->error))
        return false;
    if (write_volume(job, &output, header, part))
        return xr_output_commit(&output, &job->error);
    xr_output_abandon(&output);
    return false;
}

/* How many fit if none is compressed or shared; but at least one. */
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

static bool create_volumes(xr_job *job, xr_bytes header, members rest)
{
    const db_options *const options = job->context;
    const uint64_t most = options->volume_mib ? (uint64_t)options->volume_mib << 20 : UINT32_MAX;
    const uint64_t room = most - xr_min(most, CHUNK_HEADERS + header.size);
    if (!options->volume_mib) {
        if (count_fitting(rest, room) < rest.count)
            return xr_fail(&job->error, "more than the 4 GiB of files or 64 MiB of names that an "
                                        "archive holds; use --split");
        return create_volume(job, options->target, header, rest);
    }
    for (size_t number = 0;; number++) {
        const char *const path = xr_sprintf(job->arena, "%s%zu", options->target, number);
        if (!path)
            return xr_fail(&job->error, "out of memory");
        if (number > 0 && rest.count == 0) {
            if (xr_path_exists(path))
                xr_say(job, "%s is not one of the new volumes, yet the engine will load it", path);
            return true;
        }
        const members part = {rest.items, count_fitting(rest, room)};
        if (!create_volume(job, path, header, part))
            return false;
        rest = part.count ? (members){rest.items + part.count, rest.count - part.count} : rest;
    }
}

bool create_archive(xr_job *job)
{
    const db_options *const options = job->context;
    xr_buffer header = {0}, list = {0};
    const bool done = (!options->target_is_operand || may_replace(job, options->target)) &&
                      (!options->variant->has_header || make_header(job, &header)) &&
                      gather_members(job, &list) &&
                      create_volumes(job, xr_contents(&header),
                                     (members){(void *)list.data, list.size / sizeof(member)});
    xr_buffer_free(&header);
    xr_buffer_free(&list);
    return done;
}
