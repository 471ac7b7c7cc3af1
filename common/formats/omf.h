/* Compiled motions: an .omf file, or the same chunks inside a model. */
#ifndef XR_FORMATS_OMF_H
#define XR_FORMATS_OMF_H

#include "formats/format.h"

enum {
    XR_TRANSLATION_PRESENT = 1,
    XR_ROTATION_ABSENT = 2,
    XR_TRANSLATION_16 = 4,
    XR_FLOAT_KEYS = 8
};

/* Each takes the chunk of keys as its second, and makes the branches `params`, `partitions` and
 * `motions`. The last two are for models of version 3. */
void xr_motion_params(xr_io *io);
void xr_motion_params_v3(xr_io *io);
void xr_old_motion_params(xr_io *io);

/* `bones` is NULL unless the motions are in a model. */
void xr_check_motions(xr_checker *checker, const xr_node *root, const xr_node *bones);
size_t xr_count_tracks(const xr_node *root);
/* The bones of the tracks, in their order; those of the model if it has no names for them. */
xr_strings xr_track_names(xr_arena *arena, const xr_node *root);
/* Of a motion, compiled or not. */
size_t xr_count_frames(const xr_node *motion);

#endif
