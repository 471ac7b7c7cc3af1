/* A merge plan lists the runs of bytes (spans) that make up the merged file. It is worked out in
 * full before anything is written, so that a damaged set changes nothing on disk. */
#ifndef XR_MERGE_DDS_PLAN_H
#define XR_MERGE_DDS_PLAN_H

#include "convert/split_sets.h"

typedef struct {
    /* Set by the caller; the rest starts zeroed. */
    xr_job *job;
    bool salvage;

    xr_split_chain main;
    xr_spans spans;
    xr_strings consumed; /* the pieces used, starting with the main head */
    bool differs_from_head;
    bool is_doubtful;    /* mips were dropped, or may be missing */
    xr_input alpha_head; /* the caller frees this and `spans` */
    uint32_t alpha_size;
} merge_plan;

/* These need `main` to be open, and leave any error in the job. The first plans the whole
 * texture. */
bool plan_texture(merge_plan *plan);
/* Plans only the attached alpha. The spans stay empty if there is none. */
bool plan_alpha_alone(merge_plan *plan);

#endif
