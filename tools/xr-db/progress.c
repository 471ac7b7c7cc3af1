/* Shows how many entries have been done, on one line of the terminal. */
#include "db.h"

#include <stdio.h>

/* The cursor goes back to the start of the line, so that a message replaces it. */
void show_progress(xr_job *job, size_t done, size_t count)
{
    db_options *const options = job->context;
    const int64_t now = xr_clock_seconds();
    if (options->last_progress == 0)
        options->last_progress = now + 1;
    if (done == count && options->progress_shown) {
        fputs("\033[K", stderr);
        options->progress_shown = false;
    } else if (done < count && now > options->last_progress) {
        options->last_progress = now;
        options->progress_shown =
            xr_is_terminal(XR_STDERR) && !options->to_standard_output && !job->tool->dry_run;
        if (options->progress_shown)
            fprintf(stderr, "\033[K%s: %zu of %zu\r", job->tool->name, done, count);
    }
}
