#include "facet.h"

static xr_vec3 corner_of(const facet *face, size_t corner)
{
    return placed_vertex(face->piece, face->indices[corner]);
}

facet find_facet(const stage *set, const camera *eye, uint32_t number)
{
    const piece *part = set->pieces;
    for (size_t count = set->piece_count; count > 1; count -= count / 2)
        part += part[count / 2].first <= number ? count / 2 : 0;
    facet face = {part, part->mesh->indices + 3 * (number - part->first), .number = number};
    for (size_t i = 0; i < 3; i++)
        face.corners[i] = project(eye, corner_of(&face, i));
    face.is_reversed = is_anticlockwise(face.corners) != xr_is_mirrored(part->placement);
    return face;
}

/* Returns the barycentric weights of the three corners, corrected for perspective. */
static xr_vec3 weights_at(const facet *face, float x, float y)
{
    const xr_vec3 *const at = face->corners;
    const xr_vec3 parts = {twice_area(at[1], at[2], x, y) * at[0].z,
                           twice_area(at[2], at[0], x, y) * at[1].z,
                           twice_area(at[0], at[1], x, y) * at[2].z};
    const float whole = parts.x + parts.y + parts.z;
    return fabsf(whole) > 1e-12F ? xr_scale(parts, 1 / whole) : (xr_vec3){1, 0, 0};
}

static xr_vec3 mix(xr_vec3 weights, xr_vec3 a, xr_vec3 b, xr_vec3 c)
{
    return xr_add(xr_add(xr_scale(a, weights.x), xr_scale(b, weights.y)), xr_scale(c, weights.z));
}

surface_point surface_at(const facet *face, float x, float y)
{
    const xr_placement *const placement = face->piece->placement;
    const xr_vertex *const vertices = face->piece->mesh->vertices;
    const uint32_t *const at = face->indices;
    const xr_vec3 weights = weights_at(face, x, y);
    const xr_vec3 a = corner_of(face, 0), b = corner_of(face, 1), c = corner_of(face, 2);
    const xr_vec3 flat =
        xr_scale(xr_face_normal(a, b, c), is_anticlockwise(face->corners) ? -1 : 1);
    surface_point found = {mix(weights, a, b, c), flat, flat};
    if (face->piece->mesh->has_normals) {
        const xr_vec3 smooth =
            mix(weights, vertices[at[0]].normal, vertices[at[1]].normal, vertices[at[2]].normal);
        found.normal =
            xr_unit(xr_scale(xr_place_normal(placement, smooth), face->is_reversed ? -1 : 1), flat);
    }
    return found;
}

static uv uv_of(const facet *face, xr_vec3 weights)
{
    const xr_vertex *const vertices = face->piece->mesh->vertices;
    const xr_vertex *const a = &vertices[face->indices[0]], *const b = &vertices[face->indices[1]];
    const xr_vertex *const c = &vertices[face->indices[2]];
    return (uv){xr_dot(weights, (xr_vec3){a->u, b->u, c->u}),
                xr_dot(weights, (xr_vec3){a->v, b->v, c->v})};
}

colour colour_at(const facet *face, float x, float y, float size)
{
    const material *const surface = &face->piece->material;
    const xr_vec3 *const colours = face->piece->colours;
    const uint32_t *const at = face->indices;
    if (!surface->texture && !colours)
        return surface->plain;
    const xr_vec3 weights = weights_at(face, x, y);
    if (!surface->texture)
        return (colour){mix(weights, colours[at[0]], colours[at[1]], colours[at[2]]), 1};
    return sample_texture(surface->texture, uv_of(face, weights),
                          uv_of(face, xr_subtract(weights_at(face, x + size, y), weights)),
                          uv_of(face, xr_subtract(weights_at(face, x, y + size), weights)));
}
