/* Cuts a polygon, which may be concave, into triangles. The method is ear clipping, in the plane of
 * the two axes along which the polygon is widest. An ear is a corner that can be cut off as a
 * triangle with no other corner inside it. */
#include "model/maths.h"

typedef struct {
    double x, y;
    uint32_t before, after;
    bool is_ear;
} corner;

typedef struct {
    corner *corners;
    uint32_t *dents; /* the corners that were not convex at first: only they can lie in an ear */
    size_t dent_count;
} ring;

xr_vec3 xr_polygon_area(const xr_vec3 *corners, size_t count)
{
    xr_vec3 sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = xr_add(sum, xr_cross(xr_subtract(corners[i - 1], corners[0]),
                                   xr_subtract(corners[i], corners[0])));
    return sum;
}

static void flatten(corner *flat, const xr_vec3 *corners, size_t count)
{
    const xr_vec3 area = xr_polygon_area(corners, count);
    const float sizes[] = {area.x, area.y, area.z};
    size_t normal = 0;
    for (size_t axis = 1; axis < 3; axis++)
        normal = fabsf(sizes[axis]) > fabsf(sizes[normal]) ? axis : normal;
    for (size_t i = 0; i < count; i++) {
        const float coordinates[] = {corners[i].x, corners[i].y, corners[i].z};
        const double x = (double)coordinates[(normal + 1) % 3],
                     y = (double)coordinates[(normal + 2) % 3];
        flat[i] = (corner){x, sizes[normal] < 0 ? -y : y, (uint32_t)((i + count - 1) % count),
                           (uint32_t)((i + 1) % count), false};
    }
}

static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* A polygon with a hole passes twice through the ends of the cut that leads to it. */
static bool is_ear(const ring *polygon, size_t at)
{
    const corner *const all = polygon->corners, *const b = &all[at];
    const corner *const a = &all[b->before], *const c = &all[b->after];
    if (!(turn(a, b, c) > 0))
        return false;
    for (size_t i = 0; i < polygon->dent_count; i++) {
        const uint32_t dent = polygon->dents[i];
        const corner *const p = &all[dent];
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            all[p->before].after == dent && !coincide(p, a) && !coincide(p, b) && !coincide(p, c))
            return false;
    }
    return true;
}

/* A polygon that crosses itself may have no ear. Then any corner is cut off. */
static void clip_ears(const ring *polygon, size_t count, uint32_t *triangles)
{
    corner *const all = polygon->corners;
    for (size_t i = 0; i < count; i++)
        all[i].is_ear = is_ear(polygon, i);
    for (uint32_t at = 1; count >= 3; count--) {
        for (size_t tried = 0; tried < xr_min(count, XR_MOST_CONCAVE_CORNERS) && !all[at].is_ear;
             tried++)
            at = all[at].after;
        const uint32_t before = all[at].before, after = all[at].after;
        *triangles++ = before;
        *triangles++ = at;
        *triangles++ = after;
        all[before].after = after;
        all[after].before = before;
        all[before].is_ear = is_ear(polygon, before);
        all[after].is_ear = is_ear(polygon, after);
        at = after;
    }
}

bool xr_triangulate(const xr_vec3 *corners, size_t count, uint32_t *triangles, xr_buffer *scratch)
{
    ring polygon = {xr_room(scratch, count * (sizeof(corner) + sizeof(uint32_t))), NULL, 0};
    polygon.dents = (void *)(polygon.corners + count);
    flatten(polygon.corners, corners, count);
    bool is_concave = false;
    for (uint32_t i = 0; i < count; i++) {
        const corner *const all = polygon.corners;
        const double bend = turn(&all[all[i].before], &all[i], &all[all[i].after]);
        is_concave |= bend < 0;
        if (bend <= 0)
            polygon.dents[polygon.dent_count++] = i;
    }
    if (count > XR_MOST_CONCAVE_CORNERS) {
        if (is_concave)
            return false;
        polygon.dent_count = 0;
    }
    clip_ears(&polygon, count, triangles);
    return true;
}
