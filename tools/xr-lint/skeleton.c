/* What compiled and source skeletons have in common. */
#include "lint.h"

#include "game/bone_physics.h"

void check_bone_settings(lint *file, const xr_node *bones)
{
    XR_BRANCHES (bone, bones) {
        const xr_fault fault = xr_physics_fault(file->job->arena, bone);
        if (fault.message)
            REPORT(file, fault.rule, bone, "%s", fault.message);
    }
    check_bone_materials(file, bones);
}

static bool check_pose(lint *file, const xr_node *bone)
{
    return check_numbers(file, xr_record(bone, "bind_offset"), 3, XR_BONE_REACH) &&
           check_numbers(file, xr_record(bone, "bind_rotation"), 3, XR_WORLD_REACH);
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
        check_length(file, xr_record(bone, "name"), XR_NAME_BUFFER);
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
    if (count > XR_MOST_BONES)
        REPORT(file, "bone_count", bones,
               "there are %u bones, and the game can show only %d; remove or merge %u", count,
               XR_MOST_BONES, count - XR_MOST_BONES);
    check_bone_settings(file, bones);
    return is_sound && root;
}

void check_partition_count(lint *file)
{
    const xr_node *const partitions = xr_branch(file->root, "partitions");
    if (xr_count_branches(partitions) > XR_MOST_PARTITIONS)
        REPORT(file, "partition_count", partitions,
               "there are %zu partitions, and the game has room for %d; merge some",
               xr_count_branches(partitions), XR_MOST_PARTITIONS);
}
