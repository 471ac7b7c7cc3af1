#include "model/old_bind_pose.h"

static void find_parents(xr_model *model, xr_arena *arena, const xr_node *bones)
{
    const xr_names numbers = xr_names_of(arena, bones);
    for (size_t i = 0; i < model->bone_count; i++) {
        const char *const name = xr_get_string(model->bones[i].records, "parent");
        const xr_named *const parent = name[0] ? xr_names_find(&numbers, name) : NULL;
        model->cut_parents += name[0] && !parent;
        model->bones[i].parent = parent ? (int32_t)parent->value - 1 : XR_NO_PARENT;
    }
}

/* A parent may come after its child. A circle is cut where the walk meets itself. */
static bool place_bones(xr_model *model, xr_arena *arena)
{
    enum { WAITING, ON_PATH, PLACED };
    uint8_t *const states = XR_NEW(arena, uint8_t, model->bone_count);
    int32_t *const path = XR_NEW(arena, int32_t, model->bone_count);
    for (size_t start = 0; states && path && start < model->bone_count; start++) {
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
    return states && path;
}

/* The oldest models keep the bind pose in model space. */
static void make_local(xr_model *model)
{
    for (size_t i = 0; i < model->bone_count; i++)
        model->bones[i].world = model->bones[i].local;
    for (xr_bone *bone = model->bones; bone < model->bones + model->bone_count; bone++)
        if (bone->parent != XR_NO_PARENT)
            bone->local = xr_compose(xr_invert(model->bones[bone->parent].world), bone->world);
}

bool xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones)
{
    model->bone_count = model->cut_parents = 0;
    model->bones = XR_NEW(arena, xr_bone, xr_count_branches(bones));
    if (!model->bones)
        return false;
    XR_BRANCHES (records, bones)
        model->bones[model->bone_count++] =
            (xr_bone){.name = xr_get_string(records, "name"),
                      .local = {xr_get_vec3(records, "bind_offset"),
                                xr_from_angles(xr_get_vec3(records, "bind_rotation"))},
                      .records = records};
    find_parents(model, arena, bones);
    if (strcmp(xr_get_string(bones, "layout"), "ik_a") == 0)
        make_local(model);
    xr_borrow_bind_pose(model, arena, bones ? bones->parent : NULL);
    return place_bones(model, arena);
}
