#include "canvas.h"

bool start_canvas(canvas *sheet, xr_arena *arena, const stage *set, camera eye, bool has_owners)
{
    const size_t samples = (size_t)eye.width * eye.height;
    *sheet = (canvas){set,
                      eye,
                      XR_NEW(arena, float, samples),
                      has_owners ? XR_NEW(arena, uint32_t, samples) : NULL,
                      XR_NEW(arena, xr_vec3, set->most_vertices),
                      (int64_t)xr_max(samples, 1 << 20) * MOST_LAYERS};
    return !arena->failed;
}

/* The first sample whose centre is not before `place`. */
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

static bool scan(canvas *sheet, const facet *face, float factor, span_filler *fill, void *context)
{
    xr_vec3 top = face->corners[0], middle = face->corners[1], bottom = face->corners[2];
    sort_two(&top, &middle);
    sort_two(&middle, &bottom);
    sort_two(&top, &middle);
    const xr_vec3 tilt = xr_cross(xr_subtract(middle, top), xr_subtract(bottom, top));
    const uint32_t end = tilt.z != 0 ? sample_from(bottom.y, sheet->eye.height) : 0;
    for (uint32_t row = sample_from(top.y, sheet->eye.height); row < end; row++) {
        const float y = (float)row + 0.5F, across = crossing(top, bottom, y);
        const float other = y < middle.y ? crossing(top, middle, y) : crossing(middle, bottom, y);
        span run = {row, sample_from(across < other ? across : other, sheet->eye.width),
                    .end = sample_from(across < other ? other : across, sheet->eye.width)};
        if (run.first >= run.end)
            continue;
        const float x = (float)run.first + 0.5F;
        run.nearness = factor * (top.z - (tilt.x * (x - top.x) + tilt.y * (y - top.y)) / tilt.z);
        run.step = factor * -tilt.x / tilt.z;
        sheet->work_left -= run.end - run.first;
        fill(context, face, run);
    }
    return sheet->work_left >= 0;
}

static bool shows_its_back(const facet *face)
{
    return face->is_reversed && !face->piece->mesh->two_sided;
}

/* What is blended comes forward a little, since marks and puddles lie right on their walls. */
bool scan_facet(canvas *sheet, const facet *face, span_filler *fill, void *context)
{
    const float lift = face->piece->material.finish >= BLENDED ? 1.00002F : 1;
    return scan(sheet, face, shows_its_back(face) ? BEHIND_ALL : lift, fill, context);
}

static void claim(const canvas *sheet, size_t at, float nearness, const facet *face)
{
    sheet->nearness[at] = nearness;
    if (sheet->owners)
        sheet->owners[at] = face->number + 1;
}

static void fill_whole(void *context, const facet *face, span row)
{
    const canvas *const sheet = context;
    const size_t start = (size_t)row.y * sheet->eye.width + row.first;
    for (uint32_t i = 0; i < row.end - row.first; i++) {
        const float nearness = row.nearness + row.step * (float)i;
        if (nearness > sheet->nearness[start + i])
            claim(sheet, start + i, nearness, face);
    }
}

/* Each sample of a square has another threshold, so that an alpha of a half covers half of them. */
static float threshold(const facet *face, uint32_t x, uint32_t y)
{
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return face->piece->material.finish == CUT_OUT ? ((float)order[y % 4][x % 4] + 0.5F) / 16
                                                   : NEARLY_SOLID;
}

static void fill_by_alpha(void *context, const facet *face, span row)
{
    const canvas *const sheet = context;
    for (uint32_t x = row.first; x < row.end; x++) {
        const size_t at = (size_t)row.y * sheet->eye.width + x;
        const float nearness = row.nearness + row.step * (float)(x - row.first);
        if (nearness > sheet->nearness[at] &&
            colour_at(face, (float)x + 0.5F, (float)row.y + 0.5F, 1).alpha >=
                threshold(face, x, row.y))
            claim(sheet, at, nearness, face);
    }
}

/* The sun shines through the back of a face, into a room that the camera sees into. */
static bool draw_solid(void *context, const facet *face)
{
    canvas *const sheet = context;
    const material *const made_of = &face->piece->material;
    return (!sheet->owners && shows_its_back(face)) ||
           scan_facet(sheet, face,
                      made_of->texture && made_of->finish != SOLID ? fill_by_alpha : fill_whole,
                      sheet);
}

void draw_solids(canvas *sheet)
{
    size_t count = 0;
    const piece *const pieces = stage_pieces(sheet->set, &count);
    for (size_t i = 0; i < count && sheet->work_left >= 0; i++) {
        const material *const made_of = &pieces[i].material;
        if (made_of->finish < BLENDED || (made_of->finish == BLENDED && made_of->texture))
            each_facet(&pieces[i], &sheet->eye, sheet->room, draw_solid, sheet);
    }
}

/* As a polygon with a half circle at each end. */
static void draw_stroke(canvas *sheet, const stroke *line, float radius, uint32_t number)
{
    enum { HALF = 7 };
    const xr_vec3 ends[] = {project(&sheet->eye, line->from), project(&sheet->eye, line->to)};
    if (ends[0].z * ends[1].z <= 0)
        return;
    const float heading = atan2f(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    /* Forward by more than its radius, to clear the surface that it lies on. */
    const float lift = line->shows_through
                           ? 1 / BEHIND_ALL
                           : 1 + 3 * radius / (sheet->eye.scale * sheet->eye.distance);
    facet fan = {.number = number};
    for (uint32_t i = 0; i < 2 * HALF; i++) {
        const uint32_t end = i / HALF;
        const float angle = heading + (float)XR_PI * (0.5F + (float)(i - end) / (HALF - 1));
        fan.corners[1] = fan.corners[2];
        fan.corners[2] =
            xr_add(ends[end], (xr_vec3){radius * cosf(angle), radius * sinf(angle), 0});
        if (i == 0)
            fan.corners[0] = fan.corners[2];
        if (i >= 2)
            scan(sheet, &fan, lift, fill_whole, sheet);
    }
}

void draw_strokes(canvas *sheet, float unit, float thinnest)
{
    size_t count = 0;
    const stroke *const strokes = stage_strokes(sheet->set, &count);
    for (size_t i = 0; i < count && sheet->work_left >= 0; i++)
        draw_stroke(sheet, &strokes[i], fmaxf(strokes[i].width * unit, thinnest) / 2,
                    (uint32_t)(sheet->set->triangle_count + i));
}
