/* xr-level2obj converts levels and scenes to OBJ. The work is done in convert/export.c. */
#include "convert/export.h"

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-level2obj",
        .usage =
            "[--collision] [--portals] [--grass] [--textures [--overwrite]] [--geom FILE] [-L DIR] "
            "[-G PLACE] [-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Convert compiled levels and editor scenes to Wavefront OBJ.",
        .example = "xr-level2obj --textures -o escape.obj gamedata/levels/l01_escape",
        .formats = xr_formats_of_kinds(XR_WORLD_KINDS),
    };
    xr_export export = {.load.grass_as_slots = true};
    const xr_option table[] = {XR_OPTION_TEXTURES(export),
                               XR_OPTION_OVERWRITE(tool),
                               XR_OPTIONS_OF_LEVELS(export.load),
                               XR_OPTIONS_OF_EXPORT(tool, export),
                               {0}};
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_export(&tool, &export,
                         (xr_work){.on_file = xr_export_obj, .wants = xr_is_level_or_editor_scene});
}
