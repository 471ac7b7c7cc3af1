/* Writes the records that surround the objects in a .part, a .group or a selection. */
#include "part.h"

#include "formats/edit.h"
#include "formats/editor.h"
#include "record/escape.h"

static bool was(const scene *state, const char *format)
{
    xr_text words = xr_text_of(xr_get_string(state->like, "format"));
    return xr_is(xr_next_word(&words), format);
}

void choose_form(scene *state, const char *game)
{
    const bool was_text = strcmp(xr_get_string(state->like, "layout"), "ltx") == 0;
    const bool was_soc =
        state->version ? state->version < UNDATED_VERSION : was(state, "part") && !was_text;
    const xr_game *const original = xr_game_named(was_soc ? "soc" : "cop");
    if (!state->format)
        state->format = was(state, "group")       ? &xr_group_format
                        : was(state, "selection") ? &xr_selection_format
                                                  : &xr_part_format;
    state->game = game ? xr_game_named(game) : original;
    state->is_text = state->format == &xr_part_format &&
                     (was(state, "part") && !game ? was_text : state->game->has_text_scenes);
    state->restores = state->like && state->is_text == was_text &&
                      state->game->scene_object_version == original->scene_object_version;
    if (state->is_text && !state->game->has_text_scenes)
        state->game = xr_game_named("cop");
}

static bool is_of(const object *thing, const char *class_name)
{
    return strcmp(thing->class_name, class_name) == 0;
}

/* Keeps the objects of one class, or of all if it is NULL. The members of the others take their
 * place, as new objects. */
static void keep_class(scene *state, const char *class_name)
{
    for (object **link = &state->objects; *link;) {
        object *const thing = *link, **end = &thing->members;
        if (class_name ? is_of(thing, class_name)
                       : xr_word_index(XR_CLASSES, xr_text_of(thing->class_name)) >= 0) {
            link = &thing->next;
            continue;
        }
        for (; *end; end = &(*end)->next)
            (*end)->records = NULL;
        *end = thing->next;
        *link = thing->members;
        xr_add_warning(state->gltf->import->warnings, 1,
                       is_of(thing, "group") ? "groups are replaced by their members"
                                             : "objects of other classes are left out");
    }
}

static void add_objects(scene *state, xr_node *parent, const char *class_name)
{
    xr_node *const list = add_list(state, parent, "objects");
    for (const object *thing = state->objects; thing; thing = thing->next)
        if (!class_name || is_of(thing, class_name))
            add_object(state, list, thing);
}

static void add_tool(scene *state, const char *class_name)
{
    xr_node *const tool = xr_add_branch(&state->tree, state->tree.root, class_name);
    xr_add_branch(&state->tree, tool, "object_count");
    add_objects(state, tool, class_name);
    add_settings(state, tool, (const setting[]){{"version", "0"}, {0}});
    if (state->format == &xr_part_format && strcmp(class_name, SCENE_OBJECT) == 0)
        add_settings(state, tool, (const setting[]){{"tool_flags", "0"}, {0}});
}

static void add_section(scene *state, const char *label, const setting *usual)
{
    const xr_node *const given = state->restores ? xr_branch(state->like, label) : NULL;
    if (given)
        xr_add_copy(&state->tree, state->tree.root, given);
    else
        add_settings(state, xr_add_branch(&state->tree, state->tree.root, label), usual);
}

static void add_guid(scene *state)
{
    static const char *const keys[] = {"guid_g0", "guid_g1"};
    xr_node *const guid = xr_add_branch(&state->tree, state->tree.root, "guid");
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        const xr_node *const given = xr_record(state->guid, keys[i]);
        xr_add_string(&state->tree, guid, keys[i], XR_WORDS,
                      given ? xr_values_as_text(state->tree.arena, given) : "0");
    }
    xr_add_warning(state->gltf->import->warnings, !state->guid,
                   "parts lack their scene's GUID, so the editor skips them (see --scene)");
}

/* The editor stops with an error at a missing key, so each one is written. */
static void add_text_part(scene *state, const char *class_name)
{
    static const setting random[] = {{"AppendRandomMaxRotation", "0.000000\t0.000000\t0.000000"},
                                     {"AppendRandomMaxScale", "1.000000\t1.000000\t1.000000"},
                                     {"AppendRandomMinRotation", "0.000000\t0.000000\t0.000000"},
                                     {"AppendRandomMinScale", "1.000000\t1.000000\t1.000000"},
                                     {"AppendRandomObjects_size", "0"},
                                     {0}};
    add_settings(state, state->tree.root,
                 (const setting[]){{"layout", "ltx"}, {"newline", "crlf"}, {0}});
    if (strcmp(class_name, SCENE_OBJECT) == 0)
        add_section(state, "appendrandom", random);
    add_guid(state);
    add_section(state, "main",
                (const setting[]){{"flags", "0"}, {"objects_count", ""}, {"version", "0"}, {0}});
    add_section(state, "modif", (const setting[]){{"name", ""}, {"time", "0"}, {0}});
    add_objects(state, state->tree.root, NULL);
}

static void add_part(scene *state, const char *class_name)
{
    if (state->is_text) {
        add_text_part(state, class_name);
    } else {
        add_guid(state);
        add_tool(state, class_name);
    }
    xr_add_warning(
        state->gltf->import->warnings, strcmp(class_name, "light") == 0,
        "parts of lights lack the settings of the light tool, which glTF does not carry");
}

static void add_group(scene *state)
{
    xr_node *const root = state->tree.root;
    if (state->group && state->restores) {
        restore_object(state, root, state->group);
        add_objects(state, root, NULL);
        return;
    }
    const int version = state->game->scene_object_version;
    const setting head[] = {{"co_flags", "visible"},
                            {"name", xr_escaped(state->tree.arena, state->name, XR_AS_STRING)},
                            {"position", "0 0 0"},
                            {"rotation", "0 0 0"},
                            {"scale", "1 1 1"},
                            {"version", xr_sprintf(state->tree.arena, "%d", version)},
                            {version < UNDATED_VERSION ? "group_flags" : NULL, "0"},
                            {0}};
    add_settings(state, root, head);
    add_objects(state, root, NULL);
    add_settings(state, root, (const setting[]){{"group_ref", ""}, {0}});
}

static void add_selection(scene *state)
{
    add_settings(state, state->tree.root, (const setting[]){{"version", "5"}, {0}});
    for (xr_text rest = xr_text_of(XR_CLASSES); rest.data;) {
        const xr_text class_name = xr_next_piece(&rest, ',');
        const object *thing = state->objects;
        while (thing && !xr_is(class_name, thing->class_name))
            thing = thing->next;
        if (thing)
            add_tool(state, thing->class_name);
    }
}

/* Returns the class of objects to write, or NULL for all. A .part holds only one class. */
static const char *class_to_keep(const scene *state)
{
    if (!state->restores)
        return SCENE_OBJECT;
    if (state->format != &xr_part_format)
        return NULL;
    for (const object *thing = state->objects; thing && was(state, "part"); thing = thing->next)
        if (thing->records)
            return thing->class_name;
    return SCENE_OBJECT;
}

xr_node *write_scene(scene *state)
{
    const xr_import *const import = state->gltf->import;
    const char *const class_name = class_to_keep(state);
    keep_class(state, class_name);
    if (!state->objects) {
        xr_fail(import->error, "no node of its scene is a placed object; name each mesh after its "
                               "library object, like trees/oak");
        return NULL;
    }
    xr_node *const root = xr_start_records(&state->tree, import->arena, state->format);
    if (state->format == &xr_group_format)
        add_group(state);
    else if (state->format == &xr_selection_format)
        add_selection(state);
    else if (class_name)
        add_part(state, class_name);
    return root;
}
