/* What the tools that make a new version of a file share: xr-set, xr-sub and xr-pack. Besides the
 * outputs of result.h they have -i, which replaces the file itself and lists what it replaced. */
#ifndef XR_CLI_EDITING_H
#define XR_CLI_EDITING_H

#include "cli/run.h"

#include <stdatomic.h>

/* Writes the new `bytes` of `file` wherever the options say. With -i, it leaves the file alone if
 * nothing changes, and fails if the records were dumped from some other version of the file. After
 * replacing a file it prints `listing`, or if that is empty the path. */
bool xr_write_edited(xr_job *job, const xr_file *file, xr_bytes bytes, xr_bytes listing);

/* A tool that changes records. This must be the first member of its jobs' context. */
typedef struct {
    /* Loads the file, changes its tree, and calls xr_list_change for each change. If it lists none,
     * the file is passed on unchanged: to standard output, or to -o if something matched. */
    bool (*edit)(xr_job *job, xr_file *file, xr_buffer *changes);
    xr_strings paths;    /* the values of -p */
    atomic_bool matched; /* `edit` sets this when a record matches, even if its value stays */
} xr_editor;

/* Runs the tool. If nothing matched, it prints `no_match` and the exit status is 1. */
int xr_run_editor(xr_tool *tool, xr_editor *editor, const char *no_match);
/* Returns whether the node is at or under a path of -p, or there is no -p. */
bool xr_is_in_chosen_paths(xr_job *job, const xr_node *node);
/* Adds a row of file, path, key, old value and new value, which -i and -n print. A value is NULL if
 * the record is added or deleted. */
void xr_list_change(xr_job *job, xr_buffer *changes, const xr_node *record, const char *before,
                    const char *after);

#endif
