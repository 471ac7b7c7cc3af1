/* Keeps what the threads print in the order of the inputs. For the files of cli/ only. */
#ifndef XR_CLI_ORDER_H
#define XR_CLI_ORDER_H

#include "base/file_set.h"
#include "cli/run.h"
#include "os/process.h"
#include "os/thread.h"

#include <time.h>

typedef struct {
    const char *path;
    const char *failure; /* why it could not be listed */
    bool found;
    bool done; /* out of turn; its output and then its messages are in the run's `left` */
    size_t start, out_size, message_size;
} xr_task;

struct xr_run {
    xr_tool *tool;
    const xr_work *work;
    xr_task *tasks;
    size_t count;
    bool several;
    bool has_streams;            /* some input of an edit in place is a pipe or a device */
    const xr_held_signals *held; /* set while signals wait for edits in place */

    xr_mutex lock;
    xr_condition turn_passed;
    size_t next, turn; /* the first task not started, and the first not printed */
    size_t waiting;    /* tasks that are done */
    xr_buffer left;    /* by them; one for all, since fresh pages cost more than the copy */
    bool failed;
    xr_names results;   /* under -C, each with a checksum of its input's name */
    xr_file_set inputs; /* the files of the first `inputs_listed` tasks */
    size_t inputs_listed;

    /* These belong to the task whose turn it is. */
    xr_output output;
    bool has_printed;
    bool shows_progress, progress_shown;
    time_t last_progress;
};

/* Fills in `tasks`. False without memory. */
bool xr_list_tasks(xr_run *run);

/* The drain of a job's `out`: prints in turn, and otherwise lets it grow to a limit and waits. */
void xr_drain_in_turn(xr_buffer *out);
/* Prints at once what the job has so far, if it is its turn. */
void xr_flush_job(xr_job *job);
/* Prints what the job has left, or leaves it to be printed in its turn. */
void xr_end_turn(xr_job *job);
/* Empties the arena, and first abandons a result that a failure has left open in it. */
void xr_forget_file(xr_job *job);
/* Says the job's error, if it has one. */
void xr_say_error(xr_job *job);

#endif
