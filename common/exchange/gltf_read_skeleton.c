/* Chooses the nodes of a glTF that become bones: the joints of its skins, and animated nodes that
 * move a mesh. It gives them names, their bind pose and, if they need one, a common root. */
#include "exchange/gltf_read_skeleton.h"

typedef struct {
    xr_gltf_node **nodes;
    size_t count, joint_count; /* the joints come first */
} bone_list;

static void add_bone(bone_list *bones, xr_gltf_node *node)
{
    if (!node->is_bone)
        bones->nodes[bones->count++] = node;
    node->is_bone = true;
}

static bool has_rigid_mesh(const xr_gltf_node *node)
{
    return node->is_shown && node->mesh && !xr_json_get(node->json, "skin");
}

/* A mesh without a skin moves with the nearest joint or animated node at or above it, so that
 * becomes a bone. Returns whether some mesh has no such node. */
static bool add_movers(const xr_gltf *gltf, bone_list *bones)
{
    xr_gltf_node **const movers = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    bool has_still_mesh = false;
    for (size_t i = 0; i < gltf->node_count; i++) {
        xr_gltf_node *const node = gltf->order[i];
        xr_gltf_node *const above = node->parent ? movers[node->parent - gltf->nodes] : NULL;
        xr_gltf_node *const mover = node->is_bone || node->is_animated ? node : above;
        movers[node - gltf->nodes] = mover;
        if (has_rigid_mesh(node) && mover)
            add_bone(bones, mover);
        has_still_mesh |= has_rigid_mesh(node) && !mover;
    }
    return has_still_mesh;
}

/* Whether a root bone must be added. A model that xr exported with several roots keeps them. */
static bool needs_root(xr_gltf *gltf, const bone_list *bones, bool has_still_mesh)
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
    return (roots > 1 && recorded < roots) || (roots == 1 && has_still_mesh && !bones->joint_count);
}

static void name_bones(xr_gltf *gltf, xr_model *model, const bone_list *bones)
{
    xr_names taken = {.arena = gltf->import->arena};
    xr_bone *const own = model->bones + (model->bone_count - bones->count);
    for (size_t i = 0; i < bones->count; i++) {
        const char *const name = xr_gltf_name(gltf, bones->nodes[i]->json);
        own[i].name = xr_unique_name(&taken, name[0] ? name : "bone");
        own[i].records = xr_first_with_records(xr_gltf_records(gltf, bones->nodes[i]->json, true));
        xr_add_warning(gltf->import->warnings, name[0] && own[i].name != name,
                       "bones that share a name get a number");
    }
    if (own != model->bones)
        model->bones->name = xr_unique_name(&taken, "root");
}

static void set_bind_pose(const xr_rig *rig)
{
    xr_bone *const bones = rig->model->bones;
    for (size_t i = 0; i < rig->model->bone_count; i++)
        bones[i].local = bones[i].world = rig->poses[i];
    for (const xr_rig_step *step = rig->steps; step < rig->steps + rig->step_count; step++) {
        xr_bone *const bone = step->node->is_bone ? &bones[step->node->bone] : NULL;
        if (bone && bone->parent != XR_NO_PARENT)
            bone->world = xr_compose(bones[bone->parent].world, bone->local);
    }
}

/* Counts the bones that are sheared, or scaled more along one axis than along another. */
static size_t count_uneven(const xr_rig *rig)
{
    size_t count = 0;
    for (const xr_rig_step *step = rig->steps; step < rig->steps + rig->step_count; step++) {
        xr_pose pose;
        xr_vec3 scale;
        if (step->node->is_bone && step->carries)
            count += !xr_split_placement(&step->carry, &pose, &scale) ||
                     !xr_is_near((xr_vec3){fabsf(scale.x), scale.y, scale.z},
                                 xr_scale(XR_UNSCALED, scale.z), 1e-3F * scale.z);
    }
    return count;
}

bool xr_gltf_read_skeleton(xr_gltf *gltf, const xr_gltf_skin *skins, xr_rig *rig)
{
    const xr_import *const import = gltf->import;
    bone_list bones = {XR_NEW(import->arena, xr_gltf_node *, gltf->node_count), 0, 0};
    for (size_t i = 0; i < xr_json_size(xr_json_get(gltf->root, "skins")); i++)
        for (size_t joint = 0; joint < skins[i].joint_count; joint++)
            add_bone(&bones, skins[i].joints[joint]);
    bones.joint_count = bones.count;
    const bool adds_root = needs_root(gltf, &bones, add_movers(gltf, &bones));
    if (!xr_make_rig(gltf, rig, bones.nodes, bones.count, adds_root))
        return false;
    name_bones(gltf, rig->model, &bones);
    set_bind_pose(rig);
    while (bones.count > 0 && rig->model->bones[rig->root].parent != XR_NO_PARENT)
        rig->root = rig->model->bones[rig->root].parent;
    xr_add_warning(
        import->warnings, count_uneven(rig),
        "bones are scaled unevenly, which is applied to the bind pose only; a motion that "
        "turns them does not stretch the mesh as glTF does");
    return xr_gltf_ok(gltf);
}
