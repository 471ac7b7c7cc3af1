/* A job is the work on one input. It is what a tool's own code is given: the input's name, memory
 * to work in, somewhere to print, and the functions here for messages about that input. */
#ifndef XR_CLI_JOB_H
#define XR_CLI_JOB_H

#include "base/file_set.h"
#include "cli/printer.h"
#include "formats/file.h"
#include "game/places.h"

/* One input: an operand of the tool, or a file in a folder or archive that is an operand. */
typedef struct {
    const char *path;    /* on the disk, so perhaps of an archive; `-` for standard input */
    const char *failure; /* why what is at `path` could not be listed, or NULL */
    bool found;          /* it was found in a folder, and not named by the user */
    xr_places *archive;  /* the archive at `path`, or NULL */
    const xr_asset_file *archived; /* the file in it that is the input */
} xr_task;

typedef struct {
    xr_task *items;
    size_t count;
    bool several;     /* there is more than one operand, or a folder */
    bool has_streams; /* an input is a pipe or a device; known only when files are edited */
    struct {
        xr_names paths; /* to positions in `items`, counted from 1 */
        xr_places **items;
        size_t count;
    } archives;
} xr_tasks;

/* What all jobs of a run share. Only the files of cli/ look inside. */
typedef struct {
    const xr_tool *tool;
    xr_tasks tasks;
    xr_printer printer;

    xr_mutex lock;           /* for the rest, which guard.c fills in */
    xr_names result_paths;   /* under -C, each with a checksum of its input's name */
    xr_file_set input_files; /* the files of the first `inputs_in_set` tasks */
    size_t inputs_in_set;
} xr_run;

typedef struct {
    const xr_tool *tool;
    void *context;      /* the tool's own data, which all threads share */
    const char *path;   /* the input, or `-` for standard input */
    const char *name;   /* what messages and outputs are named after; NULL for standard input */
    xr_places *archive; /* the archive that the input lies in, or NULL; see archived.h */
    size_t index;       /* of the input, from 0 */
    bool several;       /* there are several operands, a folder, or records of several files */
    bool found;         /* the input was found in a folder, and not named by the user */
    bool from_records;  /* the input is text records, and the file was packed from them */

    xr_arena *arena;     /* emptied after each file */
    xr_buffer *out;      /* standard output, or the file of -o if the work `gathers` */
    xr_encoder *encoder; /* for the tool to pack results with */
    xr_input *input;     /* not open until the tool or xr_each_file opens it */
    xr_error error;      /* printed when the tool's function returns false */
    bool failed;         /* makes the exit status 1 */
    bool cannot_print;   /* writing `out` has failed, so there is no use in going on */

    xr_run *run;
    xr_encoder *input_encoder; /* packs an input that is records */
    xr_buffer messages;        /* those that wait for the job's turn to print */
    xr_output *result;         /* the file between xr_open_result and xr_close_result */
    bool is_result_checked;    /* xr_result_path has already called xr_check_not_another_asset */
} xr_job;

/* Prints a line on standard error, after the names of the tool and the input. */
void xr_say(xr_job *job, const char *format, ...) XR_PRINTF(2, 3);
/* Like xr_say, and makes the exit status 1. */
void xr_complain(xr_job *job, const char *format, ...) XR_PRINTF(2, 3);
/* This is xr_say in the form of the library's callbacks for warnings. */
void xr_say_warning(void *job, const char *message);
/* Says `what: count`, which reads well with any count, unless the count is 0. */
void xr_say_count(xr_job *job, size_t count, const char *what);

/* Returns how many threads the tool may use: the value of -j, or else the number of processors. */
size_t xr_thread_count(const xr_tool *tool);
/* Prints what the job has so far if it has the turn, or if `wait` is set once it has the turn. */
void xr_flush_job(xr_job *job, bool wait);
/* Waits for the job's turn, and prints the text without copying it to `job->out`. Empties `text`.
 */
void xr_print_directly(xr_job *job, xr_buffer *text);

/* The rest is for the loops over inputs and over the files in them. */

/* Marks the job as failed, and prints and clears its error if it has one. */
void xr_report_failure(xr_job *job);
/* This is the `drain` of a job's `out`. Before the job's turn the buffer grows, up to a limit. */
void xr_drain_job_output(xr_buffer *out);
/* Abandons a result that a failure has left open, and empties the arena. */
void xr_end_file(xr_job *job);

#endif
