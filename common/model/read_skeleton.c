/* Reads the bones of an .ogf or .object, and works out their bind pose in the model's space. */
#include "model/read.h"

static void find_parents(xr_model *model, xr_arena *arena, const xr_node *bones)
{
    const xr_names numbers = xr_names_of(arena, bones);
    for (size_t i = 0; i < model->bone_count; i++) {
        const char *const name = xr_get_string(model->bones[i].records, "parent");
        const size_t parent = name[0] ? xr_find_number(&numbers, name) : SIZE_MAX;
        model->cut_parents += name[0] && parent == SIZE_MAX;
        model->bones[i].parent = parent == SIZE_MAX ? XR_NO_PARENT : (int32_t)parent;
    }
}

/* Sets each bone's `world`. A parent may come after its child, so each bone's ancestors are placed
 * first. If they form a loop, one of them becomes a root. */
static void place_bones(xr_model *model, xr_arena *arena)
{
    enum { WAITING, ON_PATH, PLACED };
    uint8_t *const states = XR_NEW(arena, uint8_t, model->bone_count);
    int32_t *const path = XR_NEW(arena, int32_t, model->bone_count);
    for (size_t start = 0; start < model->bone_count; start++) {
        size_t depth = 0;
        for (int32_t at = (int32_t)start; at != XR_NO_PARENT && states[at] == WAITING;
             at = model->bones[at].parent) {
            states[at] = ON_PATH;
            path[depth++] = at;
        }
        while (depth-- > 0) {
            xr_bone *const bone = &model->bones[path[depth]];
            if (bone->parent != XR_NO_PARENT && states[bone->parent] != PLACED) {
                bone->parent = XR_NO_PARENT;
                model->cut_parents++;
            }
            bone->world = bone->parent == XR_NO_PARENT
                              ? bone->local
                              : xr_compose(model->bones[bone->parent].world, bone->local);
            states[path[depth]] = PLACED;
        }
    }
}

/* Models with the layout `ik_a` store the bind pose in the model's space, not the parent's. */
static void make_local(xr_model *model)
{
    for (size_t i = 0; i < model->bone_count; i++)
        model->bones[i].world = model->bones[i].local;
    for (xr_bone *bone = model->bones; bone < model->bones + model->bone_count; bone++)
        if (bone->parent != XR_NO_PARENT)
            bone->local = xr_compose(xr_invert(model->bones[bone->parent].world), bone->world);
}

static bool lacks_bind_pose(const xr_node *root)
{
    return strcmp(xr_get_string(xr_branch(root, "bones"), "layout"), "plain") == 0;
}

static bool is_version_3(const xr_node *root)
{
    return xr_get_integer(xr_branch(root, "header"), "version") == 3;
}

static const xr_node *first_motion(const xr_node *root)
{
    return xr_branch_from(xr_first(xr_branch(root, "motions")));
}

/* The oldest models have no bind pose, and each vertex is in the space of its bone. Without a pose
 * the limbs lie in a heap, so the first frame of the first motion is taken. */
static void borrow_bind_pose(xr_model *model, xr_arena *arena, const xr_node *root)
{
    xr_motion motion;
    xr_playback playback;
    if (!lacks_bind_pose(root) || !is_version_3(root) || !first_motion(root) ||
        !xr_read_motion(&motion, arena, first_motion(root), &(xr_error){0}))
        return;
    xr_start_playback(&playback, arena, model, &motion);
    for (size_t i = 0; i < model->bone_count; i++)
        model->bones[i].local = xr_played_pose(&playback, i, 0);
}

const char *xr_bind_pose_warning(const xr_node *root)
{
    if (!lacks_bind_pose(root))
        return NULL;
    if (!is_version_3(root))
        return "the model stores no bind pose, so all bones are at the origin; place them in a 3D "
               "program";
    if (first_motion(root))
        return "the model stores no bind pose, so the first frame of its first motion is used";
    return "the model stores no bind pose and no motion, so all bones are at the origin and the "
           "parts of the model are not put together; place the bones in a 3D program";
}

void xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones)
{
    model->bone_count = model->cut_parents = 0;
    model->bones = XR_NEW(arena, xr_bone, xr_count_branches(bones));
    XR_BRANCHES (records, bones)
        model->bones[model->bone_count++] =
            (xr_bone){.name = xr_get_string(records, "name"),
                      .local = {xr_get_vec3(records, "bind_offset"),
                                xr_from_angles(xr_get_vec3(records, "bind_rotation"))},
                      .records = records};
    find_parents(model, arena, bones);
    if (strcmp(xr_get_string(bones, "layout"), "ik_a") == 0)
        make_local(model);
    borrow_bind_pose(model, arena, bones ? bones->parent : NULL);
    place_bones(model, arena);
}

static void join_roots(xr_model *model, xr_warnings *warnings)
{
    const xr_bone *root = NULL;
    for (xr_bone *bone = model->bones; bone < model->bones + model->bone_count; bone++) {
        if (bone->parent != XR_NO_PARENT)
            continue;
        if (!root) {
            root = bone;
            continue;
        }
        bone->parent = (int32_t)(root - model->bones);
        bone->local = xr_compose(xr_invert(root->world), bone->world);
        xr_add_warning(warnings, 1,
                       "the engine loads only one root bone, so further roots are made children of "
                       "the first");
    }
}

static void sort_bones(xr_model *model, xr_arena *arena)
{
    const uint32_t *const numbers = xr_sdk_numbers(arena, model);
    xr_bone *const sorted = XR_NEW(arena, xr_bone, model->bone_count);
    for (size_t i = 0; i < model->bone_count; i++) {
        xr_bone *const bone = &sorted[numbers[i]];
        *bone = model->bones[i];
        if (bone->parent != XR_NO_PARENT)
            bone->parent = (int32_t)numbers[bone->parent];
    }
    model->bones = sorted;
}

void xr_read_game_skeleton(xr_model *model, xr_arena *arena, const xr_node *root, bool sorts,
                           xr_warnings *warnings)
{
    xr_read_skeleton(model, arena, xr_newest_branch(root, "bones"));
    join_roots(model, warnings);
    const bool is_misplaced = model->bone_count > 0 && model->bones[0].parent != XR_NO_PARENT;
    xr_add_warning(warnings, is_misplaced && !sorts ? model->bone_count : 0,
                   "the engine needs the root bone first, so the bones are put in the SDK's order");
    if (is_misplaced || sorts)
        sort_bones(model, arena);
}

bool xr_was_extra_root(const xr_model *model, size_t bone)
{
    const xr_bone *const own = &model->bones[bone];
    return own->parent != XR_NO_PARENT &&
           !xr_same_name(xr_get_string(own->records, "parent"), model->bones[own->parent].name);
}
