/* xr-gltf2part converts the nodes of a glTF to objects of a level editor scene. This file finds
 * which nodes are objects, which library object each one places, and which are members of a group
 * or attached to another. */
#include "part.h"

#include "base/path.h"
#include "convert/import.h"
#include "record/escape.h"

static const char *asset_named_by(const scene *state, const xr_json *owner)
{
    const char *const asset = xr_asset_of_name(state->gltf->import, xr_gltf_text(owner, "name"));
    const size_t size = strlen(asset), ending = strlen(".object");
    return size > ending && strcasecmp(asset + size - ending, ".object") == 0
               ? xr_with_backslashes(state->gltf->import->arena, (xr_text){asset, size - ending})
               : asset;
}

/* The recorded reference holds unless the user has given the node another mesh. Only the start of
 * the name is compared, since programs cut long names short. */
static const char *reference_of(const scene *state, const xr_gltf_node *node,
                                const xr_node *records)
{
    const char *const own = xr_gltf_property(state->gltf, node->json, "reference", "");
    /* These records were not parsed, so the name is still escaped as xr-dump prints it. */
    xr_buffer plain = {0};
    xr_unescape(&plain, xr_text_of(xr_get_string(records, "reference")), XR_AS_ASSET,
                &(xr_error){0});
    const char *const recorded = xr_keep_string(state->gltf->import->arena, &plain);
    const char *const mesh = asset_named_by(state, node->mesh);
    if (own[0])
        return own;
    if (recorded[0] && xr_name_starts_with(recorded, mesh))
        return recorded;
    return mesh[0] || !node->mesh ? mesh : asset_named_by(state, node->json);
}

static bool read_object(scene *state, const xr_gltf_node *node, object *thing)
{
    xr_node *const root = xr_gltf_records(state->gltf, node->json, false);
    xr_node *const records = xr_first_with_records(root);
    const bool is_group = records == root && xr_record(records, "name");
    *thing = (object){node, xr_gltf_name(state->gltf, node->json), SCENE_OBJECT,
                      reference_of(state, node, records), .records = NULL};
    if (is_group || xr_record(records, "class")) {
        const xr_json *const lines = xr_json_get(xr_json_get(node->json, "extras"), "xr");
        thing->path = xr_copy(state->gltf->import->arena, lines->text, strcspn(lines->text, "\t"));
        thing->records = records;
        thing->class_name = is_group ? "group" : xr_get_string(records, "class");
        if (!state->version &&
            xr_word_index("group," SCENE_OBJECT, xr_text_of(thing->class_name)) >= 0)
            state->version = xr_get_float(records, "version") < 18 ? 17 : 18;
    }
    if (is_group && !state->group)
        state->group = thing;
    xr_add_warning(state->gltf->import->warnings,
                   !thing->records && !thing->reference[0] &&
                       (node->mesh || !xr_json_get(node->json, "children")),
                   "nodes that refer to no library object are left out");
    return thing->records || thing->reference[0];
}

/* A member's path is its owner's, then the list's name and its own. */
static object *owner_of(const xr_names *paths, object *all, object *thing)
{
    const char *slash = strrchr(thing->path, '/');
    slash = slash ? xr_find_last(thing->path, '/', (size_t)(slash - thing->path)) : NULL;
    if (!slash)
        return NULL;
    const xr_named *const known =
        xr_names_find(paths, xr_copy(paths->arena, thing->path, (size_t)(slash - thing->path)));
    thing->list = known ? thing->records->parent->key : NULL;
    return known ? &all[known->value - 1] : NULL;
}

/* Gives new objects unique names, and returns a map from the path of each exported object to its
 * number plus 1. Exported objects keep their names even if those repeat, as in two groups. */
static xr_names name_objects(xr_arena *arena, object *all, size_t count)
{
    xr_names paths = {.arena = arena}, taken = {.arena = arena};
    bool *const is_original = XR_NEW(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        if (!all[i].records)
            continue;
        xr_named *const known = xr_names_add(&paths, all[i].path);
        is_original[i] = !known->value;
        if (is_original[i]) {
            known->value = (uint32_t)i + 1;
            xr_unique_name(&taken, all[i].name);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!is_original[i])
            all[i].name = xr_unique_name(&taken, all[i].name[0] ? all[i].name : "object");
    return paths;
}

/* Fills in `objects`, `group` and `version`. */
static bool find_objects(scene *state)
{
    const xr_gltf *const gltf = state->gltf;
    object *const all = XR_NEW(gltf->import->arena, object, gltf->node_count);
    size_t count = 0;
    for (size_t i = 0; i < gltf->node_count; i++)
        count += gltf->order[i]->is_shown && read_object(state, gltf->order[i], &all[count]);
    const xr_names paths = name_objects(gltf->import->arena, all, count);
    while (count-- > 0) {
        object *const thing = &all[count];
        object *const owner = thing->records ? owner_of(&paths, all, thing) : NULL;
        object **const list = owner ? &owner->members : &state->objects;
        if (!thing->records || thing->records->parent) {
            thing->next = *list;
            *list = thing;
        }
    }
    return xr_gltf_ok(gltf);
}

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
