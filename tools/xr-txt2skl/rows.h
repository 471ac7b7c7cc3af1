/* Rows of poses, as xr-skl2txt, awk or a spreadsheet writes them. */
#ifndef XR_TXT2SKL_ROWS_H
#define XR_TXT2SKL_ROWS_H

#include "model/motion.h"

typedef struct {
    const char *motion, *bone;            /* as typed; the same text has the same address */
    uint32_t motion_number, track_number; /* in order of first appearance */
    size_t line;
    bool has_time, has_angles;
    double moment; /* its time, or else its frame */
    xr_pose pose;
    xr_vec3 angles;
} row;

/* Appends a row for each line. */
bool read_rows(xr_text text, xr_arena *arena, xr_buffer *rows, xr_error *error);

#endif
