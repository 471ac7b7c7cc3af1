#include "cli/progress.h"

#include "os/process.h"

size_t xr_threads_of_job(const xr_job *job)
{
    const size_t threads = xr_thread_count(job->tool);
    return xr_max(threads / job->run->tasks.count, 1);
}

/* The cursor goes back to the start of the line, so that a message replaces it. */
void xr_show_progress(void *progress, size_t done, size_t count)
{
    xr_progress *const line = progress;
    const int64_t now = xr_clock_seconds();
    if (line->last_shown == 0)
        line->last_shown = now + 1; /* work of a second or two needs no line */
    if (done == count && line->is_shown) {
        fputs("\033[K", stderr);
        line->is_shown = false;
    } else if (done < count && now > line->last_shown) {
        line->last_shown = now;
        line->is_shown = xr_is_terminal(XR_STDERR);
        if (line->is_shown)
            fprintf(stderr, "\033[K%s: %zu of %zu%s\r", line->tool->name, done, count, line->what);
    }
}
