/* Lists the inputs of a run: the tool's operands, with each folder replaced by the files in it. */
#ifndef XR_CLI_INPUTS_H
#define XR_CLI_INPUTS_H

#include "cli/tool.h"

typedef struct {
    const char *path;    /* `-` for standard input */
    const char *failure; /* why the folder at `path` could not be listed, or NULL */
    bool found;          /* it was found in a folder, and not named by the user */
} xr_task;

typedef struct {
    xr_task *items; /* to be freed with free() */
    size_t count;
    bool several;     /* there is more than one operand, or a folder */
    bool has_streams; /* an input is a pipe or a device; only xr_drop_repeated_inputs sets this */
} xr_tasks;

/* Returns whether a file that was found in a folder is an input. */
typedef bool xr_file_filter(const xr_tool *tool, const char *path);

/* If `wants` is NULL, the files of a folder are chosen by the extensions of the tool's formats. */
xr_tasks xr_list_inputs(xr_tool *tool, xr_file_filter *wants);
/* Keeps only the first path to each file, so that it is edited once. Hard links count as different
 * files, since an edit replaces only the name that it is given. */
void xr_drop_repeated_inputs(xr_tasks *tasks, xr_arena *arena);

#endif
