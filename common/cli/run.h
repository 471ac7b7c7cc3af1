/* The loop over a tool's inputs. Several threads may run it, yet output and messages come out in
 * the order of the inputs. */
#ifndef XR_CLI_RUN_H
#define XR_CLI_RUN_H

#include "base/output.h"
#include "cli/options.h"
#include "formats/file.h"

typedef struct xr_run xr_run;

/* One input, and the memory of the thread that has it. */
typedef struct {
    const xr_tool *tool;
    void *context;    /* the tool's own; shared between threads */
    const char *path; /* `-` for standard input */
    const char *name; /* what messages and outputs are named after */
    size_t index;
    bool several; /* there is more than one operand, or a folder, or a stream with FILE: */
    bool found;   /* in a folder, so not asked for by name */
    bool from_records;

    xr_arena *arena;     /* emptied for each file */
    xr_buffer *out;      /* standard output; with `gathers`, the file of -o */
    xr_encoder *encoder; /* for the tool to pack with */
    xr_input *input;     /* not yet open */
    xr_error error;      /* said when the work returns false */

    xr_run *run;
    xr_encoder *input_encoder;
    xr_buffer messages;
    xr_output *result;
    bool is_result_checked; /* xr_result_path has seen that it replaces no asset of another kind */
    bool cannot_print;      /* writing `out` has failed, so there is no use in going on */
    bool failed;
} xr_job;

typedef struct {
    /* One of these two. The first gets each file recognised, but not yet decoded; if the input is
     * records, it gets each file packed from them. */
    bool (*on_file)(xr_job *job, xr_file *file);
    bool (*on_path)(xr_job *job);
    /* Which files of a folder to take; by default, those with the extension of a format it reads.
     */
    bool (*wants)(const xr_tool *tool, const char *path);
    /* Called after the last input, on the same thread if the tool is `serial`. */
    bool (*finish)(xr_job *job);
    void *context;
    const char *heading;  /* printed before all else */
    bool gathers;         /* all inputs write to one output, which -o may name */
    bool passes_files_on; /* what it gathers is not text of its own, but any file's bytes */
    bool serial;          /* one thread, whatever -j says */
    bool allows_nothing;  /* a folder without usable files is no error */
} xr_work;

/* Takes standard input if there are no operands. Frees the tool's arena; returns the exit status.
 */
int xr_run_tool(xr_tool *tool, const xr_work *work);
/* The same for a tool that has only `on_path`, and so need not link the code that packs records. */
int xr_run_on_paths(xr_tool *tool, const xr_work *work);

/* A line on standard error, after the names of the tool and the input. */
void xr_say(xr_job *job, const char *format, ...) XR_PRINTF(2, 3);
/* The same, and the exit status becomes 1. */
void xr_complain(xr_job *job, const char *format, ...) XR_PRINTF(2, 3);
/* xr_say as a callback for the library. */
void xr_say_warning(void *job, const char *message);

/* Decodes a file for reading its values; a part that cannot be decoded is a complaint. */
bool xr_load(xr_job *job, xr_file *file);
/* Decodes it for editing and packing again. */
bool xr_load_exactly(xr_job *job, xr_file *file);
/* Reads and decodes exactly another file than the job's, binary or records, into `arena`. */
bool xr_load_path(xr_arena *arena, const char *path, xr_file *file, xr_error *error);

/* Opens the job's input and hands each file in it to `on_file`. */
bool xr_each_file(xr_job *job, bool (*on_file)(xr_job *job, xr_file *file));
/* The same for input that must be records. */
bool xr_each_packed(xr_job *job, xr_reader *reader, bool (*on_file)(xr_job *job, xr_file *file));

#endif
