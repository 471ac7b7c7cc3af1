#include "camera.h"

static const float degree = (float)(XR_PI / 180), filled = 0.92F;

/* The result is proportional to the total area that all triangles show in this view. */
static double area_seen(const stage *set, view from)
{
    const xr_vec3 back = direction_of(from);
    double area = 0;
    for (size_t number = 0; number < set->pieces.count; number++) {
        const piece *const part = &set->pieces.items[number];
        for (size_t i = 0; i < part->mesh->triangle_count; i++) {
            const uint32_t *const at = part->mesh->indices + 3 * i;
            const xr_vec3 a = placed_vertex(part, at[0]);
            const float one = xr_dot(back, xr_cross(xr_subtract(placed_vertex(part, at[1]), a),
                                                    xr_subtract(placed_vertex(part, at[2]), a)));
            area += isfinite(one) ? fabs((double)one) : 0;
        }
    }
    return area;
}

/* A long model, such as a rifle, is seen more from its side, and a flat one from above. If much
 * more of it shows from the left than from the right, as with a pane of glass, it is seen from
 * there. */
view natural_view(const stage *set, xr_extent box)
{
    const xr_vec3 size = xr_subtract(box.high, box.low);
    const bool is_flat = 4 * size.y < fminf(size.x, size.z);
    const view usual = {clamp(xr_atan2(size.z, size.x) / degree, 30, 65),
                        set->is_landscape || is_flat ? 40 : 20};
    const view other = {-usual.azimuth, usual.elevation};
    return !set->is_landscape && area_seen(set, other) > 1.5 * area_seen(set, usual) ? other
                                                                                     : usual;
}

xr_vec3 direction_of(view from)
{
    const float around = from.azimuth * degree, above = from.elevation * degree;
    /* The direction is never quite vertical, so that the azimuth still decides which way is up. */
    const float level = fmaxf(xr_cos(above), 1e-4F);
    return (xr_vec3){-xr_sin(around) * level, xr_sin(above), xr_cos(around) * level};
}

/* Returns false, and leaves the box as it is, if the shape cannot be drawn. */
static bool extend_by_shape(xr_extent *box, const camera *eye, const xr_vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_drawable(points[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        xr_extend(box, eye ? project(eye, points[i]) : points[i]);
    return true;
}

stage_bounds measure_stage(const stage *set, const camera *eye)
{
    stage_bounds found = {XR_NO_EXTENT, 0};
    bool only_glows = true;
    for (size_t i = 0; i < set->pieces.count; i++)
        only_glows &= set->pieces.items[i].material.alpha_mode == GLOWING;
    for (size_t i = 0; i < set->pieces.count; i++) {
        const piece *const part = &set->pieces.items[i];
        if (!only_glows && part->material.alpha_mode == GLOWING)
            continue;
        for (size_t triangle = 0; triangle < part->mesh->triangle_count; triangle++) {
            const uint32_t *const at = part->mesh->indices + 3 * triangle;
            const xr_vec3 corners[] = {placed_vertex(part, at[0]), placed_vertex(part, at[1]),
                                       placed_vertex(part, at[2])};
            found.undrawable += !extend_by_shape(&found.box, eye, corners, 3);
        }
    }
    for (size_t i = 0; i < set->strokes.count; i++) {
        const xr_vec3 ends[] = {set->strokes.items[i].from, set->strokes.items[i].to};
        found.undrawable += !extend_by_shape(&found.box, eye, ends, 2);
    }
    return found;
}

camera frame_stage(const stage *set, xr_extent box, xr_vec3 back, float radii, uint32_t width,
                   uint32_t height)
{
    const xr_vec3 half = xr_scale(xr_subtract(box.high, box.low), 0.5F);
    const float radius = fmaxf(sqrtf(xr_dot(half, half)), 1e-6F);
    const xr_vec3 right = xr_unit((xr_vec3){-back.z, 0, back.x}, (xr_vec3){-1, 0, 0});
    camera eye = {.target = xr_add(box.low, half),
                  .right = right,
                  .up = xr_cross(right, back),
                  .back = back,
                  .distance = radii * radius,
                  .scale = 1 / radius,
                  .width = width,
                  .height = height};
    const xr_extent seen = measure_stage(set, &eye).box;
    const xr_vec3 size = xr_subtract(seen.high, seen.low);
    const float zoom = filled / fmaxf(fmaxf(size.x / (float)width, size.y / (float)height), 1e-6F);
    eye.scale *= zoom;
    eye.centre_x = (float)width / 2 - (seen.low.x + size.x / 2) * zoom;
    eye.centre_y = (float)height / 2 - (seen.low.y + size.y / 2) * zoom;
    return eye;
}
