/* Prints the differences between two versions of a file, as the rows that xr-diff(1) describes. */
#ifndef XR_DIFF_ROWS_H
#define XR_DIFF_ROWS_H

#include "formats/file.h"

typedef struct {
    xr_arena *arena;
    xr_buffer *out;
    const char *file; /* the name that starts each row, or NULL */
    size_t count;     /* of rows printed */
} report;

/* Both files must be decoded exactly, and their bytes must differ. Prints at least one row. */
void report_differences(report *rows, const xr_file *old, const xr_file *new);
/* Prints the row for a file that only one folder has. `event` is `added` or `deleted`. */
void report_whole_file(report *rows, const char *event);

#endif
