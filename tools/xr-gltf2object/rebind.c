/* Moves the bone weights and motions of a model over to another skeleton, in such a way that the
 * mesh and its movements look the same. --drop-unused-bones is one use of that. */
#include "restore.h"

typedef struct {
    const xr_model *from, *to;
    const int32_t *sources;
    const uint32_t *from_order, *to_order; /* parents first */
    xr_pose *offsets;                      /* of each new bone, in the space of its source */
    xr_pose *from_world, *to_world;        /* at the current frame */
} transfer;

bool is_untouched(xr_pose now, xr_pose before)
{
    const xr_quat turn = xr_multiply(xr_conjugate(now.rotation), before.rotation);
    return xr_is_near(now.position, before.position, 1e-4F * (1 + xr_length(before.position))) &&
           xr_is_near((xr_vec3){turn.x, turn.y, turn.z}, (xr_vec3){0}, 1e-4F);
}

const xr_node *renumber_effect(xr_arena *arena, const xr_node *records, const xr_model *from,
                               const xr_model *to)
{
    const size_t number = (size_t)xr_get_integer(records, "bone_or_part");
    if (!(xr_motion_flags(records) & XR_MOTION_FX) || number >= from->bone_count)
        return records;
    /* A compiled motion has the bone's place in the model; a source, the SDK's number for it. */
    const bool is_compiled = xr_record(records, "frames") != NULL;
    const uint32_t *const order = xr_bones_in_sdk_order(arena, from);
    const uint32_t *const numbers = xr_sdk_numbers(arena, to);
    const xr_names names = xr_index_bones_by_name(arena, to);
    int32_t bone = (int32_t)(is_compiled ? number : order[number]);
    while (bone != XR_NO_PARENT && !xr_names_find(&names, from->bones[bone].name))
        bone = from->bones[bone].parent;
    const uint32_t place =
        bone == XR_NO_PARENT ? 0 : xr_names_find(&names, from->bones[bone].name)->value - 1;
    xr_tree tree;
    xr_node *const copy = xr_start_tree(&tree, arena);
    xr_add_integer(&tree, copy, "bone_or_part", is_compiled ? place : numbers[place]);
    for (const xr_node *node = records->first; node; node = node->next)
        if (node->kind != XR_BRANCH && strcmp(node->key, "bone_or_part") != 0)
            xr_add_copy(&tree, copy, node);
    return copy;
}

/* The weights of a bone that the new skeleton lacks go to bone 0. */
static void move_weights(const restoration *work, const transfer *bones)
{
    uint16_t *const numbers = XR_NEW(work->import->arena, uint16_t, bones->from->bone_count);
    for (size_t i = 0; i < bones->to->bone_count; i++)
        if (bones->sources[i] != XR_NOT_FOUND)
            numbers[bones->sources[i]] = (uint16_t)i;
    for (xr_mesh *mesh = bones->from->meshes; mesh; mesh = mesh->next) {
        const bool has_weights = mesh->links != NULL;
        if (!has_weights)
            mesh->links = XR_NEW(work->import->arena, xr_links, mesh->vertex_count);
        xr_add_warning(work->import->warnings, !has_weights,
                       "meshes have no skin, so they follow the original's root bone");
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            xr_links *const links = &mesh->links[i];
            for (size_t link = 0; has_weights && link < XR_MOST_LINKS; link++)
                links->bones[link] = numbers[links->bones[link]];
            if (!has_weights)
                *links = (xr_links){{(uint16_t)bones->to_order[0]}, {1}};
        }
    }
}

static xr_pose within_parent(const xr_pose *world, int32_t parent, xr_pose local)
{
    return parent == XR_NO_PARENT ? local : xr_compose(world[parent], local);
}

/* Returns a new bone's pose in its parent's space. Where the parent is the same as before, this
 * avoids the model's space, whose rounding would make a still track move. */
static xr_pose new_pose(const transfer *bones, size_t bone, const xr_pose *old_poses)
{
    const int32_t source = bones->sources[bone], parent = bones->to->bones[bone].parent;
    if (source == XR_NOT_FOUND)
        return bones->to->bones[bone].local;
    const int32_t old_parent = bones->from->bones[source].parent;
    if (parent == XR_NO_PARENT)
        return xr_compose(bones->from_world[source], bones->offsets[bone]);
    if (old_parent != XR_NO_PARENT && bones->sources[parent] == old_parent)
        return xr_compose(xr_invert(bones->offsets[parent]),
                          xr_compose(old_poses[source], bones->offsets[bone]));
    return xr_compose(xr_invert(bones->to_world[parent]),
                      xr_compose(bones->from_world[source], bones->offsets[bone]));
}

/* The reader gives a motion a track for each bone, in their order, with a key for each frame. */
static bool move_tracks(const restoration *work, const transfer *bones, xr_motion *motion)
{
    const xr_track *const old = motion->tracks;
    xr_pose *const old_poses = XR_NEW(work->import->arena, xr_pose, bones->from->bone_count);
    if (!xr_make_tracks(work->import, motion, bones->to))
        return false;
    for (size_t frame = 0; frame < motion->frame_count; frame++) {
        for (size_t i = 0; i < bones->from->bone_count; i++) {
            const uint32_t bone = bones->from_order[i];
            old_poses[bone] = (xr_pose){old[bone].positions[frame], old[bone].rotations[frame]};
            bones->from_world[bone] =
                within_parent(bones->from_world, bones->from->bones[bone].parent, old_poses[bone]);
        }
        for (size_t i = 0; i < bones->to->bone_count; i++) {
            const uint32_t bone = bones->to_order[i];
            const xr_pose pose = new_pose(bones, bone, old_poses);
            bones->to_world[bone] =
                within_parent(bones->to_world, bones->to->bones[bone].parent, pose);
            motion->tracks[bone].positions[frame] = pose.position;
            motion->tracks[bone].rotations[frame] = xr_unit_quat(pose.rotation);
        }
    }
    return true;
}

bool replace_bones(restoration *work, xr_model skeleton, const int32_t *sources)
{
    const xr_import *const import = work->import;
    xr_model *const model = &work->asset->model;
    const transfer bones = {.from = model,
                            .to = &skeleton,
                            .sources = sources,
                            .from_order = xr_bones_in_sdk_order(import->arena, model),
                            .to_order = xr_bones_in_sdk_order(import->arena, &skeleton),
                            .offsets = XR_NEW(import->arena, xr_pose, skeleton.bone_count),
                            .from_world = XR_NEW(import->arena, xr_pose, model->bone_count),
                            .to_world = XR_NEW(import->arena, xr_pose, skeleton.bone_count)};
    move_weights(work, &bones);
    for (size_t i = 0; i < skeleton.bone_count; i++) {
        const xr_pose now = skeleton.bones[i].world;
        const xr_pose before = sources[i] == XR_NOT_FOUND ? now : model->bones[sources[i]].world;
        bones.offsets[i] =
            is_untouched(now, before) ? XR_IDENTITY : xr_compose(xr_invert(before), now);
    }
    for (size_t i = 0; i < work->asset->motions.count; i++)
        if (!move_tracks(work, &bones, &work->asset->motions.items[i]))
            return false;
    model->bones = skeleton.bones;
    model->bone_count = skeleton.bone_count;
    return true;
}

bool *find_weighted_bones(xr_arena *arena, const xr_model *model)
{
    bool *const has_weight = XR_NEW(arena, bool, model->bone_count);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++)
            for (size_t link = 0; link < XR_MOST_LINKS; link++)
                has_weight[mesh->links[i].bones[link]] |= mesh->links[i].weights[link] > 0;
    return has_weight;
}

/* A rig in a 3D program has bones that only help to animate the others, and the game takes no more
 * than 64 bones in all. */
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
        is_kept[i] |= all.bones[i].parent == XR_NO_PARENT || has_shape(&all.bones[i]) ||
                      (work->like && i < work->like->model.bone_count);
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
