/* Helps a job whose one input takes long: how many threads it may start, and a line on the terminal
 * that shows how far it is. */
#ifndef XR_CLI_PROGRESS_H
#define XR_CLI_PROGRESS_H

#include "cli/job.h"

/* Returns how many threads a job may use for itself, which is more than one if there are few
 * inputs. */
size_t xr_threads_of_job(const xr_job *job);

/* The caller sets the first two members, and leaves the others zeroed. */
typedef struct {
    const xr_tool *tool;
    const char *what; /* follows the two numbers, as in " vertices lit" */
    int64_t last_shown;
    bool is_shown;
} xr_progress;

/* Shows `done` of `count` once a second, if standard error is a terminal, and erases the line when
 * the two are equal. `progress` is an xr_progress. */
void xr_show_progress(void *progress, size_t done, size_t count);

#endif
