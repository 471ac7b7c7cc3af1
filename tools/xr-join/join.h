#ifndef XR_JOIN_H
#define XR_JOIN_H

#include "cli/run.h"
#include "formats/edit.h"

/* The result so far. It starts as the first input, and its memory outlives each job's. */
typedef struct {
    bool keep_params;
    xr_arena arena;
    xr_file result;          /* without a format until the first input */
    xr_buffer motions;       /* the first motion of each name in the result, as pointers */
    xr_names motion_numbers; /* their places in that, from 1 */
    xr_buffer chunks;
    bool has_chunks, failed;
} joiner;

/* Each adds a decoded input to the result. */
bool join_source_motions(xr_job *job, const xr_file *file);
bool join_compiled_motions(xr_job *job, const xr_file *file);
bool join_bones(xr_job *job, const xr_file *file);

#endif
