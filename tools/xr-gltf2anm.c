/* xr-gltf2anm converts the movement of a glTF camera or node to an .anm. */
#include "convert/import.h"
#include "model/write.h"

static bool convert(xr_job *job)
{
    xr_warnings warnings = {0};
    xr_import import;
    xr_gltf gltf;
    xr_motion motion;
    xr_tree tree;
    const char *const path = xr_result_path(job, ".anm");
    if (!path || !xr_start_import(job, &warnings, &import) || !xr_open_gltf(&gltf, &import) ||
        !xr_read_gltf_node_motion(&gltf, job->context, &motion))
        return false;
    xr_node *const root = xr_start_records(&tree, job->arena, &xr_anm_format);
    xr_add_source_motion(&tree, xr_add_branch(&tree, root, "motions"), &motion, false);
    return xr_write_converted(job, path, root, &warnings);
}

int main(int argc, char **argv)
{
    const char *fps = NULL, *node = NULL;
    xr_globs globs = {0};
    xr_tool tool = {
        .name = "xr-gltf2anm",
        .usage = "[-o FILE | -C DIR] [-n] [-j N] [--node NAME] [-m GLOB] [--fps N] [FILE|DIR...]",
        .summary = "Convert an animated camera or node of a glTF to .anm.",
        .example = "xr-gltf2anm --node Camera flight.glb > flight.anm",
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_IMPORT(tool),
        {0, "node", "NAME", "follow this node (default: the camera or node that moves)",
         .text = &node},
        XR_OPTION_MOTIONS(globs),
        {0, "fps", "N", "sample N frames a second (default: as exported, or 30)", .text = &fps},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_gltf_choices choices = xr_choose_motions(&globs);
    choices.fps = (float)xr_positive_number(&tool, "fps", fps, 0);
    choices.node = node;
    return xr_run_tool(
        &tool, &(xr_work){.on_path = convert, .wants = xr_has_gltf_extension, .context = &choices});
}
