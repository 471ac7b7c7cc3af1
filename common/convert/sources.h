/* An input together with all that it refers to: geometry, library objects, motions and textures.
 * What is missing is a warning that names the path looked for. */
#ifndef XR_CONVERT_SOURCES_H
#define XR_CONVERT_SOURCES_H

#include "cli/gamedata.h"
#include "model/playback.h"
#include "texture/image.h"

/* A tool's options for this. Open and close `gamedata` around the run. */
typedef struct {
    xr_gamedata gamedata;
    xr_strings motion_files;
    xr_globs motions;
    const char *geom;
    bool collision, portals, grass;
    bool grass_alone; /* a .details stands for its slots, not its models */
} xr_sources;

#define XR_OPTION_MOTION_FILES(sources)                                                            \
    {                                                                                              \
        0, "motions", "FILE", "take the motions of FILE in place of the model's",                  \
            .list = &(sources).motion_files                                                        \
    }
// clang-format off
#define XR_OPTIONS_OF_LEVELS(sources) \
    {0, "collision", NULL, "add the level.cform beside a level", .flag = &(sources).collision}, \
    {0, "portals", NULL, "add the portals", .flag = &(sources).portals}, \
    {0, "grass", NULL, "add the slots of the level.details beside a level", .flag = &(sources).grass}, \
    {0, "geom", "FILE", "the level's level.geom (default: beside it)", .text = &(sources).geom}, \
    XR_OPTION_LIBRARY((sources).gamedata)
// clang-format on

/* Decodes a file in one of the formats above, or an .anm, which is a camera. Any model may come out
 * empty. */
bool xr_load_model(xr_job *job, xr_sources *sources, xr_file *file, xr_model *model);
/* The `wants` of a tool that reads levels: their side files are taken only by name, or with -f. */
bool xr_wants_world(const xr_tool *tool, const char *path);

typedef struct xr_motion_file xr_motion_file;
struct xr_motion_file {
    xr_motion_file *next;
    xr_file file;
};

/* A decoded file and those that it refers to, or else those of --motions. NULL after an error. */
const xr_motion_file *xr_find_motion_files(xr_job *job, xr_sources *sources, const xr_file *file);
/* Their motions that -m selects. It is an error if -m selects none of a job's only file. */
bool xr_gather_motions(xr_job *job, xr_sources *sources, const xr_file *file, xr_motions *motions);

/* The texture of a mesh, decoded into `arena` as by xr_decode_texture_within. False, after a
 * warning, if it cannot be had; so ask once for each. xr_transparency_of says what its alpha means.
 */
bool xr_load_texture(xr_job *job, xr_sources *sources, const char *texture, size_t most_pixels,
                     xr_arena *arena, xr_image *image);

#endif
