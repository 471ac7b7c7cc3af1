/* Guards against a slip on the command line, such as `-o *.ogf`, costing the user a file. A result
 * may not replace a file that the same command reads, nor an asset of another kind. A file that is
 * replaced although the user did not name it is first copied to a backup.
 *
 * The checks return true if `path` may be written, and otherwise set the error. result.h makes all
 * of them, so only a tool that writes files by itself needs this header. That should check for
 * inputs first, then for option files, then for other assets. */
#ifndef XR_CLI_GUARD_H
#define XR_CLI_GUARD_H

#include "cli/job.h"

/* The file names that an AbTim scene may have. */
#define XR_SCENE_EXTENSIONS ".txt,.scene"

/* Fails if `path` is one of the run's inputs. Tools that edit files, such as xr-set, are the
 * exception: -o may name any of their inputs, and under -C a file may replace the input of `job`
 * that it was made from. `job` may be NULL. */
bool xr_check_not_an_input(xr_run *run, const xr_job *job, const char *path, xr_error *error);
/* Reserves `path` for the job's input, and fails if another input's result has that path. This
 * happens when two inputs differ only in their extensions, or in a leading `../`. */
bool xr_claim_result_path(xr_job *job, const char *path);

/* Fails if `path` is an asset of another kind than the result. `extensions` lists those of the
 * result's kind, with commas, and is empty for plain text. If the file has an asset's contents but
 * not an asset's name, it is probably a scratch file, so there is only a warning. */
bool xr_check_not_another_asset(const xr_tool *tool, const char *path, const char *extensions,
                                xr_error *error);
/* Makes that check for a finished result, given its format and its bytes. */
bool xr_check_format_of_target(xr_job *job, const char *path, const xr_signature *format,
                               xr_bytes bytes);

/* Returns whether an option of the tool, such as --motions, names this file for reading. */
bool xr_is_read_by_option(const xr_tool *tool, const char *path);
/* Fails if it is such a file. */
bool xr_check_not_an_option_file(const xr_tool *tool, const char *path, xr_error *error);
/* Fails if `path` is such a file, unless `bytes` have the same format as it: an option such as
 * --like takes settings from the very file that the result is meant to replace. That file gets a
 * backup. */
bool xr_check_or_back_up_option_file(xr_job *job, const char *path, xr_bytes bytes);

/* If `path` is a file with other contents than `bytes`, copies it to PATH.bak or PATH.2.bak and so
 * on, unless --overwrite was given. The message about that ends with "since" and `reason`. */
bool xr_keep_backup(xr_job *job, const char *path, xr_bytes bytes, const char *reason);

#endif
