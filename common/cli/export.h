/* The work of the tools that write OBJ and glTF. */
#ifndef XR_CLI_EXPORT_H
#define XR_CLI_EXPORT_H

#include "cli/sources.h"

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
    XR_OPTION_GAMEDATA((export).sources.gamedata), XR_OPTION_OUTPUT(tool),                         \
        XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool), XR_OPTION_FORMAT(tool),                \
        XR_OPTION_JOBS(tool)

/* Each is an `on_file` whose context is an xr_export. */
bool xr_export_obj(xr_job *job, xr_file *file);
bool xr_export_glb(xr_job *job, xr_file *file);
/* Runs a tool whose options are parsed. */
int xr_run_export(xr_tool *tool, xr_export *export, xr_work work);

#endif
