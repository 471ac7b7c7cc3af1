/* Gives the skeleton of an .object the single root and the order that the engine needs. */
#include "model/compile.h"

#include "formats/object.h"
#include "model/read.h"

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
