/* Parses a table of poses, as xr-skl2txt, awk or a spreadsheet writes it. Each row is the pose of
 * one bone at one time. */
#ifndef XR_TXT2SKL_ROWS_H
#define XR_TXT2SKL_ROWS_H

#include "cli/run.h"
#include "model/motion.h"

typedef struct {
    const char *motion, *bone;            /* as typed */
    uint32_t motion_number, track_number; /* from 0, in order of first appearance */
    size_t line;
    bool has_time, has_angles;
    double moment; /* the time if `has_time`, or else the frame */
    xr_pose pose;
    xr_vec3 angles;
} row;

/* Appends a `row` to the buffer for each pose. Titles, notes and comments are skipped. */
bool read_rows(xr_job *job, xr_text text, xr_buffer *rows);

#endif
