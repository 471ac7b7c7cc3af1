#include "formats/edit.h"
#include "formats/object.h"
#include "formats/parts.h"
#include "formats/positions.h"

/* Adds the `width` columns from `first` of a table, which may be NULL. */
static void add_columns(xr_numbered_list *list, const xr_node *table, size_t first, size_t width)
{
    for (size_t i = first; table && i < first + width; i++) {
        xr_number_column found = {table, table->shape->columns[i]};
        if (strcmp(found.column.name, "bone") == 0)
            found.column.type = XR_U16; /* all that the engine reads of it */
        xr_put(&list->columns, &found, sizeof found);
    }
}

static void add_named_columns(xr_numbered_list *list, const xr_node *table, const char *prefix)
{
    for (size_t i = 0; table && i < table->shape->width; i++)
        if (strncmp(table->shape->columns[i].name, prefix, strlen(prefix)) == 0)
            add_columns(list, table, i, 1);
}

static void finish(const xr_file *file, xr_list_visitor visitor, xr_numbered_list *list)
{
    file->tree.arena->failed |= list->columns.failed;
    if (list->items && (list->columns.size > 0 || list->elsewhere || list->cannot_follow))
        visitor.visit(visitor.context, list);
    xr_buffer_free(&list->columns);
}

/* An effect starts at a bone, and any other motion plays on a partition. */
static void add_motions(xr_numbered_list *list, const xr_node *root, bool effects)
{
    XR_BRANCHES (motion, xr_branch(root, "motions"))
        if ((xr_get_integer(motion, "bone_or_part") & UINT16_MAX) != XR_ALL_PARTS &&
            ((xr_motion_flags(motion) & XR_MOTION_FX) != 0) == effects)
            add_columns(list, xr_record(motion, "bone_or_part"), 0, 1);
}

static void add_vertices(xr_numbered_list *list, const xr_node *visual)
{
    add_named_columns(list, xr_record(xr_branch(visual, "vertices"), "vertex"), "bone");
    XR_BRANCHES (child, xr_branch(visual, "children"))
        add_vertices(list, child);
    XR_BRANCHES (level, xr_branch(visual, "lods"))
        add_vertices(list, level);
}

static void visit_bones(const xr_file *file, xr_list_visitor visitor)
{
    const xr_node *const root = file->tree.root;
    const xr_node *const partition = xr_branch_from(xr_first(xr_branch(root, "partitions")));
    const bool is_source = xr_has_format(file, "object");
    xr_numbered_list bones = {xr_newest(root, "bones"), "bone", .in_sdk_order = is_source,
                              /* The oldest motions do not name their bones. */
                              .cannot_follow =
                                  xr_record(partition, "track") && !xr_record(partition, "bone")};
    if (!is_source)
        add_vertices(&bones, root);
    if (!is_source && xr_motion_refs_of(root))
        bones.elsewhere = "all models that share an .omf with this one need the same order";
    add_motions(&bones, root, true);
    XR_BRANCHES (old, xr_branch(root, "partitions_v0"))
        add_columns(&bones, xr_record(old, "bone_id"), 0, 1);
    finish(file, visitor, &bones);
}

static void visit_model(const xr_file *file, xr_list_visitor visitor)
{
    const xr_node *const root = file->tree.root;
    visit_bones(file, visitor);
    xr_numbered_list partitions = {xr_newest(root, "partitions"), .what = "partition"};
    add_motions(&partitions, root, false);
    finish(file, visitor, &partitions);
    uint32_t index = 0;
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        xr_numbered_list vmaps = {xr_newest(mesh, "vmaps"), "vmap", .outer = index++};
        add_columns(&vmaps, xr_record(xr_branch(mesh, "vmrefs"), "vmref"), 0, 1);
        finish(file, visitor, &vmaps);
    }
}

static void visit_level(const xr_file *file, xr_list_visitor visitor)
{
    const xr_node *const root = file->tree.root;
    xr_numbered_list shaders = {xr_branch(root, "shaders"), .what = "shader"};
    xr_numbered_list visuals = {xr_branch(root, "visuals"), .what = "visual"};
    xr_numbered_list sectors = {xr_branch(root, "sectors"), "sector",
                                .elsewhere = "the sector_id in level.cform must change too"};
    XR_BRANCHES (visual, visuals.items) {
        add_columns(&shaders, xr_record(xr_branch(visual, "header"), "shader_id"), 0, 1);
        add_columns(&visuals, xr_record(xr_branch(visual, "child_links"), "visual"), 0, 1);
    }
    XR_BRANCHES (sector, sectors.items)
        add_columns(&visuals, xr_record(sector, "visual"), 0, 1);
    add_named_columns(&shaders, xr_record(xr_branch(root, "glows"), "glow"), "shader_id");
    add_columns(&sectors, xr_record(xr_branch(root, "portals"), "portal"), 0, 2);
    finish(file, visitor, &shaders);
    finish(file, visitor, &visuals);
    finish(file, visitor, &sectors);
}

static void visit_geometry(const xr_file *file, xr_list_visitor visitor)
{
    static const char *const lists[][2] = {{"vertex_buffers", "vertex buffer"},
                                           {"index_buffers", "index buffer"},
                                           {"window_sets", "window set"}};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        finish(file, visitor,
               &(xr_numbered_list){xr_branch(file->tree.root, lists[i][0]), lists[i][1],
                                   .elsewhere = "the numbers in the level must change too"});
}

static void visit_grass(const xr_file *file, xr_list_visitor visitor)
{
    xr_numbered_list models = {xr_branch(file->tree.root, "models"), .what = "model"};
    add_named_columns(&models, xr_record(xr_branch(file->tree.root, "slots"), "slot"), "model");
    finish(file, visitor, &models);
}

void xr_each_numbered_list(const xr_file *file, xr_list_visitor visitor)
{
    if (xr_has_format(file, "ogf,omf,object"))
        visit_model(file, visitor);
    else if (xr_has_format(file, "level"))
        visit_level(file, visitor);
    else if (xr_has_format(file, "geom"))
        visit_geometry(file, visitor);
    else if (xr_has_format(file, "details"))
        visit_grass(file, visitor);
}
