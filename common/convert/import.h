/* What the tools that read OBJ and glTF have in common. */
#ifndef XR_CONVERT_IMPORT_H
#define XR_CONVERT_IMPORT_H

#include "convert/converted.h"
#include "exchange/gltf.h"
#include "model/write_object.h"

#define XR_OPTIONS_OF_IMPORT(tool)                                                                 \
    XR_OPTION_OUTPUT(tool), XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool), XR_OPTION_JOBS(tool)

/* Reads the job's input. The files that it names are reached only under its own folder. */
bool xr_start_import(xr_job *job, xr_losses *losses, xr_import *import);
/* The `wants` of a tool that reads glTF. */
bool xr_wants_gltf(const xr_tool *tool, const char *path);
/* For the values of -m, which must outlive the result. */
xr_gltf_choices xr_choose_motions(const xr_globs *globs);
/* Writes an .object, and says what was lost. */
bool xr_write_imported(xr_job *job, const char *path, const xr_object_source *source,
                       xr_losses *losses);

#endif
