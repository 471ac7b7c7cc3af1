/* The main loop of a tool. It makes a job of each input and calls the tool's function with it, on
 * several threads. Output and messages still come out in the order of the inputs. */
#ifndef XR_CLI_RUN_H
#define XR_CLI_RUN_H

#include "cli/load.h"
#include "cli/options.h"

/* What a tool does with its inputs. A function that fails returns false and sets `job->error`. */
typedef struct {
    /* Set one of these two. `on_path` is for a tool that opens its inputs itself. */
    xr_file_action *on_file;
    bool (*on_path)(xr_job *job);
    /* Returns whether a file that was found in a folder or archive is an input. If this is NULL,
     * files are chosen by the extensions of the tool's formats. */
    bool (*wants)(const xr_tool *tool, const char *path);
    /* If set, this is called after the last input to make one result of them all. That would be
     * wrong after an input ran out of memory, so the run then ends without it. */
    bool (*finish)(xr_job *job);
    bool always_finishes;      /* call `finish` even after memory has run out */
    void *context;             /* becomes `job->context` */
    const char *heading;       /* printed before all other output */
    bool gathers;              /* all inputs print to one output, which -o may name */
    bool passes_files_on;      /* that output is another file's bytes, so -o may replace an asset */
    bool serial;               /* use one thread, whatever -j says */
    bool accepts_empty_folder; /* a folder without usable files is no error */
    bool reads_archived; /* `on_path` can read a file inside an archive, as `on_file` always can */
    bool takes_archive_whole; /* an archive is one file, unless its name ends in a colon */
} xr_work;

/* Does the work on the tool's operands, or on standard input if there are none. Frees the tool's
 * arena, and returns the exit status. */
int xr_run_tool(xr_tool *tool, const xr_work *work);
/* Does that with `on_path` alone, so that the tool need not link the code that packs records. */
int xr_run_on_paths(xr_tool *tool, const xr_work *work);

#endif
