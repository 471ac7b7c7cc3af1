/* Checks the bounding boxes and spheres. The game uses them to decide what is in view, so a model
 * that reaches out of its bounds may vanish while the player looks at it. */
#include "lint.h"

#include "model/fit.h"

#define RECOMPUTING "compute new bounds with xr-fit FILE -o NEW"

static const float BOX_SLACK = 0.1F, BONE_SLACK = 0.5F, LEAST_RADIUS = 0.1F;
static const float ROUNDING = 0.001F; /* metres */

static float greatest(xr_vec3 a)
{
    return fmaxf(fmaxf(a.x, a.y), a.z);
}

xr_extent box_of(const xr_node *bounds)
{
    return (xr_extent){xr_get_vec3(bounds, "box_min"), xr_get_vec3(bounds, "box_max")};
}

xr_extent extent_of(const xr_node *vertices, float most)
{
    const size_t size = vertices->shape->size;
    const uint8_t *at = vertices->data + vertices->shape->columns[0].offset;
    xr_extent extent = XR_NO_EXTENT;
    float sum = 0; /* a NaN leaves the extent as it is, but shows in the sum */
    for (size_t left = vertices->count; left > 0; left--, at += size) {
        const xr_vec3 point = {xr_f32(at), xr_f32(at + 4), xr_f32(at + 8)};
        xr_extend(&extent, point);
        sum += point.x + point.y + point.z;
    }
    const float farthest = fmaxf(greatest(extent.high), greatest(xr_scale(extent.low, -1)));
    return isnan(sum) || farthest > most ? XR_NO_EXTENT : extent;
}

xr_extent check_positions(lint *file, const xr_node *vertices, float most)
{
    const xr_extent extent = extent_of(vertices, most);
    if (is_empty(extent))
        check_vertex_range(file, vertices, "x", 3, most);
    return extent;
}

/* Returns how far the vertices reach out of the bounds. Real models do so a little without harm, so
 * anything up to the fraction `slack` of their size counts as 0, at whatever scale. */
static float overhang(xr_extent vertices, xr_extent bounds, float slack)
{
    if (is_empty(vertices))
        return 0;
    if (!xr_is_finite(bounds.low) || !xr_is_finite(bounds.high))
        return INFINITY;
    const float most = fmaxf(greatest(xr_subtract(bounds.low, vertices.low)),
                             greatest(xr_subtract(vertices.high, bounds.high)));
    return most > fmaxf(ROUNDING, slack * greatest(xr_subtract(vertices.high, vertices.low))) ? most
                                                                                              : 0;
}

static bool check_bounds_numbers(lint *file, const xr_node *bounds)
{
    static const char *const keys[] = {"box_min", "box_max", "sphere_center"};
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        if (!check_numbers(file, xr_record(bounds, keys[i]), 3, XR_WORLD_REACH))
            return false;
    return check_numbers(file, xr_record(bounds, "sphere_radius"), 1, XR_WORLD_REACH);
}

bool check_overhang(lint *file, const xr_node *bounds, xr_extent extent)
{
    const xr_vec3 centre = xr_get_vec3(bounds, "sphere_center");
    const xr_vec3 reach = xr_scale((xr_vec3){1, 1, 1}, xr_get_float(bounds, "sphere_radius"));
    const float past_box = overhang(extent, box_of(bounds), BOX_SLACK);
    const float past_sphere =
        overhang(extent, (xr_extent){xr_subtract(centre, reach), xr_add(centre, reach)}, BOX_SLACK);
    if (past_box == 0 && past_sphere == 0)
        return true;
    const bool is_level = is_format(file, "level");
    return REPORT(file, "stale_bounds", bounds,
                  "the vertices reach %.3g m out of the %s's %s, so the game may hide it while it "
                  "is in view; %s",
                  (double)(past_box > 0 ? past_box : past_sphere), is_level ? "visual" : "model",
                  past_box > 0 ? "box" : "sphere",
                  is_level ? "widen it, or compile the level again" : RECOMPUTING);
}

bool check_bounds(lint *file, const xr_node *bounds, xr_extent extent)
{
    return (is_empty(extent) || check_overhang(file, bounds, extent)) &&
           check_bounds_numbers(file, bounds);
}

/* The game hides a skeleton as a whole, but also skips a mesh whose sphere looks too small. */
void check_skinned_bounds(lint *file, const xr_node *header, xr_extent extent)
{
    const float radius = xr_get_float(header, "sphere_radius");
    const float size = greatest(xr_subtract(extent.high, extent.low));
    if (check_bounds_numbers(file, header) && radius < LEAST_RADIUS * size / 2)
        REPORT(file, "stale_bounds", header,
               "sphere_radius is %g for a mesh %.3g m across, so the game takes it for too small "
               "to draw; " RECOMPUTING,
               (double)radius, (double)size);
}

/* Once a skeleton has been posed, its box is the one around the boxes of its bones. */
void check_bone_bounds(lint *file, const xr_model *skeleton, xr_extent extent)
{
    xr_extent boxes = XR_NO_EXTENT;
    for (size_t i = 0; i < skeleton->bone_count; i++) {
        if (!xr_extend_by_bone_box(&boxes, &skeleton->bones[i])) {
            REPORT(file, "stale_bounds", skeleton->bones[i].records,
                   "the bone's bounds are not finite or reach beyond %d m, so the game misjudges "
                   "when the model is in view; " RECOMPUTING,
                   XR_BONE_REACH);
            return;
        }
    }
    const float past = overhang(extent, boxes, BONE_SLACK);
    if (past > 0)
        REPORT(file, "stale_bounds", skeleton->bones[0].records->parent,
               "the vertices reach %.3g m out of the bounds of the bones, so the game may hide the "
               "model while it is in view; " RECOMPUTING,
               (double)past);
}

void check_level_box(lint *file, xr_extent extent)
{
    const float past = overhang(extent, box_of(file->root), BOX_SLACK);
    if (past > 0 && isfinite(past))
        REPORT(file, "stale_bounds", file->root,
               "the vertices reach %.3g m out of the box, which the game takes for the edge of the "
               "level; widen box_min and box_max",
               (double)past);
}
