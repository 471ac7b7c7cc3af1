/* Makes X-Ray bones of the nodes of a glTF: the joints of its skins, and animated nodes that move a
 * mesh. A bone cannot be scaled, and not every node is a bone, so scales and the nodes between two
 * bones are carried into the lower bone's pose. */
#include "exchange/gltf_read.h"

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

bool xr_make_rig(xr_gltf *gltf, xr_rig *rig, xr_gltf_nodes bones, bool adds_root)
{
    xr_model *const model = rig->model;
    if (bones.count > MOST_BONES)
        return XR_GLTF_REFUSE(
            gltf, bones.items[MOST_BONES]->json,
            "%zu bones are past the limit of %d; export only the bones that deform the mesh",
            bones.count, MOST_BONES);
    model->bone_count = bones.count + adds_root;
    model->bones = XR_NEW(gltf->import->arena, xr_bone, model->bone_count);
    rig->poses = XR_NEW(gltf->import->arena, xr_pose, model->bone_count);
    rig->steps = XR_NEW(gltf->import->arena, xr_rig_step, mark_steps(gltf));
    for (size_t i = 0; i < model->bone_count; i++) {
        model->bones[i] = (xr_bone){.name = "", .parent = XR_NO_PARENT};
        rig->poses[i] = XR_IDENTITY;
    }
    for (size_t i = 0; i < bones.count; i++)
        bones.items[i]->bone = (int32_t)(i + adds_root);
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

static void add_bone(const xr_gltf *gltf, xr_gltf_nodes *bones, xr_gltf_node *node)
{
    if (!node->is_bone)
        XR_APPEND(gltf->import->arena, *bones, node);
    node->is_bone = true;
}

/* A mesh without a skin moves with the nearest joint or animated node at or above it, so that
 * becomes a bone. Returns whether some mesh has no such node. */
static bool add_movers(const xr_gltf *gltf, xr_gltf_nodes *bones)
{
    xr_gltf_node **const movers = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    bool has_still_mesh = false;
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        xr_gltf_node *const above = node->parent ? movers[node->parent - gltf->nodes] : NULL;
        xr_gltf_node *const mover = node->is_bone || node->is_animated ? node : above;
        movers[node - gltf->nodes] = mover;
        const bool has_rigid_mesh =
            node->is_shown && node->mesh && !xr_json_get(node->json, "skin");
        if (has_rigid_mesh && mover)
            add_bone(gltf, bones, mover);
        has_still_mesh |= has_rigid_mesh && !mover;
    }
    return has_still_mesh;
}

/* Whether a root bone must be added. A model that xr exported with several roots keeps them. */
static bool needs_root(xr_gltf *gltf, bool has_joints, bool has_still_mesh)
{
    bool *const is_below = XR_NEW(gltf->import->arena, bool, gltf->node_count);
    size_t roots = 0, recorded = 0;
    for (size_t i = 0; i < gltf->node_count; i++) {
        const xr_gltf_node *const node = gltf->order[i];
        const bool has_parent = node->parent && is_below[node->parent - gltf->nodes];
        is_below[node - gltf->nodes] = has_parent || node->is_bone;
        roots += node->is_bone && !has_parent;
        recorded += node->is_bone && !has_parent && xr_gltf_records(gltf, node->json, true);
    }
    return (roots > 1 && recorded < roots) || (roots == 1 && has_still_mesh && !has_joints);
}

static void name_bones(xr_gltf *gltf, xr_model *model, const xr_gltf_nodes *bones)
{
    xr_names taken = {.arena = gltf->import->arena};
    xr_bone *const own = model->bones + (model->bone_count - bones->count);
    for (size_t i = 0; i < bones->count; i++) {
        const char *const name = xr_gltf_name(gltf, bones->items[i]->json);
        own[i].name = xr_unique_name(&taken, name[0] ? name : "bone");
        own[i].records = xr_first_with_records(xr_gltf_records(gltf, bones->items[i]->json, true));
        xr_add_warning(gltf->import->warnings, name[0] && own[i].name != name,
                       "bones that share a name get a number");
    }
    if (own != model->bones)
        model->bones->name = xr_unique_name(&taken, "root");
}

/* Whether a bone is sheared, or scaled more along one axis than along another. */
static bool is_uneven(const xr_placement *carry)
{
    xr_pose pose;
    xr_vec3 scale;
    return !xr_split_placement(carry, &pose, &scale) ||
           !xr_is_near((xr_vec3){fabsf(scale.x), scale.y, scale.z}, xr_scale(XR_UNSCALED, scale.z),
                       1e-3F * scale.z);
}

static void set_bind_pose(const xr_gltf *gltf, const xr_rig *rig)
{
    xr_bone *const bones = rig->model->bones;
    for (size_t i = 0; i < rig->model->bone_count; i++)
        bones[i].local = bones[i].world = rig->poses[i];
    for (const xr_rig_step *step = rig->steps; step < rig->steps + rig->step_count; step++) {
        xr_bone *const bone = step->node->is_bone ? &bones[step->node->bone] : NULL;
        if (bone && bone->parent != XR_NO_PARENT)
            bone->world = xr_compose(bones[bone->parent].world, bone->local);
        xr_add_warning(
            gltf->import->warnings, bone && step->carries && is_uneven(&step->carry),
            "bones are scaled unevenly, which is applied to the bind pose only; a motion "
            "that turns them does not stretch the mesh as glTF does");
    }
}

bool xr_gltf_read_skeleton(xr_gltf *gltf, const xr_gltf_skin *skins, xr_rig *rig)
{
    xr_gltf_nodes bones = {0};
    for (size_t i = 0; i < xr_json_size(xr_json_get(gltf->root, "skins")); i++)
        for (size_t joint = 0; joint < skins[i].joints.count; joint++)
            add_bone(gltf, &bones, skins[i].joints.items[joint]);
    const bool has_joints = bones.count > 0;
    const bool adds_root = needs_root(gltf, has_joints, add_movers(gltf, &bones));
    if (!xr_make_rig(gltf, rig, bones, adds_root))
        return false;
    name_bones(gltf, rig->model, &bones);
    set_bind_pose(gltf, rig);
    while (bones.count > 0 && rig->model->bones[rig->root].parent != XR_NO_PARENT)
        rig->root = rig->model->bones[rig->root].parent;
    return xr_gltf_ok(gltf);
}
