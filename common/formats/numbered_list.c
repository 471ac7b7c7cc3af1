#include "formats/numbered_list.h"

#include "formats/model_records.h"

void xr_add_number_columns(xr_numbered_list *list, const xr_node *table, size_t first, size_t width)
{
    for (size_t i = first; table && i < first + width; i++) {
        xr_number_column found = {table, table->shape->columns[i]};
        if (strcmp(found.column.name, "bone") == 0)
            found.column.type = XR_U16; /* the engine ignores the upper half */
        xr_put(&list->columns, &found, sizeof found);
    }
}

void xr_add_named_number_columns(xr_numbered_list *list, const xr_node *table, const char *prefix)
{
    for (size_t i = 0; table && i < table->shape->width; i++)
        if (strncmp(table->shape->columns[i].name, prefix, strlen(prefix)) == 0)
            xr_add_number_columns(list, table, i, 1);
}

void xr_visit_list(const xr_list_visitor *visitor, xr_numbered_list *list)
{
    if (list->items && (list->columns.size > 0 || list->elsewhere || list->cannot_follow))
        visitor->visit(visitor->context, list);
    xr_buffer_free(&list->columns);
}

/* `bone_or_part` is a bone for an effect motion, and a partition for any other. */
static void add_motions(xr_numbered_list *list, const xr_node *root, bool effects)
{
    XR_BRANCHES (motion, xr_branch(root, "motions"))
        if ((xr_get_integer(motion, "bone_or_part") & UINT16_MAX) != XR_ALL_PARTS &&
            ((xr_motion_flags(motion) & XR_MOTION_FX) != 0) == effects)
            xr_add_number_columns(list, xr_record(motion, "bone_or_part"), 0, 1);
}

static void add_vertices(xr_numbered_list *list, const xr_node *visual)
{
    xr_add_named_number_columns(list, xr_record(xr_branch(visual, "vertices"), "vertex"), "bone");
    XR_BRANCHES (child, xr_branch(visual, "children"))
        add_vertices(list, child);
    XR_BRANCHES (level, xr_branch(visual, "lods"))
        add_vertices(list, level);
}

static void visit_bones_and_partitions(const xr_list_visitor *visitor, const xr_node *root,
                                       xr_numbered_list *bones)
{
    add_motions(bones, root, true);
    XR_BRANCHES (old, xr_branch(root, "partitions_v0"))
        xr_add_number_columns(bones, xr_record(old, "bone_id"), 0, 1);
    xr_visit_list(visitor, bones);
    xr_numbered_list partitions = {xr_newest_branch(root, "partitions"), .what = "partition"};
    add_motions(&partitions, root, false);
    xr_visit_list(visitor, &partitions);
}

void xr_list_numbered_in_compiled_model(const xr_list_visitor *visitor, const xr_node *root)
{
    const xr_node *const partition = xr_branch_from(xr_first(xr_branch(root, "partitions")));
    xr_numbered_list bones = {xr_branch(root, "bones"), .what = "bone"};
    /* The oldest motions do not name their bones. */
    bones.cannot_follow = xr_record(partition, "track") && !xr_record(partition, "bone");
    if (xr_motion_refs_of(root))
        bones.elsewhere = "all models that share an .omf with this one need the same order";
    add_vertices(&bones, root);
    visit_bones_and_partitions(visitor, root, &bones);
}

void xr_list_numbered_in_source_model(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_numbered_list bones = {xr_newest_branch(root, "bones"), "bone", .in_sdk_order = true};
    visit_bones_and_partitions(visitor, root, &bones);
    uint32_t index = 0;
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        xr_numbered_list vmaps = {xr_newest_branch(mesh, "vmaps"), "vmap", .outer = index++};
        xr_add_number_columns(&vmaps, xr_record(xr_branch(mesh, "vmrefs"), "vmref"), 0, 1);
        xr_visit_list(visitor, &vmaps);
    }
}
