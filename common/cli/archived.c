#include "cli/archived.h"

#include "base/path.h"

static void append(void *buffer, xr_bytes piece)
{
    xr_put(buffer, piece.data, piece.size);
}

bool xr_open_job_input(xr_job *job)
{
    const xr_asset_file *const file = xr_archived_file(job, job->path);
    if (!file)
        return xr_input_open(job->input, job->path, &job->error);
    return xr_input_open_in_memory(job->input, file->entry->size, &job->error) &&
           xr_archive_stream(file->archive, file->entry, job->arena, append, &job->input->buffer,
                             &job->error);
}

const char *xr_job_name_in_archive(const xr_job *job)
{
    return job->name && (job->archive || job->from_records) ? xr_name_in_archive(job->name) : NULL;
}

const xr_asset_file *xr_archived_file(const xr_job *job, const char *path)
{
    const char *const inside = job->archive ? xr_name_in_archive(path) : NULL;
    const char *const name = inside ? xr_name_from_disk(job->arena, inside) : NULL;
    return name ? xr_find_asset(job->archive, name, &(xr_error){0}) : NULL;
}

bool xr_exists_near_input(const xr_job *job, const char *path)
{
    return job->archive ? xr_archived_file(job, path) != NULL : xr_path_exists(path);
}

bool xr_read_near_input(const xr_job *job, const char *path, xr_bytes *bytes, xr_error *error)
{
    const xr_asset_file *const file = xr_archived_file(job, path);
    return xr_read_asset(file ? file : &(xr_asset_file){.path = path}, job->arena, bytes, error);
}

bool xr_refuse_archived_edit(xr_error *error)
{
    return xr_fail(error,
                   "-i cannot change a file inside an archive; write the changed files with "
                   "-C gamedata, where the game prefers them, or extract with xr-db -x first");
}
