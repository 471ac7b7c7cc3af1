/* xr-gltf2part converts the nodes of a glTF to objects of a level editor scene. */
#include "part.h"

#include "base/path.h"
#include "convert/import.h"

typedef struct {
    const char *to, *game, *scene;
} settings;

/* A .part must carry the GUID of its scene: that of --scene, or else the exported one. */
static bool take_guid(xr_job *job, const char *path, scene *state)
{
    xr_file file;
    state->guid = xr_branch(state->like, "guid");
    if (!path)
        return true;
    if (!xr_load_path(job->arena, path, XR_FORMATS(&xr_selection_format, &xr_part_format), &file,
                      &job->error))
        return false;
    state->guid = xr_branch(file.tree.root, "guid");
    return state->guid || xr_fail(&job->error,
                                  "%s: there is no GUID in it; give --scene the .level file of the "
                                  "scene, or one of its parts",
                                  path);
}

static bool convert(xr_job *job)
{
    const settings *const chosen = job->context;
    xr_warnings warnings = {0};
    xr_import import;
    xr_gltf gltf;
    if (!xr_start_import(job, &warnings, &import) || !xr_open_gltf(&gltf, &import))
        return false;
    const char *const file = xr_base_name(job->name ? job->name : "group");
    scene state = {.gltf = &gltf,
                   .like = xr_gltf_records(&gltf, gltf.scene, false),
                   .format = chosen->to
                                 ? xr_find_format(XR_FORMATS(&xr_part_format, &xr_group_format,
                                                             &xr_selection_format),
                                                  xr_signature_named(xr_text_of(chosen->to)))
                                 : NULL,
                   .name = xr_game_name(&import, xr_between(file, xr_extension(file)))};
    if (!find_objects(&state) || !take_guid(job, chosen->scene, &state))
        return false;
    choose_form(&state, chosen->game);
    const char *const path = xr_result_path(job, state.format->signature->extensions);
    return path && xr_write_converted(job, path, write_scene(&state), &warnings);
}

static const char *format_for(const char *output)
{
    static const char *const formats[] = {NULL, "part", "group", "selection"};
    return output
               ? formats[1 + xr_word_index(".part,.group,.level", xr_text_of(xr_extension(output)))]
               : NULL;
}

int main(int argc, char **argv)
{
    settings chosen = {0};
    xr_tool tool = {
        .name = "xr-gltf2part",
        .usage =
            "[-o FILE | -C DIR] [-n] [-j N] [--to part|group|selection] [--game " XR_GAME_NAMES "] "
            "[--scene FILE] [FILE|DIR...]",
        .summary = "Convert the placed nodes of a glTF to objects of an editor scene.",
        .example = "xr-gltf2part --to selection village.glb > village.level",
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_IMPORT(tool),
        {0, "to", "part|group|selection", "what to write (default: by -o, as exported, or part)",
         .text = &chosen.to},
        {0, "game", XR_GAME_NAMES, "the target game (default: as exported, or cop)",
         .text = &chosen.game},
        {0, "scene", "FILE", "give a part the GUID of this .level or .part", .text = &chosen.scene},
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    chosen.to = chosen.to ? chosen.to : format_for(tool.output);
    return xr_run_tool(
        &tool, &(xr_work){.on_path = convert, .wants = xr_has_gltf_extension, .context = &chosen});
}
