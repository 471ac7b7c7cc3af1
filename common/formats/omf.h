/* Compiled motions (animations), in an .omf file or in the same two chunks inside a model. A motion
 * has one track of keys for each bone. The bones are grouped into bone parts, here called
 * partitions. */
#ifndef XR_FORMATS_OMF_H
#define XR_FORMATS_OMF_H

#include "formats/format.h"

/* The bits of a track's `track_flags`. */
enum {
    XR_TRANSLATION_PRESENT = 1,
    XR_ROTATION_ABSENT = 2,
    XR_TRANSLATION_16 = 4,
    XR_FLOAT_KEYS = 8
};

/* The layout of the chunk of motion parameters, which also reads the chunk of keys. It makes the
 * branches `params`, `partitions` and `motions`. The second and third function are for models of
 * version 3. */
void xr_motion_params(xr_io *io);
void xr_motion_params_v3(xr_io *io);
void xr_old_motion_params(xr_io *io);

/* `bones` is NULL unless the motions are in a model. */
void xr_check_motions(xr_checker *checker, const xr_node *root, const xr_node *bones);
size_t xr_count_tracks(const xr_node *root);
/* Returns the bone of each track, in track order. Old motions name no bones, and get the model's.
 */
xr_strings xr_track_names(xr_arena *arena, const xr_node *root);
/* Returns the bones in the order of their numbers: a model's, or those that an .omf has tracks for.
 */
xr_strings xr_bone_names(xr_arena *arena, const xr_node *root);
/* Returns the length of a compiled or a source motion. */
size_t xr_count_frames(const xr_node *motion);

#endif
