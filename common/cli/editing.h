/* What the tools that edit records in a file have in common. */
#ifndef XR_CLI_EDITING_H
#define XR_CLI_EDITING_H

#include "cli/run.h"

#include <stdatomic.h>

typedef struct {
    xr_strings paths; /* globs, as for -p */
    atomic_bool matched;
} xr_editing;

bool xr_is_in_scope(xr_job *job, const xr_editing *editing, const xr_node *node);
/* Adds a row of file, path, key, old and new values to `changes`. NULL stands for none. */
void xr_list_change(xr_job *job, xr_buffer *changes, const xr_node *record, const char *before,
                    const char *after);
/* Packs the edited tree and writes it, and frees `changes` after printing them for -i and -n.
 * A file without changes is passed on to standard output, or to -o if something matched. */
bool xr_finish_edit(xr_job *job, const xr_file *file, xr_buffer *changes);
/* `editing` starts the context of the jobs. The status is 1 if nothing matched, and then `missing`
 * is said. */
int xr_run_editor(xr_tool *tool, bool (*on_file)(xr_job *job, xr_file *file), xr_editing *editing,
                  const char *missing);

#endif
