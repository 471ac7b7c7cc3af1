/* What compiled and source skeletons have in common. */
#include "lint.h"

enum { MOST_BONES = 64, MOST_PARTITIONS = 4, LAST_SHAPE = 3, LAST_JOINT = 5 };

void check_bone_types(lint *file, const xr_node *bones)
{
    XR_BRANCHES (bone, bones)
        if (xr_get_integer(bone, "shape_type") > LAST_SHAPE ||
            xr_get_integer(bone, "joint_type") > LAST_JOINT)
            REPORT(file, "bone_type", bone, "the %s is of no known type",
                   xr_get_integer(bone, "shape_type") > LAST_SHAPE ? "shape" : "joint");
}

void check_skeleton(lint *file, const xr_node *bones)
{
    const xr_names names = xr_names_of(file->job->arena, bones);
    const bool is_source = is_format(file, "object");
    const xr_node *root = NULL;
    uint32_t count = 0;
    XR_BRANCHES (bone, bones) {
        const char *const parent = xr_get_string(bone, "parent");
        const xr_named *const first = xr_names_find(&names, xr_get_string(bone, "name"));
        if (++count != (first ? first->value : 0))
            REPORT(file, "bone_repeated", bone, "an earlier bone has this name");
        if (parent[0] && (!is_source || xr_names_find(&names, parent)))
            continue;
        if (root)
            REPORT(file, "bone_root", bone, "a second root: `%s` has no parent either",
                   shown(file, xr_get_string(root, "name")));
        root = root ? root : bone;
    }
    if (!root)
        REPORT(file, "bone_root", bones, "there is no bone without a parent");
    if (count > MOST_BONES)
        REPORT(file, "bone_count", bones, "there are %u bones; the most is %d", count, MOST_BONES);
    check_bone_types(file, bones);
}

void check_partition_count(lint *file)
{
    const xr_node *const partitions = xr_branch(file->root, "partitions");
    if (xr_count_branches(partitions) > MOST_PARTITIONS)
        REPORT(file, "partition_count", partitions, "there are %zu partitions; the most is %d",
               xr_count_branches(partitions), MOST_PARTITIONS);
}

void check_userdata(lint *file)
{
    xr_names sections = {.arena = file->job->arena};
    XR_RECORDS (line, xr_branch(file->root, "userdata"), "text") {
        xr_text rest = xr_ltx_statement(xr_text_of(line->text));
        if (rest.size == 0 || rest.data[0] != '[')
            continue;
        const xr_text header = xr_next_piece(&rest, ']');
        const char *const name = xr_copy(file->job->arena, header.data, header.size);
        xr_named *const entry = name ? xr_names_add(&sections, name) : NULL;
        if (entry && !rest.data)
            REPORT(file, "userdata", line, "`%s` lacks its closing bracket", shown(file, name));
        else if (entry && entry->value++ > 0)
            REPORT(file, "userdata", line, "the section %s] is repeated", shown(file, name));
    }
}
