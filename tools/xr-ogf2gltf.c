/* xr-ogf2gltf converts models to binary glTF. The work is done in convert/export.c. */
#include "convert/export.h"

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-ogf2gltf",
        .usage = "[-m GLOB] [--motions FILE | --no-motions] [--no-textures] [-G PLACE] "
                 "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Convert models to binary glTF, with skeleton, motions and textures.",
        .example = "xr-ogf2gltf -m 'stand_walk*' -o dog.glb gamedata/meshes/dog.ogf",
        .formats = xr_formats_of_kinds(XR_MODEL_KINDS | XR_KIND_CAMERA_PATH),
    };
    xr_export export = {.has_bumps = true};
    const xr_option table[] = {
        XR_OPTION_MOTIONS(export.load.motions),
        XR_OPTION_MOTION_FILES(export.load),
        {0, "no-motions", NULL, "leave the motions out", .flag = &export.no_motions},
        XR_OPTION_NO_TEXTURES(export),
        XR_OPTIONS_OF_EXPORT(tool, export),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (export.no_motions && export.load.motions.count + export.load.motion_files.count > 0)
        xr_usage_error(&tool, "--no-motions excludes -m and --motions");
    return xr_run_export(&tool, &export, (xr_work){.on_file = xr_export_glb});
}
