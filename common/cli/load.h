/* Reads the files in an input. An input is either a binary file, or the text records of any number
 * of files. Records are packed in memory first, so a tool need not care which it was given. */
#ifndef XR_CLI_LOAD_H
#define XR_CLI_LOAD_H

#include "cli/archived.h"

/* A tool's work on one file, whose format is known but which has yet to go through xr_load. */
typedef bool xr_file_action(xr_job *job, xr_file *file);

/* Opens the job's input and hands each file in it to `on_file`. */
bool xr_each_file(xr_job *job, xr_file_action *on_file);
/* Does that for a job's input that is open already, and must be records. `between_files`, unless it
 * is NULL, is called before each file but the first, and may deal with some files itself. */
bool xr_each_file_in_records(xr_job *job, xr_file_action *on_file,
                             void (*between_files)(xr_job *job, xr_reader *reader));

/* Decodes a file so that its values can be read. If a part of it cannot be decoded, this says so
 * and makes the exit status 1, but the rest can still be used. */
void xr_load(xr_job *job, xr_file *file);
/* Like xr_load, but slower, and the tree can be edited and packed again without losing a byte. */
void xr_load_exactly(xr_job *job, xr_file *file);
/* Like xr_load, with other options, such as those of xr_skimming. */
void xr_load_with(xr_job *job, xr_file *file, xr_decoding options);
/* Reads a file other than the job's input, as binary or records, and decodes it exactly into
 * `arena`. Any damage is an error, and so is a format that is not among `formats`. The path may be
 * `ARCHIVE:NAME`. Errors name it. */
bool xr_load_path(xr_arena *arena, const char *path, const xr_formats *formats, xr_file *file,
                  xr_error *error);

#endif
