#ifndef XR_JOIN_H
#define XR_JOIN_H

#include "cli/run.h"
#include "formats/edit.h"

/* The result so far. It starts as the first input, and its memory outlives each job's. */
typedef struct {
    const char *game;
    bool keep_params;
    xr_arena arena;
    xr_file result;          /* without a format until the first input */
    xr_buffer motions;       /* the first motion of each name in the result, as pointers */
    xr_names motion_numbers; /* their places in that, from 1 */
    int64_t version;         /* of its compiled motions; 0 until some are added */
    xr_nodes bones;          /* of the result, once a .bones file has needed them */
    xr_names bone_numbers;
    xr_buffer chunks;
    bool has_chunks, failed;
} joiner;

/* Each adds a decoded input to the result. */
bool join_source_motions(xr_job *job, const xr_file *file);
bool join_compiled_motions(xr_job *job, const xr_file *file);
bool join_bones(xr_job *job, const xr_file *file);

/* Of a motion, compiled or not. */
void remove_marks(xr_node *motion);

/* Sets `version` for adding the compiled motions of `input`, which may be the result's first. */
void choose_version(joiner *join, const xr_node *input, bool is_first);
/* Leaves only what that version has in the compiled motions under `root`, and says what went. */
bool lower_to_version_3(xr_job *job, const xr_node *root);

#endif
