/* Works out the tangents of triangles and vertices, which model.h describes. */
#include "model/model.h"

xr_tangents xr_face_tangents(const xr_vertex *a, const xr_vertex *b, const xr_vertex *c)
{
    const xr_vec3 ab = xr_subtract(b->position, a->position);
    const xr_vec3 ac = xr_subtract(c->position, a->position), none = {0};
    const float u1 = b->u - a->u, v1 = b->v - a->v, u2 = c->u - a->u, v2 = c->v - a->v;
    const float area = xr_uv_area(a, b, c), share = isnormal(area) ? 1 / area : 0;
    return (xr_tangents){
        xr_unit(xr_subtract(xr_scale(ab, v2 * share), xr_scale(ac, v1 * share)), none),
        xr_unit(xr_subtract(xr_scale(ac, u1 * share), xr_scale(ab, u2 * share)), none)};
}

/* Returns the unit vector nearest to `direction` that is at right angles to `normal`. */
static xr_vec3 perpendicular(xr_vec3 direction, xr_vec3 normal, xr_vec3 otherwise)
{
    const xr_vec3 rest = xr_subtract(direction, xr_scale(normal, xr_dot(direction, normal)));
    return xr_unit(xr_dot(rest, rest) > 1e-6F ? rest : otherwise, otherwise);
}

xr_tangents xr_square_tangents(xr_tangents sums, xr_vec3 normal)
{
    const xr_vec3 unit = xr_unit(normal, (xr_vec3){0, 1, 0});
    const xr_vec3 aside = fabsf(unit.x) < 0.5F ? (xr_vec3){1, 0, 0} : (xr_vec3){0, 1, 0};
    const xr_vec3 tangent = perpendicular(sums.tangent, unit, xr_cross(unit, aside));
    return (xr_tangents){tangent, perpendicular(sums.binormal, unit, xr_cross(unit, tangent))};
}
