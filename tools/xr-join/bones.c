/* Copies the settings in a .bones file to the model's bones of the same names. */
#include "join.h"

#include "model/maths_grouping.h"

/* A joint limit of (low, high) in a .bones file, under sdk_limit_*, is (-high, -low) in an .ogf. */
static void set_compiled(xr_tree *tree, xr_node *bone, const xr_node *setting)
{
    if (strncmp(setting->key, "sdk_", 4) != 0) {
        xr_copy_values(xr_record(bone, setting->key), setting);
        return;
    }
    const float limit[] = {-xr_cell_float(setting, 0, 1), -xr_cell_float(setting, 0, 0),
                           xr_cell_float(setting, 0, 2), xr_cell_float(setting, 0, 3)};
    xr_copy_values(xr_record(bone, setting->key + 4),
                   xr_add_floats(tree, &(xr_node){0}, "", limit, 4));
}

/* A bone of an .object may lack the setting. It then goes before the records that describe how the
 * bone's chunks are stored. */
static void set_source(xr_tree *tree, xr_node *bone, const xr_node *setting)
{
    xr_node *before = NULL;
    for (xr_node *node = bone->first;
         node && xr_word_index("chunk_order,raw,compression,stored_bytes,stored_size,stored_id",
                               xr_text_of(node->key)) < 0;
         node = node->next)
        before = node;
    if (xr_record(bone, setting->key))
        xr_copy_values(xr_record(bone, setting->key), setting);
    else
        xr_move_after(xr_add_copy(tree, bone, setting), bone, before);
}

static void take_partitions(xr_tree *tree, const xr_node *partitions)
{
    xr_remove_all(tree->root, "partitions,partitions_v0");
    xr_node *const chunk = xr_add_chunk(tree, "partitions", "transform,description");
    XR_BRANCHES (partition, partitions)
        xr_add_copy(tree, chunk, partition);
}

bool join_bones(xr_job *job, const xr_file *file)
{
    joiner *const join = job->context;
    xr_tree *const tree = &join->result.tree;
    const bool compiled = xr_has_format(&join->result, "ogf");
    if (!join->bones.items) {
        join->bones = xr_list_branches(&join->arena, xr_branch(tree->root, "bones"));
        join->bone_numbers = xr_names_of(&join->arena, xr_branch(tree->root, "bones"));
    }
    const xr_nodes bones = join->bones;
    size_t found = 0, missing = 0;
    XR_BRANCHES (given, xr_branch(file->tree.root, "bones")) {
        xr_node *const bone =
            xr_node_at(bones, xr_find_number(&join->bone_numbers, xr_get_string(given, "name")));
        ++*(bone ? &found : &missing);
        for (const xr_node *setting = bone ? given->first : NULL; setting; setting = setting->next)
            if (setting->kind == XR_ASSET ||
                (setting->kind == XR_FIELD && strncmp(setting->key, "stored_", 7) != 0))
                (compiled ? set_compiled : set_source)(tree, bone, setting);
    }
    if (found == 0)
        return xr_fail(&job->error, "the model has none of its bones; bones are matched by name, "
                                    "and xr-sub name OLD NEW renames one");
    xr_say_count(job, missing, "bones that the model lacks are left out");

    const xr_node *const partitions = xr_branch(file->tree.root, "partitions");
    if (xr_first(partitions) && (compiled || missing > 0 || found < bones.count))
        xr_say_count(job, xr_count_branches(partitions),
                     compiled
                         ? "partitions, which a compiled model has with its motions, are left out"
                         : "partitions for another set of bones are left out");
    else if (xr_first(partitions))
        take_partitions(tree, partitions);
    return true;
}
