/* An xr_tool describes one program, and holds the values of the options that all programs share.
 *
 * The files of cli/ stand on one another in this order: tool, listed_path, message, options,
 * printer, job, progress, archived, inputs, load and guard, run, result, editing and gamedata. */
#ifndef XR_CLI_TOOL_H
#define XR_CLI_TOOL_H

#include "formats/format_table.h"

#define XR_VERSION "1.0.0"

enum { XR_EXIT_OK, XR_EXIT_BAD_INPUT, XR_EXIT_USAGE };

typedef struct {
    /* The tool's main function sets these. */
    const char *name, *usage, *summary, *example;
    xr_formats formats;   /* the formats that it reads */
    bool edits;           /* its result is a new version of its input, so -o may name the input */
    size_t word_operands; /* how many operands at the start are not paths */

    /* xr_parse_options sets the rest. */
    const char *output, *directory, *format_name; /* -o, -C and -f */
    bool in_place, dry_run, overwrites;           /* -i, -n and --overwrite */
    int64_t jobs;                                 /* -j, or 0 */
    const xr_signature *format;                   /* the format that -f names, or NULL */
    xr_strings operands;
    xr_strings option_files; /* the values of options that name a file to read */
    xr_arena arena;          /* for what lives as long as the run */
} xr_tool;

#endif
