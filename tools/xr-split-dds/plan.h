/* A split plan lists the files that a texture splits into, and the runs of bytes (spans) of each.
 * It is worked out in full before anything is written. */
#ifndef XR_SPLIT_DDS_PLAN_H
#define XR_SPLIT_DDS_PLAN_H

#include "convert/split_sets.h"

typedef struct {
    int32_t number;
    bool is_alpha;
    xr_spans spans;
} piece;

typedef struct {
    /* Set by the caller; the rest starts zeroed. */
    xr_job *job;
    xr_span_source file;
    bool new_layout, trim;

    piece pieces[2 * XR_DDS_MOST_MIPS]; /* each head after its parts, and the main head last */
    size_t count;
} split_plan;

/* Any error is left in the job. */
bool plan_split(split_plan *plan);
void free_plan(split_plan *plan);

#endif
