/* Writes the records of one scene object, for a file of chunks or of LTX text. An object that xr
 * exported gets its records back, and any other gets the editor's defaults. */
#include "part.h"

#include "formats/edit.h"
#include "record/escape.h"

static void set_vector(scene *state, xr_node *record, xr_vec3 v)
{
    if (!record)
        return;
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

static void set_text(scene *state, xr_node *record, const char *text, xr_spelling spelling)
{
    if (record)
        xr_set_words(record, xr_escaped(state->tree.arena, text, spelling));
}

static void set_identity(scene *state, xr_node *item, const object *thing)
{
    xr_node *const old = xr_branch(item, "placement");
    set_text(state, xr_record(item, "name"), thing->name, XR_AS_STRING);
    if (strcmp(thing->class_name, SCENE_OBJECT) == 0)
        set_text(state, xr_record(item, "reference"), thing->reference, XR_AS_ASSET);
    set_place(state, old ? old : item, &thing->node->world);
}

void restore_object(scene *state, xr_node *item, const object *thing)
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

void add_settings(scene *state, xr_node *branch, const setting *settings)
{
    for (; settings->key; settings++)
        xr_add_string(&state->tree, branch, settings->key, XR_WORDS, settings->words);
}

xr_node *add_list(scene *state, xr_node *item, const char *label)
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

/* A closed group has its list even if that is empty. */
static void add_members(scene *state, xr_node *item, const object *owner, const char *label)
{
    const bool is_needed = !state->is_text && strcmp(owner->class_name, "group") == 0 &&
                           strcmp(label, "objects") == 0 && !xr_branch(item, "members");
    xr_node *list = is_needed ? add_list(state, item, label) : NULL;
    for (const object *member = owner->members; member; member = member->next) {
        if (strcmp(member->list, label) != 0)
            continue;
        list = list ? list : add_list(state, item, label);
        add_object(state, list, member);
    }
}

void add_object(scene *state, xr_node *list, const object *thing)
{
    xr_node *const item = xr_add_branch(&state->tree, list, thing->name);
    const bool is_whole = xr_record(thing->records, "position") &&
                          xr_record(thing->records, "rotation") &&
                          xr_record(thing->records, "scale");
    if (!thing->records || !state->restores ||
        (state->is_text && !is_whole && strcmp(thing->class_name, SCENE_OBJECT) == 0)) {
        make_object(state, item, thing);
        return;
    }
    restore_object(state, item, thing);
    add_members(state, item, thing, "objects");
    add_members(state, item, thing, "attached");
}
