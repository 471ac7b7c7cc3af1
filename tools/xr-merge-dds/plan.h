/* What a set merges to, worked out before anything is written. */
#ifndef XR_MERGE_DDS_PLAN_H
#define XR_MERGE_DDS_PLAN_H

#include "convert/split_sets.h"

typedef struct {
    /* Set by the caller; the rest starts zeroed. */
    xr_job *job;
    bool salvage;

    xr_chain main;
    xr_spans spans;
    const char *consumed[2 * XR_DDS_MOST_MIPS]; /* the main head comes first */
    size_t consumed_count;
    bool differs_from_head;
    bool is_doubtful; /* mips were dropped, or may be missing */
    xr_input alpha_head;
} merge_plan;

/* Both start from `main`, opened, and leave the reason for a failure in the job. */
bool plan_texture(merge_plan *plan);
/* The spans stay empty if there is no alpha. */
bool plan_alpha_alone(merge_plan *plan);
void free_plan(merge_plan *plan);

#endif
