/* Prints the records of one large file on several threads. */
#ifndef XR_DUMP_PARALLEL_H
#define XR_DUMP_PARALLEL_H

#include "cli/job.h"

/* Starts each line with `name` and a colon, unless that is NULL. Returns false, and prints nothing,
 * if more threads would not help. */
bool print_on_all_threads(xr_job *job, const xr_file *file, const char *name);

#endif
