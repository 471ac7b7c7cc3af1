/* Checks the bones of a model, whether it is compiled (.ogf) or a source file (.object, .bones). */
#include "lint.h"

#include "game/bone_physics.h"
#include "game/motion_limits.h"

static void report_any(lint *file, xr_fault fault)
{
    if (fault.message)
        REPORT(file, fault.rule, fault.node, "%s", fault.message);
}

void check_bone_settings(lint *file, const xr_node *bones)
{
    XR_BRANCHES (bone, bones)
        report_any(file, xr_physics_fault(file->arena, bone));
    check_bone_materials(file, bones);
}

static bool check_pose(lint *file, const xr_node *bone)
{
    return check_numbers(file, xr_record(bone, "bind_offset"), 3, XR_BONE_REACH) &&
           check_numbers(file, xr_record(bone, "bind_rotation"), 3, XR_WORLD_REACH);
}

bool check_skeleton(lint *file, const xr_node *bones)
{
    const xr_names names = xr_names_of(file->arena, bones);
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
                   "the bone has no parent, but `%s` is already the root, and the game aborts on a "
                   "second; give one of them a parent",
                   escaped(file, xr_get_string(root, "name")));
        is_sound &= !root;
        root = root ? root : bone;
    }
    if (!root)
        REPORT(file, "bone_root", bones,
               "no bone is the root, so the game aborts; leave the parent of one bone empty");
    if (count > XR_MOST_BONES)
        REPORT(file, "bone_count", bones,
               "there are %u bones, and the game can show and hide only %d; remove or merge %u",
               count, XR_MOST_BONES, count - XR_MOST_BONES);
    check_bone_settings(file, bones);
    return is_sound && root;
}

void check_partition_count(lint *file)
{
    report_any(file, xr_partition_count_fault(file->arena, file->root));
}
