/* What compiled and source skeletons have in common. */
#include "lint.h"

enum { NO_SHAPE, BOX, SPHERE, CYLINDER, LAST_JOINT = 5, NO_PHYSICS = 4 };

static bool is_positive(float value)
{
    return value > 0 && value <= BONE_REACH;
}

static bool has_volume(const xr_node *bone, int64_t shape)
{
    const xr_vec3 half = xr_get_vec3(bone, "box_half_size");
    if (shape == BOX)
        return is_positive(half.x) && is_positive(half.y) && is_positive(half.z) &&
               xr_is_finite(xr_get_vec3(bone, "box_center"));
    if (shape == SPHERE)
        return is_positive(xr_get_float(bone, "sphere_radius")) &&
               xr_is_finite(xr_get_vec3(bone, "sphere_center"));
    return is_positive(xr_get_float(bone, "cylinder_radius")) &&
           is_positive(xr_get_float(bone, "cylinder_height")) &&
           xr_is_finite(xr_get_vec3(bone, "cylinder_center"));
}

/* Models that are only ever held on the screen have junk here, so none of it is an error. */
static void check_physics(lint *file, const xr_node *bone, int64_t shape)
{
    const float mass = xr_get_float(bone, "mass");
    if (xr_get_integer(bone, "shape_flags") & NO_PHYSICS)
        return;
    if (!has_volume(bone, shape))
        REPORT(file, "bone_physics", bone,
               "the bone's %.*s has no usable size or place, which breaks the physics of the "
               "model; give it one, or set shape_type to none",
               XR_SHOW(xr_word_at("none,box,sphere,cylinder", (uint64_t)shape)));
    else if (xr_record(bone, "mass") &&
             (!(mass > 0) || isinf(mass) || !xr_is_finite(xr_get_vec3(bone, "center_of_mass"))))
        REPORT(file, "bone_physics", bone,
               "the bone has a shape but no usable mass (%g kg) or centre of mass, which breaks "
               "the physics of the model; give it both",
               (double)mass);
}

void check_bone_settings(lint *file, const xr_node *bones)
{
    XR_BRANCHES (bone, bones) {
        const int64_t shape = xr_get_integer(bone, "shape_type");
        const int64_t joint = xr_get_integer(bone, "joint_type");
        if (shape > CYLINDER)
            REPORT(file, "bone_type", bone,
                   "shape_type %u is not known; choose none, box, sphere or cylinder",
                   (uint32_t)shape);
        else if (joint > LAST_JOINT)
            REPORT(file, "bone_type", bone,
                   "joint_type %u is not known; choose rigid, cloth, joint, wheel, none or slider",
                   (uint32_t)joint);
        else if (shape != NO_SHAPE)
            check_physics(file, bone, shape);
    }
    check_bone_materials(file, bones);
}

static bool check_pose(lint *file, const xr_node *bone)
{
    return check_numbers(file, xr_record(bone, "bind_offset"), 3, BONE_REACH) &&
           check_numbers(file, xr_record(bone, "bind_rotation"), 3, WORLD_REACH);
}

bool check_skeleton(lint *file, const xr_node *bones)
{
    const xr_names names = xr_names_of(file->job->arena, bones);
    const bool is_source = is_format(file, "object");
    const xr_node *root = NULL;
    uint32_t count = 0;
    bool is_sound = true;
    XR_BRANCHES (bone, bones) {
        const char *const parent = xr_get_string(bone, "parent");
        const xr_named *const first = xr_names_find(&names, xr_get_string(bone, "name"));
        check_length(file, xr_record(bone, "name"), NAME_BUFFER);
        is_sound &= check_pose(file, bone);
        if (++count != (first ? first->value : 0))
            REPORT(file, "bone_repeated", bone,
                   "an earlier bone has this name, so the game confuses them; rename one");
        if (parent[0] && (!is_source || xr_names_find(&names, parent)))
            continue;
        if (root)
            REPORT(file, "bone_root", bone,
                   "the bone has no parent, but `%s` is already the root; give one a parent",
                   shown(file, xr_get_string(root, "name")));
        is_sound &= !root;
        root = root ? root : bone;
    }
    if (!root)
        REPORT(file, "bone_root", bones, "no bone is the root; leave the parent of one bone empty");
    if (count > MOST_BONES)
        REPORT(file, "bone_count", bones,
               "there are %u bones, and the game can show only %d; remove or merge %u", count,
               MOST_BONES, count - MOST_BONES);
    check_bone_settings(file, bones);
    return is_sound && root;
}

void check_partition_count(lint *file)
{
    const xr_node *const partitions = xr_branch(file->root, "partitions");
    if (xr_count_branches(partitions) > MOST_PARTITIONS)
        REPORT(file, "partition_count", partitions,
               "there are %zu partitions, and the game has room for %d; merge some",
               xr_count_branches(partitions), MOST_PARTITIONS);
}
