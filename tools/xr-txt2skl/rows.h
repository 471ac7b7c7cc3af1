/* Rows of poses, as xr-skl2txt, awk or a spreadsheet writes them. */
#ifndef XR_TXT2SKL_ROWS_H
#define XR_TXT2SKL_ROWS_H

#include "cli/run.h"
#include "model/motion.h"

typedef struct {
    const char *motion, *bone;            /* as typed */
    uint32_t motion_number, track_number; /* in order of first appearance */
    size_t line;
    bool has_time, has_angles;
    double moment; /* its time, or else its frame */
    xr_pose pose;
    xr_vec3 angles;
} row;

/* Appends a row for each pose. Titles and notes are passed over. */
bool read_rows(xr_job *job, xr_text text, xr_buffer *rows);

#endif
