#include "model/skin.h"

#include "formats/edit.h"
#include "formats/object.h"
#include "game/engine_limits.h"
#include "model/fit.h"
#include "model/read.h"
#include "record/outline.h"

static void add_visuals(xr_arena *arena, xr_nodes *meshes, xr_node *visual)
{
    if (xr_branch(visual, "vertices"))
        XR_APPEND(arena, *meshes, visual);
    XR_BRANCHES (child, xr_branch(visual, "children"))
        add_visuals(arena, meshes, child);
}

xr_nodes xr_list_meshes(const xr_file *file)
{
    xr_nodes meshes = {0};
    if (xr_is_of_kind(file, XR_KIND_SOURCE_MODEL))
        return xr_list_branches(file->tree.arena, xr_branch(file->tree.root, "meshes"));
    add_visuals(file->tree.arena, &meshes, file->tree.root);
    return meshes;
}

static bool is_plain_mesh(const xr_node *visual)
{
    return xr_get_integer(xr_branch(visual, "header"), "version") == 4 &&
           xr_branch(visual, "vertices") && xr_branch(visual, "indices") &&
           !xr_branch(visual, "bones") && !xr_branch(visual, "children");
}

bool xr_can_edit_meshes(const xr_file *file, xr_error *error)
{
    const xr_node *const root = file->tree.root;
    if (!xr_is_of_kind(file, XR_KIND_COMPILED_MODEL))
        return xr_has_sound_geometry(file, error);
    if (xr_get_integer(xr_branch(root, "header"), "version") != 4)
        return xr_fail(error, "the model is older than version 4, and stores its vertices in "
                              "another way; convert it with xr-ogf2object | xr-object2ogf");
    bool is_plain =
        xr_branch(root, "children") ? !xr_branch(root, "vertices") : is_plain_mesh(root);
    XR_BRANCHES (child, xr_branch(root, "children"))
        is_plain &= is_plain_mesh(child);
    return is_plain ? xr_has_sound_geometry(file, error)
                    : xr_fail(error, "the model is not a simple list of meshes; rebuild it with "
                                     "xr-ogf2object | xr-object2ogf");
}

bool xr_has_whole_windows(xr_arena *arena, const xr_node *mesh, xr_error *error)
{
    const xr_node *const windows = xr_record(xr_branch(mesh, "windows"), "window");
    for (size_t i = 0; windows && i < windows->count; i++)
        if (xr_cell(windows, i, 0) % 3 != 0)
            return xr_fail(error,
                           "%s: level of detail %zu starts inside a triangle; rebuild the model "
                           "with xr-ogf2object | xr-object2ogf",
                           xr_path_of(arena, windows), i);
    return true;
}

uint8_t *xr_writable_rows(xr_arena *arena, xr_node *table)
{
    const xr_bytes old = xr_value_bytes(table);
    uint8_t *const rows = (uint8_t *)xr_copy(arena, old.data, old.size);
    table->data = rows;
    return rows;
}

const xr_links *xr_links_of_mesh(xr_arena *arena, const xr_model *skeleton, const xr_node *mesh)
{
    xr_model model = {.bones = skeleton->bones, .bone_count = skeleton->bone_count};
    xr_read_ogf_meshes(&model, arena, mesh, &(xr_error){0});
    return model.meshes ? model.meshes->links : NULL;
}

void xr_renumber_vertex_bones(xr_arena *arena, const xr_node *mesh, const uint32_t *numbers)
{
    xr_node *const table = xr_record(xr_branch(mesh, "vertices"), "vertex");
    uint8_t *const rows = table ? xr_writable_rows(arena, table) : NULL;
    for (size_t i = 0; table && i < table->shape->width; i++) {
        xr_column column = table->shape->columns[i];
        if (strncmp(column.name, "bone", 4) != 0)
            continue;
        column.type = XR_U16; /* the engine ignores the upper half of a 32-bit bone number */
        for (size_t row = 0; row < table->count; row++) {
            uint8_t *const at = rows + row * table->shape->size;
            xr_store_cell(&column, at, numbers[xr_load_cell(&column, at)]);
        }
    }
}

size_t xr_count_far_vertices(const xr_node *vertices)
{
    size_t far = 0;
    for (size_t i = 0; vertices && i < vertices->count; i++)
        far += !xr_is_within((xr_vec3){xr_cell_float(vertices, i, 0), xr_cell_float(vertices, i, 1),
                                       xr_cell_float(vertices, i, 2)},
                             XR_SKINNED_REACH);
    return far;
}

static float shift_for(float low, float high)
{
    const float middle = floorf((low + high) / 2 + 0.5F);
    return (low < -XR_SKINNED_UV_REACH || high > XR_SKINNED_UV_REACH) && isfinite(middle) ? middle
                                                                                          : 0;
}

xr_vec3 xr_skinned_uv_shift(xr_extent uvs)
{
    const xr_vec3 size = xr_subtract(uvs.high, uvs.low);
    if (!(size.x < 2 * XR_SKINNED_UV_REACH && size.y < 2 * XR_SKINNED_UV_REACH))
        return (xr_vec3){0};
    return (xr_vec3){shift_for(uvs.low.x, uvs.high.x), shift_for(uvs.low.y, uvs.high.y), 0};
}

xr_names xr_index_weight_maps(xr_arena *arena, const xr_model *skeleton)
{
    xr_names owners = {.arena = arena};
    for (size_t i = skeleton->bone_count; i-- > 0;)
        xr_names_add(&owners, xr_get_string(skeleton->bones[i].records, "weight_map"))->value =
            (uint32_t)i + 1;
    return owners;
}

bool xr_holds_weights(const xr_node *vmap)
{
    return (xr_get_integer(vmap, "vmap_type") & 3) == XR_VMAP_WEIGHT;
}

const char *xr_name_weight_map(const xr_bone *bone)
{
    xr_node *const record = xr_record(bone->records, "weight_map");
    if (record && !record->text[0])
        record->text = bone->name;
    return record ? record->text : bone->name;
}

static void take_bounds(const xr_node *holder, const xr_node *fitted)
{
    static const char *const keys[] = {"box_min", "box_max", "sphere_center", "sphere_radius"};
    const xr_node *const header = xr_branch(holder, "header");
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_copy_values(xr_record(header ? header : holder, keys[i]),
                       xr_record(header ? xr_branch(fitted, "header") : fitted, keys[i]));
}

/* The game takes the box around the boxes of the bones for that of the model. The SDK's boxes may
 * miss a vertex by a little, so a tenth of the model's size is let pass. */
static bool do_bone_boxes_hold(const xr_model *model)
{
    xr_extent boxes = XR_NO_EXTENT;
    for (size_t i = 0; i < model->bone_count; i++)
        xr_extend_by_bone_box(&boxes, &model->bones[i]);
    xr_extent all = boxes;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; i < mesh->vertex_count; i++)
            xr_extend(&all, mesh->vertices[i].position);
    const float slack = 0.1F * xr_length(xr_subtract(all.high, all.low));
    return xr_is_within(xr_subtract(all.low, boxes.low), slack) &&
           xr_is_within(xr_subtract(all.high, boxes.high), slack);
}

/* In some models a box holds the vertices of other bones. If the edit has removed or shrunk such a
 * box, all are made anew. */
static bool refit_bones(xr_file *file, xr_stale_bounds stale, xr_error *error)
{
    const xr_nodes bones = xr_list_branches(file->tree.arena, xr_branch(file->tree.root, "bones"));
    xr_model model;
    if (!stale.has_lost_bones && !memchr(stale.bones, true, bones.count))
        return true;
    if (!xr_read_model(file, &model, error))
        return false;
    const xr_points *const points = xr_points_of_bones(file->tree.arena, &model);
    for (size_t i = 0; i < bones.count; i++)
        if (stale.bones[i])
            xr_set_bone_box(&file->tree, bones.items[i], points[i]);
    if (!do_bone_boxes_hold(&model))
        for (size_t i = 0; i < bones.count; i++)
            xr_set_bone_box(&file->tree, bones.items[i], points[i]);
    return true;
}

bool xr_refit_stale_bounds(xr_file *file, xr_stale_bounds stale, xr_error *error)
{
    xr_file fitted = *file;
    fitted.tree.root = xr_add_copy(&file->tree, &(xr_node){0}, file->tree.root);
    fitted.tree.root->parent = NULL;
    if (!xr_refit_chosen_bounds(&fitted, &(xr_fit_choice){.keeps_bone_boxes = true}, error))
        return false;
    if (stale.model)
        take_bounds(file->tree.root, fitted.tree.root);
    const xr_nodes meshes = xr_list_meshes(file), fitted_meshes = xr_list_meshes(&fitted);
    for (size_t i = 0; stale.meshes && i < meshes.count; i++)
        if (stale.meshes[i])
            take_bounds(meshes.items[i], xr_node_at(fitted_meshes, i));
    return !stale.bones || !xr_is_of_kind(file, XR_KIND_COMPILED_MODEL) ||
           refit_bones(file, stale, error);
}

static void append(xr_node *parent, xr_node *node)
{
    *(parent->last ? &parent->last->next : &parent->first) = node;
    node->parent = parent;
    parent->last = node;
}

void xr_set_items(xr_node *list, xr_nodes items)
{
    xr_node head = {0}, tail = {0}, *records = &head;
    for (xr_node *node = list->first; node; node = node->next) {
        if (node->kind == XR_BRANCH)
            records = &tail;
        else
            append(records, node);
    }
    xr_cut_after(&head, head.last);
    xr_cut_after(&tail, tail.last);
    xr_cut_after(list, NULL);
    for (xr_node *node = head.first; node; node = node->next)
        append(list, node);
    for (size_t i = 0; i < items.count; i++)
        append(list, items.items[i]);
    for (xr_node *node = tail.first; node; node = node->next)
        append(list, node);
    xr_cut_after(list, list->last);
}

void xr_forget_dumped_indices(const xr_node *root)
{
    XR_BRANCHES (bone, xr_newest_branch(root, "bones"))
        xr_remove(xr_record(bone, XR_DUMPED_INDEX));
    XR_BRANCHES (mesh, xr_branch(root, "meshes"))
        XR_BRANCHES (vmap, xr_newest_branch(mesh, "vmaps"))
            xr_remove(xr_record(vmap, XR_DUMPED_INDEX));
}
