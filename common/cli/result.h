/* Where a job's result goes: standard output, -o, -C or -i; or with -n, nowhere. */
#ifndef XR_CLI_RESULT_H
#define XR_CLI_RESULT_H

#include "cli/run.h"

/* The path for the result of the current input: `-` for standard output, NULL after an error.
 * Under -C the input's extension gives way to `extension`, unless that is NULL. */
const char *xr_result_path(xr_job *job, const char *extension);

/* For a result that is written as it is made. NULL after an error. One at a time. */
xr_buffer *xr_open_result(xr_job *job, const char *path, bool is_binary);
bool xr_close_result(xr_job *job);
/* For a binary one that is ready. `path` may be NULL, to pass on an error of xr_result_path. */
bool xr_write_result(xr_job *job, const char *path, xr_bytes bytes);
/* The same for bytes whose kind only they themselves can tell. */
bool xr_write_joined_chunks(xr_job *job, const char *path, xr_bytes bytes);
/* Packs and checks a tree, and writes that, but not under the extension of another format. */
bool xr_write_records(xr_job *job, const char *path, const xr_node *root);
/* For a result in `folder` whose name comes from inside the input, such as a motion's or a
 * texture's. A different file of that name is kept as a backup, unless --overwrite is given. */
bool xr_write_unasked(xr_job *job, const char *folder, const char *path, xr_bytes bytes);
/* Writes the edited form of `file` wherever the options say. In place, it leaves a file alone if
 * it would not change, or is not the one that the records were dumped from; and for a file that it
 * replaces it prints `listing`, or if that is empty the path. */
bool xr_write_edited(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing);

#endif
