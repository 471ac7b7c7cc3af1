/* Only the outermost points decide the size of a box, so the search tries its axes on a sample of
 * those. It starts from a few guesses, and turns the box in ever smaller steps while that helps. */
#include "model/maths_box.h"

enum { ROUNDS = 4, STEPS = 10, MOST_TURNS = 8 };

/* A turned box is taken if its volume is below this share of the upright one's. */
#define CLEARLY_SMALLER 0.95F

static const xr_turned_box upright = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static xr_turned_box box_along(const xr_vec3 axes[3], xr_points points)
{
    xr_extent reach = XR_NO_EXTENT;
    for (const xr_vec3 *at = points.items; at < points.items + points.count; at++)
        xr_extend(&reach,
                  (xr_vec3){xr_dot(*at, axes[0]), xr_dot(*at, axes[1]), xr_dot(*at, axes[2])});
    const xr_vec3 half = xr_scale(xr_subtract(reach.high, reach.low), 0.5F);
    const xr_vec3 middle = xr_add(reach.low, half);
    const xr_vec3 center = xr_add(xr_add(xr_scale(axes[0], middle.x), xr_scale(axes[1], middle.y)),
                                  xr_scale(axes[2], middle.z));
    return (xr_turned_box){{axes[0], axes[1], axes[2]}, center, half};
}

/* This is the volume with a thin skin added, so that flat boxes can be compared too. */
static float bulk(const xr_turned_box *box)
{
    const float skin = xr_length(box->half_size) / 100;
    return (box->half_size.x + skin) * (box->half_size.y + skin) * (box->half_size.z + skin);
}

/* Adds the lowest and the highest of the points along a direction to the sample. */
static void add_extremes(xr_points *sample, xr_points points, xr_vec3 direction)
{
    size_t lowest = 0, highest = 0;
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < points.count; i++) {
        const float height = xr_dot(points.items[i], direction);
        if (height < low) {
            low = height;
            lowest = i;
        }
        if (height > high) {
            high = height;
            highest = i;
        }
    }
    sample->items[sample->count++] = points.items[lowest];
    sample->items[sample->count++] = points.items[highest];
}

/* Tries the axes of which the first is along `edge`, and the second at right angles to `other`. */
static bool try_axes(xr_turned_box *best, xr_points sample, xr_vec3 edge, xr_vec3 other)
{
    const xr_vec3 x = xr_unit(edge, upright.axes[0]);
    const xr_vec3 any = xr_unit(xr_cross(upright.axes[2], x), upright.axes[1]);
    const xr_vec3 rough = xr_unit(xr_cross(other, x), any);
    const xr_vec3 z = xr_unit(xr_cross(x, rough), xr_cross(x, any));
    const xr_turned_box tried = box_along((const xr_vec3[]){x, xr_cross(z, x), z}, sample);
    const bool is_better = bulk(&tried) < bulk(best);
    if (is_better)
        *best = tried;
    return is_better;
}

/* Tries the sides of a large triangle: the two points that are farthest apart, and the point that
 * is farthest from the line through them. */
static void try_triangle(xr_turned_box *best, xr_points sample)
{
    xr_vec3 start = sample.items[0], base = {0}, side = {0};
    for (size_t i = 0; i < sample.count; i += 2) {
        const xr_vec3 span = xr_subtract(sample.items[i + 1], sample.items[i]);
        if (xr_dot(span, span) > xr_dot(base, base)) {
            start = sample.items[i];
            base = span;
        }
    }
    for (size_t i = 0; i < sample.count; i++) {
        const xr_vec3 span = xr_subtract(sample.items[i], start);
        if (xr_length(xr_cross(base, span)) > xr_length(xr_cross(base, side)))
            side = span;
    }
    const xr_vec3 normal = xr_unit(xr_cross(base, side), upright.axes[2]);
    try_axes(best, sample, base, normal);
    try_axes(best, sample, side, normal);
    try_axes(best, sample, xr_subtract(side, base), normal);
}

/* Tries a turn each way about each of the box's own axes. `slope` is the tangent of the angle. */
static bool try_turns(xr_turned_box *best, xr_points sample, float slope)
{
    bool has_shrunk = false;
    for (size_t i = 0; i < 6; i++) {
        const xr_vec3 *const axes = best->axes;
        const xr_vec3 turned =
            xr_add(axes[(i + 1) % 3], xr_scale(axes[(i + 2) % 3], i < 3 ? slope : -slope));
        has_shrunk |= try_axes(best, sample, axes[i % 3], turned);
    }
    return has_shrunk;
}

static void shrink(xr_turned_box *best, xr_points sample)
{
    for (int32_t step = 0; step < STEPS; step++)
        for (size_t turn = 0; turn < MOST_TURNS; turn++)
            if (!try_turns(best, sample, ldexpf(1, -step)))
                break;
}

xr_turned_box xr_box_around(xr_points points)
{
    static const xr_vec3 directions[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1}, {1, 1, 1},  {1, 1, -1},
                                         {1, -1, 1}, {-1, 1, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1},
                                         {1, 0, -1}, {0, 1, 1},  {0, 1, -1}};
    if (points.count == 0)
        return upright;
    xr_vec3 outermost[2 * (XR_COUNT(directions) + (size_t)3 * ROUNDS)];
    xr_points sample = {outermost, 0};
    for (size_t i = 0; i < XR_COUNT(directions); i++)
        add_extremes(&sample, points, directions[i]);
    const xr_turned_box plain = box_along(upright.axes, sample);
    xr_turned_box best = plain, tried = plain;
    try_triangle(&tried, sample);
    for (size_t round = 0; round < ROUNDS; round++) {
        shrink(&tried, sample);
        const float hoped = bulk(&tried);
        for (size_t i = 0; i < 3; i++)
            add_extremes(&sample, points, tried.axes[i]);
        tried = box_along(tried.axes, sample);
        if (bulk(&tried) < bulk(&best))
            best = tried;
        if (bulk(&tried) < 1.01F * hoped)
            break;
    }
    return bulk(&best) < CLEARLY_SMALLER * bulk(&plain) ? best : plain;
}
