/* Finds which nodes of a glTF are objects of an editor scene, which library object each one places,
 * and which are members of a group or attached to another. */
#include "part.h"

#include "formats/edit.h"
#include "record/escape.h"

/* These records were not parsed, so the name is still escaped as xr-dump prints it. */
static const char *recorded_reference(const scene *state, const xr_node *records)
{
    xr_buffer plain = {0};
    xr_unescape(&plain, xr_text_of(xr_get_string(records, "reference")), XR_AS_ASSET,
                &(xr_error){0});
    return xr_keep_string(state->gltf->import->arena, &plain);
}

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
    const char *const own = xr_gltf_property(state->gltf, node->json, "reference");
    const char *const recorded = recorded_reference(state, records);
    const char *const mesh = asset_named_by(state, node->mesh);
    if (own[0])
        return own;
    if (recorded[0] && xr_name_starts_with(recorded, mesh))
        return recorded;
    return mesh[0] || !node->mesh ? mesh : asset_named_by(state, node->json);
}

static xr_text path_of(const object *thing)
{
    const xr_json *const lines = xr_json_get(xr_json_get(thing->node->json, "extras"), "xr");
    xr_text line = xr_text_of(lines->text);
    return xr_next_piece(&line, '\t');
}

static bool read_object(scene *state, const xr_gltf_node *node, object *thing)
{
    xr_node *const root = xr_gltf_records(state->gltf, node->json, false);
    xr_node *const records = xr_first_with_records(root);
    const bool is_group = records == root && xr_record(records, "name");
    *thing = (object){node, xr_gltf_name(state->gltf, node->json), SCENE_OBJECT,
                      reference_of(state, node, records), .records = NULL};
    if (is_group || xr_record(records, "class")) {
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
    const xr_text path = path_of(thing);
    const char *slash = memrchr(path.data, '/', path.size);
    slash = slash ? memrchr(path.data, '/', (size_t)(slash - path.data)) : NULL;
    const char *const above =
        slash ? xr_copy(paths->arena, path.data, (size_t)(slash - path.data)) : NULL;
    const xr_named *const known = above ? xr_names_find(paths, above) : NULL;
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
        const xr_text path = path_of(&all[i]);
        xr_named *const known = xr_names_add(&paths, xr_copy(arena, path.data, path.size));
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

bool find_objects(scene *state)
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
