/* What compiled and source skeletons have in common. */
#include "lint.h"

enum { NO_SHAPE, BOX, SPHERE, CYLINDER };
enum { RIGID_JOINT, NO_JOINT = 4, LAST_JOINT };
enum { NO_PHYSICS = 4 }; /* among the flags of a shape */

/* All three shapes are stored, and limits for any joint. Only those in use have to make sense. */
static bool is_in_use(const char *key, xr_text shape, bool has_joint)
{
    return strncmp(key, shape.data, shape.size) == 0 || strstr(key, "mass") ||
           (has_joint && strstr(key, "limit_"));
}

static bool must_be_positive(const char *key)
{
    return xr_word_index("box_half_size,sphere_radius,cylinder_radius,cylinder_height,mass",
                         xr_text_of(key)) >= 0;
}

/* Models that are only ever held on the screen have junk here, so none of it is an error. */
static void check_physics(lint *file, const xr_node *bone, int64_t shape, int64_t joint)
{
    const xr_text name = xr_word_at("none,box,sphere,cylinder", (uint64_t)shape);
    if (xr_get_integer(bone, "shape_flags") & NO_PHYSICS)
        return;
    for (const xr_node *record = bone->first; record; record = record->next) {
        if (record->kind != XR_FIELD ||
            !is_in_use(record->key, name, joint != RIGID_JOINT && joint != NO_JOINT))
            continue;
        for (size_t i = 0; i < record->shape->width; i++) {
            const float value = xr_cell_float(record, 0, i);
            if (isfinite(value) && (value > 0 || !must_be_positive(record->key)))
                continue;
            REPORT(file, "bone_physics", bone,
                   "%s holds %g, which breaks the physics of the model; give it a %s value, or set "
                   "shape_type to none",
                   record->key, (double)value, isfinite(value) ? "positive" : "real");
            return;
        }
    }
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
            check_physics(file, bone, shape, joint);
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
