#include "model/fit.h"

#include "formats/edit.h"
#include "game/engine_limits.h"
#include "model/read.h"

/* In metres. The physics engine takes no box that is flat. */
#define LEAST_HALF_SIZE 0.005F
/* Weights that differ by less are equal but for rounding. */
#define SAME_WEIGHT 1e-4F

void xr_set_floats(xr_tree *tree, xr_node *parent, const char *key, const void *values,
                   size_t count)
{
    static const char *const specs[] = {"f32", XR_VEC2, XR_VEC3, XR_VEC4};
    xr_node *const old = xr_record(parent, key);
    xr_node *const record = old ? old : xr_add_node(tree, parent, key, XR_FIELD);
    record->kind = XR_FIELD;
    record->count = 1;
    record->shape = xr_shape_of(&tree->shapes, tree->arena,
                                count > XR_COUNT(specs) ? XR_AXES : specs[count - 1]);
    record->data = (const uint8_t *)xr_copy(tree->arena, values, count * sizeof(float));
}

xr_bone_points xr_start_bone_points(xr_arena *arena, const xr_model *skeleton)
{
    const xr_bone_points sorted = {arena, XR_NEW(arena, xr_pose, skeleton->bone_count),
                                   XR_NEW(arena, xr_points, skeleton->bone_count)};
    for (size_t i = 0; i < skeleton->bone_count; i++)
        sorted.to_bone[i] = xr_invert(skeleton->bones[i].world);
    return sorted;
}

/* Of bones with equal weights, this returns the first. */
static size_t heaviest_bone(const xr_links *links)
{
    size_t bone = links->bones[0];
    float most = 0;
    for (size_t i = 0; i < XR_MOST_LINKS && most < 0.5F; i++) {
        float weight = 0;
        for (size_t same = i; same < XR_MOST_LINKS; same++)
            weight += links->bones[same] == links->bones[i] ? links->weights[same] : 0;
        if (weight > most + SAME_WEIGHT) {
            bone = links->bones[i];
            most = weight;
        }
    }
    return bone;
}

size_t xr_add_bone_point(xr_bone_points *sorted, xr_vec3 position, const xr_links *links)
{
    const size_t bone = heaviest_bone(links);
    const xr_vec3 point = xr_apply(sorted->to_bone[bone], position);
    if (xr_is_finite(point))
        XR_APPEND(sorted->arena, sorted->points[bone], point);
    return bone;
}

const xr_points *xr_points_of_bones(xr_arena *arena, const xr_model *model)
{
    xr_bone_points sorted = xr_start_bone_points(arena, model);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++)
            xr_add_bone_point(&sorted, mesh->vertices[i].position, &mesh->links[i]);
    return sorted.points;
}

void xr_set_bone_box(xr_tree *tree, xr_node *bone, xr_points points)
{
    const xr_turned_box box = xr_box_around(points);
    xr_set_floats(tree, bone, "bounds_axes", box.axes, 9);
    xr_set_floats(tree, bone, "bounds_center", &box.center, 3);
    xr_set_floats(tree, bone, "bounds_half_size", &box.half_size, 3);
}

bool xr_extend_by_bone_box(xr_extent *extent, const xr_bone *bone)
{
    float axes[9];
    xr_get_floats(bone->records, "bounds_axes", axes, XR_COUNT(axes));
    const xr_vec3 half = xr_get_vec3(bone->records, "bounds_half_size");
    const float lengths[] = {half.x, half.y, half.z};
    const xr_vec3 centre = xr_apply(bone->world, xr_get_vec3(bone->records, "bounds_center"));
    xr_vec3 reach = {0};
    for (size_t i = 0; i < 3; i++) {
        const xr_vec3 axis = {axes[3 * i], axes[3 * i + 1], axes[3 * i + 2]};
        const xr_vec3 edge = xr_rotate(bone->world.rotation, xr_scale(axis, lengths[i]));
        reach = xr_add(reach, (xr_vec3){fabsf(edge.x), fabsf(edge.y), fabsf(edge.z)});
    }
    xr_extend(extent, xr_subtract(centre, reach));
    xr_extend(extent, xr_add(centre, reach));
    return xr_is_within(reach, XR_BONE_REACH) &&
           xr_is_within(xr_get_vec3(bone->records, "bounds_center"), XR_BONE_REACH);
}

float xr_set_bone_shape(xr_tree *tree, xr_node *bone, xr_points points)
{
    const xr_turned_box box = xr_box_around(points);
    const xr_vec3 half = {fmaxf(box.half_size.x, LEAST_HALF_SIZE),
                          fmaxf(box.half_size.y, LEAST_HALF_SIZE),
                          fmaxf(box.half_size.z, LEAST_HALF_SIZE)};
    xr_node *const type = xr_record(bone, "shape_type");
    xr_set_words(type ? type : xr_add_node(tree, bone, "shape_type", XR_WORDS), "box");
    xr_set_floats(tree, bone, "box_axes", box.axes, 9);
    xr_set_floats(tree, bone, "box_center", &box.center, 3);
    xr_set_floats(tree, bone, "box_half_size", &half, 3);
    xr_set_floats(tree, bone, "center_of_mass", &box.center, 3);
    return 8 * half.x * half.y * half.z;
}

/* The state of refitting one model. A LOD model inside another has its own. */
typedef struct {
    xr_tree *tree;
    const xr_fit_choice *choice;
    xr_error *error;
    xr_model model;
    xr_bone_points sorted;
    bool *is_bone_chosen;
} fitter;

/* What a mesh or a group of meshes holds. */
typedef struct {
    xr_extent box;
    bool is_chosen;
} contents;

static bool is_chosen(const xr_fit_choice *choice, const xr_node *vertices)
{
    return !choice->is_chosen || choice->is_chosen(choice->context, vertices);
}

static void set_box(xr_tree *tree, xr_node *holder, xr_extent box)
{
    if (!xr_record(holder, "box_min") || box.low.x > box.high.x)
        return;
    xr_set_floats(tree, holder, "box_min", &box.low, 3);
    xr_set_floats(tree, holder, "box_max", &box.high, 3);
}

/* The sphere is the one around the box, as the SDK makes it. */
static void set_sphere(xr_tree *tree, xr_node *holder, xr_extent box)
{
    const xr_vec3 half = xr_scale(xr_subtract(box.high, box.low), 0.5F);
    const xr_vec3 center = xr_add(box.low, half);
    const float radius = xr_length(half);
    if (!xr_record(holder, "sphere_center") || box.low.x > box.high.x)
        return;
    xr_set_floats(tree, holder, "sphere_center", &center, 3);
    xr_set_floats(tree, holder, "sphere_radius", &radius, 1);
}

static contents measure_mesh(fitter *state, const xr_node *visual)
{
    contents found = {XR_NO_EXTENT, is_chosen(state->choice, xr_branch(visual, "vertices"))};
    state->model.meshes = state->model.last_mesh = NULL;
    xr_read_ogf_meshes(&state->model, state->tree->arena, visual, state->error);
    for (const xr_mesh *mesh = state->model.meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const xr_vec3 position = mesh->vertices[i].position;
            if (xr_is_finite(position))
                xr_extend(&found.box, position);
            if (mesh->links)
                state->is_bone_chosen[xr_add_bone_point(&state->sorted, position,
                                                        &mesh->links[i])] |= found.is_chosen;
        }
    }
    return found;
}

static void add_contents(contents *all, contents part)
{
    all->is_chosen |= part.is_chosen;
    if (part.box.low.x <= part.box.high.x) {
        xr_extend(&all->box, part.box.low);
        xr_extend(&all->box, part.box.high);
    }
}

static contents fit_model(fitter state, xr_node *visual);

static contents fit_visual(fitter *state, xr_node *visual)
{
    contents all = {XR_NO_EXTENT, false};
    if (xr_branch(visual, "vertices"))
        all = measure_mesh(state, visual);
    XR_BRANCHES (level, xr_branch(visual, "lods"))
        add_contents(&all, fit_visual(state, level));
    XR_BRANCHES (child, xr_branch(visual, "children"))
        add_contents(&all, xr_branch(child, "bones") ? fit_model(*state, child)
                                                     : fit_visual(state, child));
    /* Version 4 keeps the bounds in the header, and version 3 in chunks of their own. */
    XR_BRANCHES (chunk, all.is_chosen ? visual : NULL) {
        set_box(state->tree, chunk, all.box);
        set_sphere(state->tree, chunk, all.box);
    }
    return all;
}

static contents fit_model(fitter state, xr_node *visual)
{
    xr_arena *const arena = state.tree->arena;
    xr_read_skeleton(&state.model, arena, xr_branch(visual, "bones"));
    state.sorted = xr_start_bone_points(arena, &state.model);
    state.is_bone_chosen = XR_NEW(arena, bool, state.model.bone_count);
    const contents all = fit_visual(&state, visual);
    const xr_nodes bones = xr_list_branches(arena, xr_branch(visual, "bones"));
    for (size_t i = 0; i < bones.count && !state.choice->keeps_bone_boxes; i++)
        if (state.is_bone_chosen[i] || !state.choice->is_chosen)
            xr_set_bone_box(state.tree, bones.items[i], state.sorted.points[i]);
    XR_BRANCHES (lod, xr_branch(visual, "lod"))
        fit_model(state, lod);
    return all;
}

static void fit_source_mesh(xr_tree *tree, xr_node *mesh)
{
    const xr_node *const table = xr_record(xr_branch(mesh, "vertices"), "vertex");
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; table && i < table->count; i++) {
        const xr_vec3 point = {xr_cell_float(table, i, 0), xr_cell_float(table, i, 1),
                               xr_cell_float(table, i, 2)};
        if (xr_is_finite(point))
            xr_extend(&box, point);
    }
    set_box(tree, mesh, box);
}

bool xr_has_own_vertices(const xr_file *file, xr_error *error)
{
    XR_DESCENDANTS(node, xr_is_of_kind(file, XR_KIND_COMPILED_MODEL) ? file->tree.root : NULL)
    if (node->kind == XR_BRANCH &&
        xr_word_index("geometry,vertex_container,child_links,child_files,impostor,tree",
                      xr_text_of(node->key)) >= 0 &&
        xr_record(xr_branch(node->parent, "header"), "shader_id"))
        return xr_fail(error,
                       "%s: this is a piece of a level, or its vertices are in another file; "
                       "xr-level2gltf exports a level for editing",
                       xr_path_of(file->tree.arena, node));
    return true;
}

bool xr_refit_chosen_bounds(xr_file *file, const xr_fit_choice *choice, xr_error *error)
{
    if (!xr_has_own_vertices(file, error) || !xr_has_sound_geometry(file, error))
        return false;
    if (xr_is_of_kind(file, XR_KIND_COMPILED_MODEL))
        fit_model((fitter){.tree = &file->tree, .choice = choice, .error = error}, file->tree.root);
    XR_BRANCHES (mesh, xr_branch(file->tree.root, "meshes"))
        if (xr_branch(mesh, "vertices") && is_chosen(choice, xr_branch(mesh, "vertices")))
            fit_source_mesh(&file->tree, mesh);
    return !xr_failed(error);
}

bool xr_refit_bounds(xr_file *file, xr_error *error)
{
    return xr_refit_chosen_bounds(file, &(xr_fit_choice){0}, error);
}
