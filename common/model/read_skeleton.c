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
