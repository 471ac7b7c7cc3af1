/* The work of the tools that write OBJ and glTF, and what xr-render has in common with them. */
#ifndef XR_CONVERT_EXPORT_H
#define XR_CONVERT_EXPORT_H

#include "convert/converted.h"
#include "convert/sources.h"

typedef struct {
    xr_sources sources;
    bool with_pictures;           /* OBJ */
    bool no_textures, no_motions; /* glTF */
} xr_export;

#define XR_OPTION_TEXTURES(export)                                                                 \
    {                                                                                              \
        0, "textures", NULL, "write the textures as PNG, for the .mtl",                            \
            .flag = &(export).with_pictures                                                        \
    }
#define XR_OPTION_NO_TEXTURES(export)                                                              \
    {                                                                                              \
        0, "no-textures", NULL, "leave the textures out", .flag = &(export).no_textures            \
    }
#define XR_OPTIONS_OF_EXPORT(tool, export)                                                         \
    XR_OPTION_GAMEDATA((export).sources.gamedata), XR_OPTIONS_OF_CONVERTER(tool)

/* Like xr_result_path, but inputs that differ only in their extensions, as a level's side files do,
 * keep those. */
const char *xr_export_path(xr_job *job, const xr_file *file, const char *extension);
/* An error, but only a warning for a file found in a folder: a scene has many parts with nothing
 * to show. */
bool xr_has_nothing(xr_job *job, const char *message);

/* Each is an `on_file` whose context is an xr_export. */
bool xr_export_obj(xr_job *job, xr_file *file);
bool xr_export_glb(xr_job *job, xr_file *file);
/* Runs a tool whose options are parsed. */
int xr_run_export(xr_tool *tool, xr_export *export, xr_work work);

#endif
