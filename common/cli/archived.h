/* Reads the inputs that lie inside an archive, and the files beside them. Such a file has the path
 * `ARCHIVE:NAME`. The functions here take that as well as a path on the disk, so a tool that uses
 * them need not care where its input lies. */
#ifndef XR_CLI_ARCHIVED_H
#define XR_CLI_ARCHIVED_H

#include "cli/job.h"
#include "game/asset_name.h"

/* Opens `job->input` at `job->path`. The messages do not name the file. */
bool xr_open_job_input(xr_job *job);
/* Returns the NAME of an input that lies in an archive, or whose records were dumped from there.
 * For any other input it returns NULL. */
const char *xr_job_name_in_archive(const xr_job *job);

/* In these three, `path` is made from the job's own, such as by changing the extension. */

/* Returns that file of the job's archive, or NULL if there is no such file or no archive. */
const xr_asset_file *xr_archived_file(const xr_job *job, const char *path);
bool xr_exists_near_input(const xr_job *job, const char *path);
/* Reads the file into the job's arena. The messages name it. */
bool xr_read_near_input(const xr_job *job, const char *path, xr_bytes *bytes, xr_error *error);

/* Fails with the message for -i on a file that lies in an archive. */
bool xr_refuse_archived_edit(xr_error *error);

#endif
