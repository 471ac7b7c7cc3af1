/* Writes a job's result where the options say: to standard output, to the file of -o, or under the
 * folder of -C. With -n it only prints the path. The checks of guard.h are made on the way.
 *
 * xr_open_result, xr_write_result and xr_write_records simply fail if `path` is NULL, so they can
 * be given the result of xr_result_path as it is. */
#ifndef XR_CLI_RESULT_H
#define XR_CLI_RESULT_H

#include "cli/run.h"

/* Returns the path for the result of the current input: `-` for standard output, or NULL after an
 * error. Under -C it is the input's name, with `extension` in place of its own unless that is NULL.
 */
const char *xr_result_path(xr_job *job, const char *extension);
/* Returns that path under -C, with `name` mirrored in place of the input's name. */
const char *xr_result_path_named(xr_job *job, const char *name, const char *extension);

/* Starts a result that is written piece by piece, and returns the buffer to append to, or NULL
 * after an error. A job has one open result at a time. */
xr_buffer *xr_open_result(xr_job *job, const char *path, bool is_binary);
/* Puts the finished file in place; or, if the job has an error, discards it and returns false. */
bool xr_close_result(xr_job *job);
/* Writes a binary result that is complete. */
bool xr_write_result(xr_job *job, const char *path, xr_bytes bytes);
/* Does that for joined chunks, whose format can only be told from the bytes. */
bool xr_write_joined_chunks(xr_job *job, const char *path, xr_bytes bytes);
/* Packs a tree, checks it and writes it. Fails if `path` has the extension of another format. */
bool xr_write_records(xr_job *job, const char *path, const xr_node *root);
/* Writes a result whose name the user did not choose, since it comes from inside the input, such as
 * a motion's or a texture's. It must stay in `folder`, and a file in its way gets a backup. */
bool xr_write_with_backup(xr_job *job, const char *folder, const char *path, xr_bytes bytes);

typedef struct {
    const char *path;
    xr_bytes bytes;
} xr_new_file;

/* Writes binary results that are of no use apart, such as the two files of a bump map: all, or
 * none. */
bool xr_write_together(xr_job *job, const xr_new_file *files, size_t count);

#endif
