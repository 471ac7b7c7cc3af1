/* xr-ogf2obj converts models to Wavefront OBJ. The work is done in convert/export.c. */
#include "convert/export.h"

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-ogf2obj",
        .usage = "[--textures [--overwrite]] [-G PLACE] [-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] "
                 "[FILE|DIR...]",
        .summary = "Convert models to Wavefront OBJ, with an .mtl beside each file.",
        .example = "xr-ogf2obj --textures -o dog.obj gamedata/meshes/dog.ogf",
        .formats = xr_formats_of_kinds(XR_MODEL_KINDS),
    };
    xr_export export = {0};
    const xr_option table[] = {XR_OPTION_TEXTURES(export),
                               XR_OPTION_OVERWRITE(tool),
                               XR_OPTIONS_OF_EXPORT(tool, export),
                               {0}};
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_export(&tool, &export, (xr_work){.on_file = xr_export_obj});
}
