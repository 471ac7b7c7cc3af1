/* Turns a tool's operands into the list of its inputs, by walking the folders and archives among
 * them. */
#ifndef XR_CLI_INPUTS_H
#define XR_CLI_INPUTS_H

#include "cli/job.h"

typedef struct {
    /* Returns whether a file that was found in a folder or archive is an input. If this is NULL,
     * files are chosen by the extensions of the tool's formats. */
    bool (*wants)(const xr_tool *tool, const char *path);
    bool reads_archived; /* the tool can read a file that lies in an archive */
    bool walks_archives; /* it takes an archive's bare name for a folder */
} xr_input_rules;

/* The list lives in the tool's arena. With no operands, it holds standard input. */
xr_tasks xr_list_inputs(xr_tool *tool, xr_input_rules rules);
/* Closes the archives that the list has opened. */
void xr_close_inputs(const xr_tasks *tasks);
/* Keeps only the first path to each file, so that it is edited once. Hard links count as different
 * files, since an edit replaces only the name that it is given. */
void xr_drop_repeated_inputs(xr_tasks *tasks, xr_arena *arena);

/* Whether an operand is the name of an archive that is to be walked, going by its extension. */
bool xr_is_archive_operand(const xr_tool *tool, const char *path);

#endif
