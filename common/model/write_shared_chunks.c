/* Writes the chunks that an .object and an .ogf both have: bone physics, authors, userdata, motion
 * references and partitions. */
#include "model/write.h"

#include "formats/edit.h"

typedef struct {
    const char *key, *usual;
} setting;

static void add_settings(xr_tree *tree, xr_node *item, const xr_node *records,
                         const setting *settings)
{
    for (; settings->key; settings++) {
        const xr_node *const given = xr_record(records, settings->key);
        if (given)
            xr_add_copy(tree, item, given);
        else
            xr_add_string(tree, item, settings->key, XR_WORDS, settings->usual);
    }
}

/* A joint limit of (low, high) in one format is (-high, -low) in the other. */
static void add_limit(xr_tree *tree, xr_node *item, const xr_node *records, const char *key,
                      const char *other_key)
{
    float limit[] = {0, 0, 1, 1};
    if (xr_record(records, key)) {
        xr_get_floats(records, key, limit, 4);
    } else if (xr_record(records, other_key)) {
        xr_get_floats(records, other_key, limit, 4);
        const float low = limit[0];
        limit[0] = -limit[1];
        limit[1] = -low;
    }
    xr_add_floats(tree, item, key, limit, 4);
}

void xr_add_bone_physics(xr_tree *tree, xr_node *item, const xr_node *records, bool in_object)
{
    static const setting shape[] = {{"shape_type", "none"},
                                    {"shape_flags", "0"},
                                    {"box_axes", "1 0 0 0 1 0 0 0 1"},
                                    {"box_center", "0 0 0"},
                                    {"box_half_size", "0 0 0"},
                                    {"sphere_center", "0 0 0"},
                                    {"sphere_radius", "0"},
                                    {"cylinder_center", "0 0 0"},
                                    {"cylinder_direction", "0 0 0"},
                                    {"cylinder_height", "0"},
                                    {"cylinder_radius", "0"},
                                    {"joint_type", "rigid"},
                                    {0}};
    static const setting joint[] = {{"spring", "1"},
                                    {"damping", "1"},
                                    {"ik_flags", "0"},
                                    {"break_force", "0"},
                                    {"break_torque", "0"},
                                    {"friction", "0"},
                                    {0}};
    static const char *const limits[][2] = {
        {"limit_x", "sdk_limit_x"}, {"limit_y", "sdk_limit_y"}, {"limit_z", "sdk_limit_z"}};
    xr_add_string(tree, item, "game_material", XR_ASSET,
                  xr_string_or(records, "game_material", "default_object"));
    add_settings(tree, item, records, shape);
    for (size_t axis = 0; axis < 3; axis++)
        add_limit(tree, item, records, limits[axis][in_object], limits[axis][!in_object]);
    add_settings(tree, item, records, joint);
}

void xr_add_bone_mass(xr_tree *tree, xr_node *item, const xr_node *records)
{
    static const setting mass[] = {{"mass", "10"}, {"center_of_mass", "0 0 0"}, {0}};
    add_settings(tree, item, records, mass);
}

xr_vec3 xr_bind_angles(const xr_bone *bone)
{
    const xr_vec3 stored = xr_get_vec3(bone->records, "bind_rotation");
    const xr_quat turn = xr_multiply(xr_conjugate(xr_from_angles(stored)), bone->local.rotation);
    const bool holds = fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) < 1e-6F;
    return holds ? stored : xr_to_angles(bone->local.rotation);
}

void xr_add_authors(xr_tree *tree, xr_node *description, const xr_node *like)
{
    static const char *const keys[][2] = {{"creator", "creation_time"},
                                          {"modifier", "modification_time"}};
    const xr_node *const given = xr_branch(like, "description");
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        xr_add_string(tree, description, keys[i][0], XR_STRING, xr_get_string(given, keys[i][0]));
        xr_add_integer(tree, description, keys[i][1],
                       xr_get_integer(given, keys[i][1]) & UINT32_MAX);
    }
}

bool xr_has_userdata(const xr_node *like)
{
    const xr_node *const given = xr_branch(like, "userdata");
    return xr_count_records(given, "text") > 1 || xr_get_string(given, "text")[0];
}

void xr_add_userdata(xr_tree *tree, xr_node *root, const xr_node *like)
{
    static const setting newline[] = {{"newline", "crlf"}, {0}};
    const xr_node *const given = xr_branch(like, "userdata");
    xr_node *const userdata = xr_add_branch(tree, root, "userdata");
    add_settings(tree, userdata, given, newline);
    XR_RECORDS (line, given, "text")
        xr_add_copy(tree, userdata, line);
}

xr_strings xr_motion_refs_to_keep(xr_arena *arena, const xr_node *like)
{
    const xr_node *const used = xr_motion_refs_of(like);
    return xr_motion_ref_names(arena, used ? used : xr_branch(like, "motion_refs"));
}

void xr_add_motion_refs(xr_tree *tree, xr_node *root, xr_strings names, const xr_game *game)
{
    if (names.count == 0)
        return;
    xr_node *const branch =
        xr_add_branch(tree, root, game->reads_motion_ref_list ? "motion_refs" : "motion_refs_soc");
    for (size_t i = 0; i < names.count; i++)
        xr_add_string(tree, branch, "motion_ref", XR_ASSET, names.items[i]);
}

const char *xr_string_or(const xr_node *records, const char *key, const char *usual)
{
    const char *const given = xr_get_string(records, key);
    return given[0] ? given : usual;
}

const char *xr_lower_case(xr_arena *arena, const char *name)
{
    char *const copy = xr_copy(arena, name, strlen(name));
    for (char *at = copy; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return copy;
}

typedef struct {
    xr_tree *tree;
    const xr_model *model;
    bool compiled;
    xr_names numbers;
    uint32_t *by_sdk_number;
    bool *placed;
    size_t strays;
} sorter;

static const xr_node *partitions_of(const xr_node *root)
{
    const xr_node *const old = xr_branch(root, "partitions_v0");
    return xr_count_branches(old) > 0 ? old : xr_branch(root, "partitions");
}

bool xr_has_partitions(const xr_node *root)
{
    return xr_count_branches(partitions_of(root)) > 0;
}

static xr_node *add_partition(xr_tree *tree, xr_node *partitions, const char *name)
{
    xr_node *const item = xr_add_branch(tree, partitions, name);
    xr_add_string(tree, item, "name", XR_STRING, name);
    return item;
}

static void place(sorter *state, xr_node *item, size_t bone)
{
    if (bone >= state->model->bone_count || state->placed[bone]) {
        state->strays++;
        return;
    }
    state->placed[bone] = true;
    /* The engine and the SDK lower the case of a bone's name, but not in a partition. */
    xr_add_string(state->tree, item, "bone", XR_STRING,
                  xr_lower_case(state->tree->arena, state->model->bones[bone].name));
    if (state->compiled)
        xr_add_integer(state->tree, item, "track", (int64_t)bone);
}

/* Adds the bones of the partition `given`. The oldest files list them by number, not by name. */
static void place_members(sorter *state, xr_node *item, const xr_node *given)
{
    XR_RECORDS (name, given, "bone")
        place(state, item, xr_find_number(&state->numbers, name->text));
    XR_RECORDS (track, xr_record(given, "bone") ? NULL : given, "track")
        place(state, item, (size_t)xr_cell(track, 0, 0));
    const xr_node *const ids = xr_record(given, "bone_id");
    for (size_t i = 0; ids && i < ids->count; i++) {
        const size_t id = (size_t)xr_cell(ids, i, 0);
        place(state, item, id < state->model->bone_count ? state->by_sdk_number[id] : SIZE_MAX);
    }
}

xr_node *xr_add_partitions(xr_tree *tree, xr_node *root, const xr_model *model, const xr_node *like,
                           bool compiled, xr_warnings *warnings)
{
    sorter state = {.tree = tree,
                    .model = model,
                    .compiled = compiled,
                    .numbers = xr_index_bones_by_name(tree->arena, model),
                    .by_sdk_number = xr_bones_in_sdk_order(tree->arena, model),
                    .placed = XR_NEW(tree->arena, bool, model->bone_count)};

    xr_node *const partitions = xr_add_branch(tree, root, "partitions");
    XR_BRANCHES (given, partitions_of(like))
        place_members(&state, add_partition(tree, partitions, xr_get_string(given, "name")), given);
    xr_add_warning(warnings, state.strays,
                   "unknown or repeated bones are left out of the partitions");

    const bool is_given = xr_first(partitions) != NULL;
    xr_node *const first =
        is_given ? partitions->first : add_partition(tree, partitions, "default");
    for (size_t bone = 0; bone < model->bone_count; bone++) {
        if (!state.placed[bone]) {
            place(&state, first, bone);
            xr_add_warning(warnings, is_given,
                           "bones that are in no partition are put in the first");
        }
    }
    return partitions;
}

void xr_add_visual_header(xr_tree *tree, xr_node *visual, int64_t type, uint32_t shader_id,
                          xr_extent box)
{
    const xr_vec3 half = xr_scale(xr_subtract(box.high, box.low), 0.5F);
    const float radius = xr_length(half);
    xr_node *const header = xr_add_branch(tree, visual, "header");
    xr_add_integer(tree, header, "version", 4);
    xr_add_integer(tree, header, "type", type);
    xr_add_integer(tree, header, "shader_id", shader_id);
    xr_add_vec3(tree, header, "box_min", box.low);
    xr_add_vec3(tree, header, "box_max", box.high);
    xr_add_vec3(tree, header, "sphere_center", xr_add(box.low, half));
    xr_add_floats(tree, header, "sphere_radius", &radius, 1);
}
