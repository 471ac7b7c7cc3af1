#include "camera.h"

static const float degree = (float)(XR_PI / 180), filled = 0.92F;

/* In proportion to the area of all faces as they are seen from afar. */
static double area_seen(const stage *set, view from)
{
    const xr_vec3 back = direction_of(from);
    size_t count = 0;
    const piece *const pieces = stage_pieces(set, &count);
    double area = 0;
    for (const piece *part = pieces; count-- > 0; part++) {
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

/* A long thing, such as a rifle, is turned towards its side, and a flat one is seen from above.
 * A pane of glass that would be edge-on is seen from the other hand. */
view natural_view(const stage *set, xr_extent box)
{
    const xr_vec3 size = xr_subtract(box.high, box.low);
    const bool is_flat = 4 * size.y < fminf(size.x, size.z);
    const view usual = {clamp(atan2f(size.z, size.x) / degree, 30, 65),
                        set->is_landscape || is_flat ? 40 : 20};
    const view other = {-usual.azimuth, usual.elevation};
    return !set->is_landscape && area_seen(set, other) > 1.5 * area_seen(set, usual) ? other
                                                                                     : usual;
}

xr_vec3 direction_of(view from)
{
    const float around = from.azimuth * degree, above = from.elevation * degree;
    /* Never quite upright, so that the azimuth still says which way is up on the picture. */
    const float level = fmaxf(cosf(above), 1e-4F);
    return (xr_vec3){-sinf(around) * level, sinf(above), cosf(around) * level};
}

typedef struct {
    const camera *eye;
    xr_extent seen;
} outline;

static void extend_outline(void *context, xr_vec3 point)
{
    outline *const so_far = context;
    xr_extend(&so_far->seen, project(so_far->eye, point));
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
    outline found = {&eye, XR_NO_EXTENT};
    each_point(set, extend_outline, &found);
    const xr_vec3 size = xr_subtract(found.seen.high, found.seen.low);
    const float zoom = filled / fmaxf(fmaxf(size.x / (float)width, size.y / (float)height), 1e-6F);
    eye.scale *= zoom;
    eye.centre_x = (float)width / 2 - (found.seen.low.x + size.x / 2) * zoom;
    eye.centre_y = (float)height / 2 - (found.seen.low.y + size.y / 2) * zoom;
    return eye;
}
