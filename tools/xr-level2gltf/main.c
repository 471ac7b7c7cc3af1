/* xr-level2gltf converts levels and scenes to glTF. The work is done in convert/export.c, and
 * for --editable in editable.c. */
#include "editable.h"

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-level2gltf",
        .usage = "[--editable] [--collision] [--portals] [--grass] [--no-textures] [--geom FILE] "
                 "[-L DIR] "
                 "[-G PLACE] [-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Convert compiled levels and editor scenes to binary glTF.",
        .example = "xr-level2gltf -o escape.glb gamedata/levels/l01_escape",
        .formats = xr_formats_of_kinds(XR_WORLD_KINDS),
    };
    xr_export export = {.load.grass_as_slots = true, .no_motions = true};
    const xr_option table[] = {{0, "editable", NULL,
                                "add all that xr-gltf2level needs to build the level again",
                                .flag = &export.load.baked_light},
                               XR_OPTION_NO_TEXTURES(export),
                               XR_OPTIONS_OF_LEVELS(export.load),
                               XR_OPTIONS_OF_EXPORT(tool, export),
                               {0}};
    xr_parse_options(&tool, table, argc, argv);
    if (export.load.baked_light && export.load.grass)
        xr_usage_error(&tool, "--grass cannot go with --editable; xr-grass2png exports the grass");
    if (export.load.baked_light) /* it adds these two in a form of its own */
        export.load.collision = export.load.portals = false;
    return xr_run_export(
        &tool, &export,
        (xr_work){.on_file = export.load.baked_light ? export_editable : xr_export_glb,
                  .wants = xr_is_level_or_editor_scene});
}
