/* Scales and mirrors the collision shapes of a bone, since an X-Ray bone cannot itself be scaled or
 * mirrored. A shape follows its bone, so it stays behind when the user moves or resizes only the
 * mesh. This file measures bounding boxes to warn of that. */
#include "restore.h"

#include "formats/shared_layouts.h"

xr_extent extent_of(const xr_model *model, const xr_placement *seen_from)
{
    xr_extent box = XR_NO_EXTENT;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        for (size_t i = 0; i < mesh->vertex_count; i++)
            xr_extend(&box, xr_place_point(seen_from, mesh->vertices[i].position));
    return box;
}

bool is_same_extent(xr_extent now, xr_extent before, float share)
{
    const float most = share * xr_length(xr_subtract(before.high, before.low));
    return xr_is_near(now.low, before.low, most) && xr_is_near(now.high, before.high, most);
}

xr_extent old_extent_of(const restoration *work)
{
    const xr_node *const header = xr_branch(work->asset->like, "header");
    if (work->like)
        return extent_of(&work->like->model, NULL);
    return (xr_extent){xr_get_vec3(header, "box_min"), xr_get_vec3(header, "box_max")};
}

/* `shape_type` is a number in records from a file, and a word in records from a glTF. */
bool has_shape(const xr_bone *bone)
{
    return xr_get_integer(bone->records, "shape_type") != 0 ||
           xr_word_index("box,sphere,cylinder",
                         xr_text_of(xr_get_string(bone->records, "shape_type"))) >= 0;
}

static void replace_floats(xr_tree *tree, const char *key, const float *values, size_t count)
{
    if (!xr_record(tree->root, key))
        return;
    xr_remove(xr_record(tree->root, key));
    xr_add_floats(tree, tree->root, key, values, count);
}

static void replace_vec3(xr_tree *tree, const char *key, xr_vec3 value)
{
    replace_floats(tree, key, (const float[]){value.x, value.y, value.z}, 3);
}

static void scale_number(xr_tree *tree, const char *key, float factor)
{
    replace_floats(tree, key, &(float){xr_get_float(tree->root, key) * factor}, 1);
}

static void scale_box(xr_tree *tree, const xr_placement *change)
{
    enum { AXES = 9 };
    float *const numbers = XR_NEW(tree->arena, float, AXES);
    xr_placement box = {0};
    xr_get_floats(tree->root, "box_axes", numbers, AXES);
    memcpy(box.axes, numbers, sizeof box.axes);
    const xr_placement scaled = xr_place_within(change, &box);
    xr_pose pose;
    xr_vec3 stretch;
    xr_split_placement(&scaled, &pose, &stretch);
    if (!isnormal(stretch.x * stretch.y * stretch.z))
        return; /* an unused box, which the SDK leaves empty */
    const xr_vec3 half = xr_get_vec3(tree->root, "box_half_size");
    replace_vec3(tree, "box_half_size",
                 (xr_vec3){half.x * fabsf(stretch.x), half.y * stretch.y, half.z * stretch.z});
    box = xr_placement_of(pose, XR_UNSCALED);
    memcpy(numbers, box.axes, sizeof box.axes);
    xr_remove(xr_record(tree->root, "box_axes"));
    xr_add_table(tree, tree->root, "box_axes", XR_AXES, numbers, 1);
}

static void scale_cylinder(xr_tree *tree, const xr_placement *change, float scale)
{
    const xr_vec3 axis = xr_unit(xr_get_vec3(tree->root, "cylinder_direction"), (xr_vec3){0});
    const xr_vec3 scaled = xr_place_point(change, axis);
    const float stretch = isnormal(xr_length(scaled)) ? xr_length(scaled) : scale;
    replace_vec3(tree, "cylinder_direction", xr_scale(scaled, 1 / stretch));
    scale_number(tree, "cylinder_height", stretch);
    scale_number(tree, "cylinder_radius", scale * sqrtf(scale / stretch));
}

/* A mirrored bone has its x reversed, so turns about the other two axes go the other way. */
static void mirror_limits(xr_tree *tree)
{
    static const char *const keys[] = {"limit_y", "limit_z", "sdk_limit_y", "sdk_limit_z"};
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        float old[4];
        xr_get_floats(tree->root, keys[i], old, 4);
        replace_floats(tree, keys[i], (const float[]){-old[1], -old[0], old[2], old[3]}, 4);
    }
}

const xr_node *scale_shapes(xr_arena *arena, const xr_node *records, const xr_placement *change)
{
    static const char *const centres[] = {"box_center", "sphere_center", "cylinder_center",
                                          "center_of_mass"};
    const float scale = xr_mean_scale(change);
    if (!records || !isnormal(scale) || xr_same_placement(&XR_UNMOVED, change))
        return records;
    xr_tree tree;
    xr_node *const top = xr_start_tree(&tree, arena);
    tree.root = xr_add_copy(&tree, top, records);
    for (size_t i = 0; i < XR_COUNT(centres); i++)
        replace_vec3(&tree, centres[i], xr_place_point(change, xr_get_vec3(records, centres[i])));
    scale_box(&tree, change);
    scale_cylinder(&tree, change, scale);
    scale_number(&tree, "sphere_radius", scale);
    scale_number(&tree, "length", scale);
    if (xr_is_mirrored(change))
        mirror_limits(&tree);
    return tree.root;
}

/* A shape still fits if the box around its bone's vertices changes by less than this share. */
#define TOLERATED_SHARE 0.15F

/* For each bone, the box around the vertices that it moves most, after `to_bone`. */
static xr_extent *extents_of_bones(xr_arena *arena, const xr_model *model,
                                   const xr_placement *to_bone)
{
    xr_extent *const boxes = XR_NEW(arena, xr_extent, model->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        boxes[i] = XR_NO_EXTENT;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++) {
            xr_links links = mesh->links[i];
            xr_tidy_links(&links, XR_MOST_LINKS);
            /* Rounding decides between two equal weights, so both bones count. */
            for (size_t at = 0; at < XR_MOST_LINKS && links.weights[at] > 0.987F * links.weights[0];
                 at++)
                xr_extend(&boxes[links.bones[at]],
                          xr_place_point(&to_bone[links.bones[at]], mesh->vertices[i].position));
        }
    }
    return boxes;
}

static size_t count_stale_by_bone(const restoration *work, const xr_bone *old,
                                  const xr_placement *spaces)
{
    xr_arena *const arena = work->import->arena;
    const xr_model *const model = &work->asset->model, *const like = &work->like->model;
    xr_placement *const to_new = XR_NEW(arena, xr_placement, model->bone_count);
    xr_placement *const to_old = XR_NEW(arena, xr_placement, like->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        xr_invert_placement(&spaces[i], &to_new[i]);
    for (size_t i = 0; i < like->bone_count; i++)
        to_old[i] = xr_placement_of(xr_invert(like->bones[i].world), XR_UNSCALED);
    const xr_extent *const now = extents_of_bones(arena, model, to_new);
    const xr_extent *const before = extents_of_bones(arena, like, to_old);
    size_t count = 0;
    for (size_t i = 0; i < model->bone_count; i++) {
        const int32_t was = has_shape(&old[i]) && old[i].name
                                ? xr_find_exact_name(&work->like->bones, old[i].name)
                                : XR_NOT_FOUND;
        count +=
            was != XR_NOT_FOUND && xr_length(xr_subtract(before[was].high, before[was].low)) > 0 &&
            xr_is_finite(before[was].low) && !is_same_extent(now[i], before[was], TOLERATED_SHARE);
    }
    return count;
}

/* Without the original's mesh, only the size of the whole is known. */
static size_t count_stale_by_size(const restoration *work, const xr_model *result)
{
    const xr_extent before = old_extent_of(work), now = extent_of(&work->asset->model, NULL);
    const float ratio = xr_length(xr_subtract(now.high, now.low)) /
                        xr_length(xr_subtract(before.high, before.low)) / work->scale;
    size_t count = 0;
    for (size_t i = 0; i < result->bone_count; i++)
        count += has_shape(&result->bones[i]);
    return isnormal(ratio) && fabsf(xr_log(ratio)) > TOLERATED_SHARE ? count : 0;
}

void note_stale_shapes(const restoration *work, const xr_bone *old, const xr_placement *spaces,
                       const xr_model *result)
{
    const bool can_compare_bones = work->like && work->asset->model.bone_count > 0;
    xr_add_warning(
        work->import->warnings,
        can_compare_bones ? count_stale_by_bone(work, old, spaces)
                          : count_stale_by_size(work, result),
        "collision shapes may not fit any more, since the mesh around them has been moved "
        "or resized without their bones (xr-set changes box_center, box_half_size and so on)");
}
