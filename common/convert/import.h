/* What the tools that read OBJ and glTF share: reading the input and the files that it names, and
 * writing the .object. */
#ifndef XR_CONVERT_IMPORT_H
#define XR_CONVERT_IMPORT_H

#include "convert/converter.h"
#include "exchange/gltf_read.h"
#include "model/write.h"

#define XR_OPTIONS_OF_IMPORT(tool)                                                                 \
    XR_OPTION_OUTPUT(tool), XR_OPTION_DIRECTORY(tool), XR_OPTION_DRY_RUN(tool), XR_OPTION_JOBS(tool)

/* Reads the job's input and fills in `import`. Files that the input names, such as a .mtl or .bin,
 * can be read only from under its own folder. */
bool xr_start_import(xr_job *job, xr_warnings *warnings, xr_import *import);
/* This is the `wants` of xr_work that takes .glb and .gltf files. */
bool xr_has_gltf_extension(const xr_tool *tool, const char *path);
/* Makes the glTF reader take only the motions that -m selects. `globs` must outlive the result. */
xr_gltf_choices xr_choose_motions(const xr_globs *globs);
/* Writes an .object, and says what was lost. */
bool xr_write_imported(xr_job *job, const char *path, const xr_object_source *source,
                       xr_warnings *warnings);

#endif
