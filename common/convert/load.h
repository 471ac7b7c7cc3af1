/* Loads an input together with the other files that belong to it: a level's geometry, a scene's
 * library objects, a model's motions and textures. If one of those is missing, there is a warning
 * that names the path that was looked for. */
#ifndef XR_CONVERT_LOAD_H
#define XR_CONVERT_LOAD_H

#include "cli/gamedata.h"
#include "model/motion.h"
#include "texture/image.h"

/* The options that say what to load, and from where. Open and close `gamedata` around the run. */
typedef struct {
    xr_gamedata gamedata;
    xr_strings motion_files; /* --motions */
    xr_globs motions;        /* -m */
    const char *geom;
    bool collision, portals, grass, baked_light;
    bool grass_as_slots; /* load a .details as its grass slots, and not as its models */
} xr_load_options;

// clang-format off
#define XR_OPTION_MOTION_FILES(options) \
    {0, "motions", "FILE", "take the motions of FILE in place of the model's", \
     .list = &(options).motion_files}
#define XR_OPTIONS_OF_LEVELS(options) \
    {0, "collision", NULL, "add the level.cform beside a level", .flag = &(options).collision}, \
    {0, "portals", NULL, "add the portals", .flag = &(options).portals}, \
    {0, "grass", NULL, "add the slots of the level.details beside a level", .flag = &(options).grass}, \
    {0, "geom", "FILE", "the level's level.geom (default: beside it)", .text = &(options).geom}, \
    XR_OPTION_LIBRARY((options).gamedata)
// clang-format on

/* Decodes a model, a level or one of its files, a level editor's scene, or an .anm, which becomes a
 * camera. The model may come out empty. */
bool xr_load_model(xr_job *job, xr_load_options *options, xr_file *file, xr_model *model);
/* Loads the file of this format that lies beside the job's level, such as level.cform. If it fails
 * and `file->name` is still NULL, there is no such file. */
bool xr_load_side_file(xr_job *job, const xr_format *format, xr_file *file, xr_error *error);
/* This is the `wants` of xr_work that takes levels and level editor's scenes. A level's other
 * files, such as level.cform, are taken from a folder only if -f names their format. */
bool xr_is_level_or_editor_scene(const xr_tool *tool, const char *path);

typedef struct {
    xr_file *items;
    size_t count;
} xr_motion_files;

/* Lists the files that hold the motions of a decoded file: those of --motions, or else the file
 * itself and the .omf files that it refers to. The list is empty after an error. */
xr_motion_files xr_find_motion_files(xr_job *job, xr_load_options *options, const xr_file *file);
/* Reads the motions of those files that -m selects. If it selects none and there is only one input,
 * that is an error. */
bool xr_gather_motions(xr_job *job, xr_load_options *options, const xr_file *file,
                       xr_motions *motions);

/* Finds a mesh's texture and decodes its largest mipmap of at most `most_pixels` into `arena`. If
 * it cannot, it warns and returns false, so ask only once for each texture. */
bool xr_load_texture(xr_job *job, xr_load_options *options, const char *texture, size_t most_pixels,
                     xr_arena *arena, xr_image *image);
/* Returns the name of the bump map that the texture's .thm gives it, or NULL. */
const char *xr_find_bump(xr_job *job, xr_load_options *options, const char *texture);
/* Both load a bump map like xr_load_texture, as a picture for glTF: its normals with y pointing up,
 * and its gloss as a grey picture of the roughness. */
bool xr_load_bump_normals(xr_job *job, xr_load_options *options, const char *bump, xr_arena *arena,
                          xr_image *image);
bool xr_load_bump_roughness(xr_job *job, xr_load_options *options, const char *bump,
                            xr_arena *arena, xr_image *image);

#endif
