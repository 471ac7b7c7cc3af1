/* Scales and mirrors the collision shapes of a bone, since an X-Ray bone cannot itself be scaled or
 * mirrored. It also measures the bounding boxes that show whether a model was resized. */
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
