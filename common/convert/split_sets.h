/* The loop over inputs, for tools whose inputs are split textures. */
#ifndef XR_CONVERT_SPLIT_SETS_H
#define XR_CONVERT_SPLIT_SETS_H

#include "cli/result.h"
#include "texture/split_chain.h"

/* Like xr_run_tool, with a job for each set, whose path is that of its head. Of `work`, only
 * `context` and `allows_nothing` count. */
int xr_run_on_sets(xr_tool *tool, const xr_work *work,
                   bool (*on_set)(xr_job *job, const xr_split_set *set));
/* Fails, explaining why nothing can be made of a set that has no head. */
bool xr_lacks_head(xr_job *job, const xr_split_set *set);
/* xr_result_path, as if the input were called x.dds. */
const char *xr_set_result_path(xr_job *job, const xr_member *head, const char *extension);

/* A `durable` result is on disk when this returns. */
bool xr_write_spans(xr_job *job, const char *path, const xr_spans *spans, bool durable);

#endif
