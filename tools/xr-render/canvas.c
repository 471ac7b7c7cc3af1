#include "canvas.h"

/* Returns twice the signed area of the triangle from `a` to `b` to (x, y) on the picture. */
static float twice_area(xr_vec3 a, xr_vec3 b, float x, float y)
{
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static bool is_anticlockwise(const xr_vec3 corners[3])
{
    return twice_area(corners[0], corners[1], corners[2].x, corners[2].y) < 0;
}

facet find_facet(const stage *set, const camera *eye, uint32_t number)
{
    const piece *part = set->pieces.items;
    for (size_t count = set->pieces.count; count > 1; count -= count / 2)
        part += part[count / 2].first <= number ? count / 2 : 0;
    facet face = {part, part->mesh->indices + 3 * (number - part->first), .number = number};
    for (size_t i = 0; i < 3; i++)
        face.corners[i] = project(eye, placed_vertex(part, face.indices[i]));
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
    const piece *const part = face->piece;
    const xr_vertex *const vertices = part->mesh->vertices;
    const uint32_t *const at = face->indices;
    const xr_vec3 weights = weights_at(face, x, y);
    const xr_vec3 a = placed_vertex(part, at[0]), b = placed_vertex(part, at[1]),
                  c = placed_vertex(part, at[2]);
    const xr_vec3 flat =
        xr_scale(xr_face_normal(a, b, c), is_anticlockwise(face->corners) ? -1 : 1);
    surface_point found = {mix(weights, a, b, c), flat, flat, weights};
    if (part->mesh->has_normals) {
        const xr_vec3 smooth =
            mix(weights, vertices[at[0]].normal, vertices[at[1]].normal, vertices[at[2]].normal);
        found.normal = xr_unit(
            xr_scale(xr_place_normal(part->placement, smooth), face->is_reversed ? -1 : 1), flat);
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

canvas new_canvas(const stage *set, camera eye, bool has_shape_ids)
{
    const size_t samples = (size_t)eye.width * eye.height;
    return (canvas){set,
                    eye,
                    XR_NEW(set->arena, float, samples),
                    has_shape_ids ? XR_NEW(set->arena, uint32_t, samples) : NULL,
                    XR_NEW(set->arena, xr_vec3, set->most_vertices),
                    (int64_t)xr_max(samples, 1 << 20) * MOST_LAYERS};
}

/* Returns the first sample whose centre is at or after `place`. */
static uint32_t sample_from(float place, uint32_t count)
{
    const float inside = clamp(place - 0.5F, 0, (float)count);
    const uint32_t whole = (uint32_t)inside;
    return whole + ((float)whole < inside);
}

static void sort_two(xr_vec3 *upper, xr_vec3 *lower)
{
    const xr_vec3 a = *upper, b = *lower;
    *upper = a.y <= b.y ? a : b;
    *lower = a.y <= b.y ? b : a;
}

/* Two triangles get the very same result for an edge that they share, so no sample is lost. */
static float crossing(xr_vec3 upper, xr_vec3 lower, float y)
{
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

static void scan_triangle(canvas *target, const facet *face, float factor, span_filler *fill,
                          void *context)
{
    xr_vec3 top = face->corners[0], middle = face->corners[1], bottom = face->corners[2];
    sort_two(&top, &middle);
    sort_two(&middle, &bottom);
    sort_two(&top, &middle);
    const xr_vec3 tilt = xr_cross(xr_subtract(middle, top), xr_subtract(bottom, top));
    const uint32_t end = tilt.z != 0 ? sample_from(bottom.y, target->eye.height) : 0;
    for (uint32_t row = sample_from(top.y, target->eye.height); row < end; row++) {
        const float y = (float)row + 0.5F, across = crossing(top, bottom, y);
        const float other = y < middle.y ? crossing(top, middle, y) : crossing(middle, bottom, y);
        span run = {row, sample_from(across < other ? across : other, target->eye.width),
                    .end = sample_from(across < other ? other : across, target->eye.width)};
        if (run.first >= run.end)
            continue;
        const float x = (float)run.first + 0.5F;
        run.nearness = factor * (top.z - (tilt.x * (x - top.x) + tilt.y * (y - top.y)) / tilt.z);
        run.step = factor * -tilt.x / tilt.z;
        target->work_left -= run.end - run.first;
        fill(context, face, run);
    }
}

void scan_piece(canvas *target, const piece *part, span_filler *fill, void *context)
{
    const xr_mesh *const mesh = part->mesh;
    const bool is_mirrored = xr_is_mirrored(part->placement);
    /* Blended surfaces come forward a little, since decals and puddles lie right on their walls. */
    const float lift = part->material.alpha_mode >= BLENDED ? 1.00002F : 1;
    xr_vec3 *const projected = target->projected;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        projected[i] = project(&target->eye, placed_vertex(part, i));
    for (size_t i = 0; i < mesh->triangle_count && target->work_left >= 0; i++) {
        const uint32_t *const at = mesh->indices + 3 * i;
        facet face = {part, at, (uint32_t)(part->first + i),
                      .corners = {projected[at[0]], projected[at[1]], projected[at[2]]}};
        face.is_reversed = is_anticlockwise(face.corners) != is_mirrored;
        const bool shows_its_back = face.is_reversed && !mesh->two_sided;
        /* The sun shines through the back of a face, into a room that the camera sees into. */
        if (face.corners[0].z * face.corners[1].z * face.corners[2].z > 0 &&
            (target->shape_ids || !shows_its_back))
            scan_triangle(target, &face, shows_its_back ? BEHIND_ALL : lift, fill, context);
    }
}

static void store_sample(const canvas *target, size_t at, float nearness, const facet *face)
{
    target->nearness[at] = nearness;
    if (target->shape_ids)
        target->shape_ids[at] = face->number + 1;
}

static void fill_whole(void *context, const facet *face, span row)
{
    const canvas *const target = context;
    const size_t start = (size_t)row.y * target->eye.width + row.first;
    for (uint32_t i = 0; i < row.end - row.first; i++) {
        const float nearness = row.nearness + row.step * (float)i;
        if (nearness > target->nearness[start + i])
            store_sample(target, start + i, nearness, face);
    }
}

/* Ordered dithering: each sample of a 4x4 square has its own threshold, so alpha 0.5 covers
 * half. */
static float threshold(const facet *face, uint32_t x, uint32_t y)
{
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return face->piece->material.alpha_mode == CUT_OUT ? ((float)order[y % 4][x % 4] + 0.5F) / 16
                                                       : NEARLY_SOLID;
}

static void fill_by_alpha(void *context, const facet *face, span row)
{
    const canvas *const target = context;
    for (uint32_t x = row.first; x < row.end; x++) {
        const size_t at = (size_t)row.y * target->eye.width + x;
        const float nearness = row.nearness + row.step * (float)(x - row.first);
        if (nearness > target->nearness[at] &&
            colour_at(face, (float)x + 0.5F, (float)row.y + 0.5F, 1).alpha >=
                threshold(face, x, row.y))
            store_sample(target, at, nearness, face);
    }
}

void draw_solids(canvas *target)
{
    for (size_t i = 0; i < target->set->pieces.count && target->work_left >= 0; i++) {
        const piece *const part = &target->set->pieces.items[i];
        const bool uses_alpha = part->material.texture && part->material.alpha_mode != SOLID;
        if (part->material.alpha_mode < BLENDED ||
            (part->material.alpha_mode == BLENDED && uses_alpha))
            scan_piece(target, part, uses_alpha ? fill_by_alpha : fill_whole, target);
    }
}

/* Draws a stroke as a fan of triangles, with a half circle at each end. */
static void draw_stroke(canvas *target, const stroke *line, float radius, uint32_t number)
{
    enum { HALF = 7 };
    const xr_vec3 ends[] = {project(&target->eye, line->from), project(&target->eye, line->to)};
    if (ends[0].z * ends[1].z <= 0)
        return;
    const float heading = xr_atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    /* It comes forward by more than its radius, to clear the surface that it lies on. */
    const float lift = line->shows_through
                           ? 1 / BEHIND_ALL
                           : 1 + 3 * radius / (target->eye.scale * target->eye.distance);
    facet fan = {.number = number};
    for (uint32_t i = 0; i < 2 * HALF; i++) {
        const uint32_t end = i / HALF;
        const float angle = heading + (float)XR_PI * (0.5F + (float)(i - end) / (HALF - 1));
        fan.corners[1] = fan.corners[2];
        fan.corners[2] =
            xr_add(ends[end], (xr_vec3){radius * xr_cos(angle), radius * xr_sin(angle), 0});
        if (i == 0)
            fan.corners[0] = fan.corners[2];
        if (i >= 2)
            scan_triangle(target, &fan, lift, fill_whole, target);
    }
}

void draw_strokes(canvas *target, float unit, float thinnest)
{
    const stroke *const strokes = target->set->strokes.items;
    for (size_t i = 0; i < target->set->strokes.count && target->work_left >= 0; i++)
        draw_stroke(target, &strokes[i], fmaxf(strokes[i].width * unit, thinnest) / 2,
                    (uint32_t)(target->set->triangle_count + i));
}
