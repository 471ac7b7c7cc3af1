/* What a result may not replace: a file that the same command reads, an asset of another kind, or a
 * file that nobody has named. */
#ifndef XR_CLI_GUARD_H
#define XR_CLI_GUARD_H

#include "cli/run.h"

#define XR_SCENE_EXTENSIONS ".txt,.scene"

/* Fails if `path` is one of the run's inputs, unless the tool edits that very file. `job` is NULL
 * before the work has begun. */
bool xr_spares_inputs(xr_run *run, const xr_job *job, const char *path, xr_error *error);

/* Fails if `path` is an asset and the result is of another kind. `extensions` are those that the
 * result goes by, comma-separated, and empty for plain text. If only the contents tell that it is
 * an asset, the name may be a scratch file's, so that is a warning. */
bool xr_spares_assets(const xr_tool *tool, const char *path, const char *extensions,
                      xr_error *error);
/* The same for a result that is ready, and has that format. */
bool xr_format_spares_assets(xr_job *job, const char *path, const xr_signature *format,
                             xr_bytes bytes);

/* Whether an option of the tool names this file for reading. */
bool xr_is_read_by_option(const xr_tool *tool, const char *path);
bool xr_fail_to_replace_option_file(xr_error *error, const char *path);
/* Fails on such a file, unless `bytes` are of its format; then it is kept as a backup. */
bool xr_spares_option_files(xr_job *job, const char *path, xr_bytes bytes);

/* Before `bytes` replace a file that has other contents, copies that to PATH.bak and says so.
 * `reason` says why, after the word "since". */
bool xr_keep_backup(xr_job *job, const char *path, xr_bytes bytes, const char *reason);

#endif
