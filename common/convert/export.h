/* The work of the tools that write OBJ and glTF. xr-render uses two of its functions too. */
#ifndef XR_CONVERT_EXPORT_H
#define XR_CONVERT_EXPORT_H

#include "convert/converter.h"
#include "convert/load.h"

/* The options of such a tool, and the context of its jobs. */
typedef struct {
    xr_load_options load;
    bool writes_pngs;                        /* for OBJ */
    bool no_textures, no_motions, has_bumps; /* for glTF */
} xr_export;

// clang-format off
#define XR_OPTION_TEXTURES(export) \
    {0, "textures", NULL, "write the textures as PNG, for the .mtl", .flag = &(export).writes_pngs}
#define XR_OPTION_NO_TEXTURES(export) \
    {0, "no-textures", NULL, "leave the textures out", .flag = &(export).no_textures}
#define XR_OPTIONS_OF_EXPORT(tool, export) \
    XR_OPTION_GAMEDATA((export).load.gamedata), XR_OPTIONS_OF_CONVERTER(tool)
// clang-format on

/* Runs a tool whose options have been parsed. `work.on_file` is one of the next two. */
int xr_run_export(xr_tool *tool, xr_export *export, xr_work work);
bool xr_export_obj(xr_job *job, xr_file *file);
bool xr_export_glb(xr_job *job, xr_file *file);
/* The second half of xr_export_glb, for a tool that has loaded the model of the file itself. */
bool xr_write_model_as_glb(xr_job *job, const char *path, const xr_file *file,
                           const xr_model *model);

/* Like xr_result_path, but inputs that differ only in their extensions keep them, so that under -C
 * `level` and `level.cform` become level.obj and level.cform.obj. */
const char *xr_export_path(xr_job *job, const xr_file *file, const char *extension);
/* Reports that a file has nothing to show. That is an error, but only a warning for a file found in
 * a folder, since a level editor's scene has many such .part files. */
bool xr_report_nothing_to_show(xr_job *job, const char *message);

#endif
