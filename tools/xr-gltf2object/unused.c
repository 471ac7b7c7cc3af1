/* Carries out --drop-unused-bones. A rig in a 3D program has bones that only help to animate the
 * others, and the game takes no more than 64 bones in all. */
#include "restore.h"

#include "model/model.h"

bool *find_weighted_bones(xr_arena *arena, const xr_model *model)
{
    bool *const has_weight = XR_NEW(arena, bool, model->bone_count);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++)
            for (size_t link = 0; link < XR_MOST_LINKS; link++)
                has_weight[mesh->links[i].bones[link]] |= mesh->links[i].weights[link] > 0;
    return has_weight;
}

static bool is_needed_without_weight(const restoration *work, size_t number)
{
    const xr_bone *const bone = &work->asset->model.bones[number];
    return bone->parent == XR_NO_PARENT || has_shape(bone) ||
           (work->like && number < work->like->model.bone_count);
}

bool drop_unused_bones(restoration *work)
{
    const xr_import *const import = work->import;
    const xr_model all = work->asset->model;
    const uint32_t *const order = xr_bones_in_sdk_order(import->arena, &all);
    bool *const is_kept = find_weighted_bones(import->arena, &all);
    int32_t *const sources = XR_NEW(import->arena, int32_t, all.bone_count);
    /* Of each bone, its number among the kept ones, or that of the nearest above it. */
    int32_t *const holders = XR_NEW(import->arena, int32_t, all.bone_count);
    xr_model kept = {.bones = XR_NEW(import->arena, xr_bone, all.bone_count)};
    for (size_t i = 0; i < all.bone_count; i++) {
        is_kept[i] |= is_needed_without_weight(work, i);
        if (is_kept[i]) {
            holders[i] = (int32_t)kept.bone_count;
            sources[kept.bone_count] = (int32_t)i;
            kept.bones[kept.bone_count++] = all.bones[i];
        }
    }
    if (kept.bone_count == all.bone_count)
        return true;
    for (size_t i = 0; i < all.bone_count; i++) {
        const int32_t parent = all.bones[order[i]].parent;
        if (!is_kept[order[i]]) {
            holders[order[i]] = holders[parent];
        } else if (parent != XR_NO_PARENT) {
            xr_bone *const bone = &kept.bones[holders[order[i]]];
            bone->parent = holders[parent];
            if (!is_kept[parent])
                bone->local = xr_compose(xr_invert(kept.bones[bone->parent].world), bone->world);
        }
    }
    for (size_t i = 0; i < work->asset->motions.count; i++) {
        xr_motion *const motion = &work->asset->motions.items[i];
        motion->records = renumber_effect(import->arena, motion->records, &all, &kept);
    }
    work->dropped_bones = all.bone_count - kept.bone_count;
    xr_add_warning(import->warnings, work->dropped_bones,
                   "bones without weight or collision shape are left out");
    return replace_bones(work, kept, sources);
}
