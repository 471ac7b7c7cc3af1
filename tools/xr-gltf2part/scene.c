/* Writes the records of a .part, a .group or a selection, as chunks or as LTX text. An object that
 * xr exported gets its records back, and any other gets the editor's defaults. */
#include "part.h"

#include "formats/edit.h"
#include "formats/editor.h"
#include "record/escape.h"

typedef struct {
    const char *key, *words;
} setting;

/* Adds a record for each setting, up to one whose key is NULL. */
static void add_settings(scene *state, xr_node *branch, const setting *settings)
{
    for (; settings->key; settings++)
        xr_add_string(&state->tree, branch, settings->key, XR_WORDS, settings->words);
}

static bool is_of(const object *thing, const char *class_name)
{
    return strcmp(thing->class_name, class_name) == 0;
}

static void set_vector(scene *state, xr_node *record, xr_vec3 v)
{
    xr_set_words(record,
                 xr_sprintf(state->tree.arena, state->is_text ? "%f\t%f\t%f" : "%.9g\t%.9g\t%.9g",
                            (double)(v.x + 0), (double)(v.y + 0), (double)(v.z + 0)));
}

/* Changes only the values that the user has changed, so that the others keep their exact digits.
 * The angles of objects have the opposite sign to those of bones. */
static void set_place(scene *state, xr_node *item, const xr_placement *world)
{
    const xr_pose stored = {world->origin,
                            xr_from_angles(xr_scale(xr_get_vec3(item, "rotation"), -1))};
    const xr_placement as_stored = xr_placement_of(stored, xr_get_vec3(item, "scale"));
    if (!xr_is_near(xr_get_vec3(item, "position"), world->origin, 1e-6F))
        set_vector(state, xr_record(item, "position"), world->origin);
    if (xr_same_placement(world, &as_stored))
        return;
    xr_pose pose;
    xr_vec3 scale;
    xr_add_warning(state->gltf->import->warnings, !xr_split_placement(world, &pose, &scale),
                   "sheared objects have their axes set at right angles");
    set_vector(state, xr_record(item, "rotation"), xr_scale(xr_to_angles(pose.rotation), -1));
    set_vector(state, xr_record(item, "scale"), scale);
}

static void set_identity(scene *state, xr_node *item, const object *thing)
{
    xr_node *const old = xr_branch(item, "placement");
    xr_arena *const arena = state->tree.arena;
    xr_set_words(xr_record(item, "name"), xr_escaped(arena, thing->name, XR_AS_STRING));
    if (is_of(thing, SCENE_OBJECT))
        xr_set_words(xr_record(item, "reference"),
                     xr_escaped(arena, thing->reference, XR_AS_ASSET));
    set_place(state, old ? old : item, &thing->node->world);
}

/* Copies an object's exported records to `item`, with the name and place that its node has. */
static void restore_object(scene *state, xr_node *item, const object *thing)
{
    for (const xr_node *node = xr_first(thing->records); node; node = node->next)
        if (node->parent->parent || strcmp(node->key, "format") != 0)
            xr_add_copy(&state->tree, item, node);
    set_identity(state, item, thing);
}

static void make_object(scene *state, xr_node *item, const object *thing)
{
    const char *const version =
        xr_sprintf(state->tree.arena, "%d", state->game->scene_object_version);
    const char *const zero = state->is_text ? "0.000000\t0.000000\t0.000000" : "0\t0\t0";
    const char *const one = state->is_text ? "1.000000\t1.000000\t1.000000" : "1\t1\t1";
    const setting text[] = {{"class", SCENE_OBJECT}, {"co_flags", "2"},
                            {"flags", "0"},          {"name", ""},
                            {"position", zero},      {"reference", ""},
                            {"rotation", zero},      {"scale", one},
                            {"version", version},    {0}};
    const setting chunks[] = {
        {"class", SCENE_OBJECT}, {"co_flags", "visible"}, {"name", ""},         {"position", zero},
        {"rotation", zero},      {"scale", one},          {"version", version}, {0}};
    static const setting dated[] = {{"file_time", "0"}, {"reserved", "0"}, {0}};
    static const setting reference[] = {{"reference", ""}, {"class_flags", "0"}, {0}};
    add_settings(state, item, state->is_text ? text : chunks);
    if (state->game->scene_object_version < UNDATED_VERSION)
        add_settings(state, item, dated);
    if (!state->is_text)
        add_settings(state, item, reference);
    set_identity(state, item, thing);
}

/* Adds a branch for a list of objects, at the place where the editor expects its chunk. */
static xr_node *add_list(scene *state, xr_node *item, const char *label)
{
    xr_node *before = NULL, *node = xr_first(item);
    for (; node; before = node, node = node->next)
        if (!state->is_text &&
            xr_word_index("group_ref,section,point_type", xr_text_of(node->key)) >= 0)
            break;
    xr_node *const list = xr_add_branch(&state->tree, item, label);
    if (node)
        xr_move_after(list, item, before);
    return list;
}

/* Adds an object to a list, with its members and what is attached to it. */
static void add_object(scene *state, xr_node *list, const object *thing)
{
    static const char *const labels[] = {"objects", "attached"};
    xr_node *const item = xr_add_branch(&state->tree, list, thing->name);
    const bool is_whole = xr_record(thing->records, "position") &&
                          xr_record(thing->records, "rotation") &&
                          xr_record(thing->records, "scale");
    if (!thing->records || !state->restores ||
        (state->is_text && !is_whole && is_of(thing, SCENE_OBJECT))) {
        make_object(state, item, thing);
        return;
    }
    restore_object(state, item, thing);
    /* A closed group has its list of objects even if that is empty. */
    const bool is_closed = !state->is_text && is_of(thing, "group") && !xr_branch(item, "members");
    for (size_t i = 0; i < XR_COUNT(labels); i++) {
        xr_node *inner = is_closed && i == 0 ? add_list(state, item, labels[i]) : NULL;
        for (const object *member = thing->members; member; member = member->next) {
            if (strcmp(member->list, labels[i]) != 0)
                continue;
            inner = inner ? inner : add_list(state, item, labels[i]);
            add_object(state, inner, member);
        }
    }
}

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
