/* A split plan lists the files into which CryEngine would split a texture, and the runs of bytes
 * (spans) of each. It is worked out in full before anything is written. */
#ifndef XR_CONVERT_SPLIT_PLAN_H
#define XR_CONVERT_SPLIT_PLAN_H

#include "convert/split_sets.h"

typedef struct {
    int32_t number;
    bool is_alpha;
    xr_spans spans;
    const char *path; /* these two are for the caller to use */
    bool replaces;
} xr_split_piece;

typedef struct {
    /* The caller sets these, and zeroes the rest. */
    xr_job *job;
    xr_span_source file;
    bool new_layout; /* the head is x.dds, and not x.dds.0 */
    bool trim;       /* drop the mipmaps under 4 pixels, and an empty trailer */

    xr_split_piece
        pieces[2 * XR_DDS_MOST_MIPS]; /* each head after its parts, and the main head last */
    size_t count;
} xr_split_plan;

/* Fills in the pieces. An error is left in the job. */
bool xr_plan_split(xr_split_plan *plan);
/* Warns of each piece of the texture `stem`, an x.dds, that is on disk but not in the plan. */
void xr_report_left_over_pieces(const xr_split_plan *plan, const char *stem);
void xr_free_split_plan(xr_split_plan *plan);

#endif
