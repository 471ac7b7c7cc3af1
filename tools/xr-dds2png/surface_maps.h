/* Takes the normals, the gloss or the height out of an X-Ray bump pair, and the normals out of a
 * BC5 texture, as the pictures that other programs and xr-png2bump read. */
#ifndef XR_DDS2PNG_SURFACE_MAPS_H
#define XR_DDS2PNG_SURFACE_MAPS_H

#include "cli/job.h"
#include "texture/image.h"

typedef enum { NO_MAP, NORMAL_MAP, GLOSS_MAP, HEIGHT_MAP } surface_map;

/* The paths that the two files of a pair have. Either may be missing. */
typedef struct {
    const char *bump, *error;
} pair_paths;

/* `path` may be that of either file. */
pair_paths pair_paths_of(xr_arena *arena, const char *path);
/* Whether the name has `_bump` in it, or both files of a pair are there. */
bool is_named_as_pair(const xr_job *job, const char *path);

/* Turns the decoded pixels of the job's input into the map. That input is the # file for the
 * height, and the other file for the rest. */
bool extract_map(xr_job *job, const xr_dds *dds, surface_map map, bool as_directx, xr_image *image);

#endif
