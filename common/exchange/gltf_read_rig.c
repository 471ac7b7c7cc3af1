/* Turns poses of glTF nodes into poses of X-Ray bones. A bone cannot be scaled, and not every node
 * is a bone, so scales and the nodes between two bones are carried into the lower bone's pose. */
#include "exchange/gltf_read_skeleton.h"

enum { MOST_BONES = 4096 };

static bool is_unscaled(xr_vec3 scale)
{
    return xr_is_near(scale, XR_UNSCALED, 1e-5F);
}

static void take_step(xr_rig *rig, xr_rig_step *step)
{
    const xr_gltf_node *const node = step->node;
    const xr_rig_step *const above = node->parent ? &rig->steps[node->parent->step - 1] : NULL;
    const bool is_carried = above && above->carries;
    if (node->is_bone && !is_carried && is_unscaled(node->scale)) {
        rig->poses[node->bone] = step->pose;
        step->carries = false;
        return;
    }
    step->carry = xr_placement_of(step->pose, node->scale);
    step->carries = true;
    if (is_carried)
        step->carry = xr_place_within(&above->carry, &step->carry);
    else if (!node->is_bone)
        step->carries = !is_unscaled(node->scale) || step->pose.rotation.w != 1 ||
                        !xr_same_placement(&XR_UNMOVED, &step->carry) ||
                        !xr_same_place(step->pose.position, (xr_vec3){0});
    if (node->is_bone) {
        xr_vec3 scale;
        const bool is_square = xr_split_placement(&step->carry, &rig->poses[node->bone], &scale);
        const xr_placement back = xr_placement_of(xr_invert(rig->poses[node->bone]), XR_UNSCALED);
        step->carry =
            is_square ? xr_placement_of(XR_IDENTITY, scale) : xr_place_within(&back, &step->carry);
        step->carries = !is_square || !is_unscaled(scale);
    }
}

void xr_pose_rig(xr_rig *rig)
{
    for (size_t i = 0; i < rig->step_count; i++)
        take_step(rig, &rig->steps[i]);
}

/* Sets `step` to 1 on the bones and the nodes above them, and returns how many those are. */
static size_t mark_steps(xr_gltf *gltf)
{
    size_t count = 0;
    for (size_t i = gltf->node_count; i-- > 0;) {
        xr_gltf_node *const node = gltf->order[i];
        node->step |= node->is_bone;
        if (node->step && node->parent)
            node->parent->step = 1;
        count += node->step;
    }
    return count;
}

bool xr_make_rig(xr_gltf *gltf, xr_rig *rig, xr_gltf_node *const *bones, size_t count,
                 bool adds_root)
{
    xr_model *const model = rig->model;
    if (count > MOST_BONES)
        return XR_GLTF_REFUSE(
            gltf, bones[MOST_BONES]->json,
            "%zu bones are past the limit of %d; export only the bones that deform the mesh", count,
            MOST_BONES);
    model->bone_count = count + adds_root;
    model->bones = XR_NEW(gltf->import->arena, xr_bone, model->bone_count);
    rig->poses = XR_NEW(gltf->import->arena, xr_pose, model->bone_count);
    rig->steps = XR_NEW(gltf->import->arena, xr_rig_step, mark_steps(gltf));
    for (size_t i = 0; i < model->bone_count; i++) {
        model->bones[i] = (xr_bone){.name = "", .parent = XR_NO_PARENT};
        rig->poses[i] = XR_IDENTITY;
    }
    for (size_t i = 0; i < count; i++)
        bones[i]->bone = (int32_t)(i + adds_root);
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        const int32_t above = node->parent ? node->parent->bone : adds_root ? 0 : XR_NO_PARENT;
        *(node->is_bone ? &model->bones[node->bone].parent : &node->bone) = above;
        if (node->step) {
            rig->steps[rig->step_count++] = (xr_rig_step){.node = node, .pose = node->bind};
            node->step = (uint32_t)rig->step_count;
        }
    }
    xr_pose_rig(rig);
    return true;
}
