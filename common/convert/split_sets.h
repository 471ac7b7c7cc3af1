/* The main loop for tools that read split textures. There one input is a set of files: the head,
 * x.dds or x.dds.0, and the pieces x.dds.1, x.dds.2 and so on that hold the larger mipmaps. */
#ifndef XR_CONVERT_SPLIT_SETS_H
#define XR_CONVERT_SPLIT_SETS_H

#include "cli/result.h"
#include "texture/split_chain.h"

/* Like xr_run_tool, with one job for each set, whose path is that of the head. Of `work`, only
 * `context`, `heading`, `gathers`, `accepts_empty_folder` and `reads_archived` are used. */
int xr_run_on_sets(xr_tool *tool, const xr_work *work,
                   bool (*on_set)(xr_job *job, const xr_split_set *set));
/* Fails with the message for a set that has no head. */
bool xr_fail_without_head(xr_job *job, const xr_split_set *set);
/* Calls xr_result_path as if the input were named x.dds, and not x.dds.0. */
const char *xr_result_path_of_set(xr_job *job, const xr_split_member *head, const char *extension);

/* Writes a result that is made of spans. If `durable`, it is safely on disk when this returns. */
bool xr_write_spans(xr_job *job, const char *path, const xr_spans *spans, bool durable);

#endif
