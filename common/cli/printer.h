/* Prints the output and messages of several threads in the order of the inputs, and shows progress.
 * The inputs are numbered from 0, and it is the turn of the first one that has not ended. Only the
 * thread that has the turn prints. Printing cannot run out of memory. */
#ifndef XR_CLI_PRINTER_H
#define XR_CLI_PRINTER_H

#include "base/output.h"
#include "cli/tool.h"
#include "os/thread.h"

typedef struct {
    const xr_tool *tool;
    size_t count; /* of inputs */

    xr_mutex lock;
    xr_condition turn_passed;
    size_t turn;
    /* An input that ends before its turn parks its text here, so that its thread can go on. */
    struct xr_parked_text *parked; /* one for each input */
    size_t parked_count;
    xr_buffer parked_bytes; /* one for all, since fresh pages cost more than the copy */

    /* Only the thread that has the turn uses the rest. */
    xr_output output;
    bool has_printed;
    bool shows_progress, progress_shown;
    int64_t last_progress;
} xr_printer;

/* Opens `path`, or standard output for `-`. The caller commits or abandons `printer->output`. */
bool xr_open_printer(xr_printer *printer, xr_tool *tool, size_t count, const char *path,
                     xr_error *error);
/* If it is the turn of this input, prints and empties the buffers and returns true. If `wait` is
 * set, it first waits for that turn. */
bool xr_print_in_turn(xr_printer *printer, size_t index, bool wait, xr_buffer *out,
                      xr_buffer *messages);
/* Prints or parks the last text of an input, and empties the buffers. Returns false if it finds
 * that the output can no longer be written. */
bool xr_end_turn(xr_printer *printer, size_t index, xr_buffer *out, xr_buffer *messages);

#endif
