/* Each pixel is a square of samples. Shapes are first sorted out sample by sample, and then each is
 * shaded once for each pixel in which it shows. */
#include "picture.h"

#include "light.h"

enum { FINEST_GRID = 4, SAMPLES_WANTED = 20 << 20 };

/* All that is seen through in a pixel. Its layers are averaged, so they need no order. */
typedef struct {
    xr_vec3 rgb;
    float weight, thickness;
} veil;

typedef struct {
    canvas sheet;
    lighting light;
    uint32_t grid, width; /* samples across a pixel, and pixels across the picture */
    veil *veils;          /* NULL if nothing is blended */
    facet latest;
} painter;

static void fill_veil(void *context, const facet *face, span row)
{
    const painter *const state = context;
    const canvas *const sheet = &state->sheet;
    const size_t start = (size_t)row.y * sheet->eye.width;
    for (uint32_t x = row.first; x < row.end;) {
        const uint32_t first = x, pixel = x / state->grid;
        float count = 0;
        for (; x < xr_min(row.end, (size_t)(pixel + 1) * state->grid); x++)
            count += row.nearness + row.step * (float)(x - row.first) > sheet->nearness[start + x]
                         ? 1.0F
                         : 0;
        if (count == 0)
            continue;
        const colour seen = shade(&state->light, face, (float)(first + x) / 2, (float)row.y + 0.5F,
                                  (float)state->grid, 1);
        const float alpha = clamp(seen.alpha, 0, NEARLY_SOLID);
        veil *const over = &state->veils[(size_t)(row.y / state->grid) * state->width + pixel];
        over->rgb = xr_add(over->rgb, xr_scale(seen.rgb, alpha * count));
        over->weight += alpha * count;
        over->thickness -= logf(1 - alpha) * count;
    }
}

static bool draw_veil(void *context, const facet *face)
{
    painter *const state = context;
    return scan_facet(&state->sheet, face, fill_veil, state);
}

static bool draw_veils(painter *state, xr_arena *arena, size_t pixels)
{
    size_t count = 0;
    const piece *const pieces = stage_pieces(state->sheet.set, &count);
    for (size_t i = 0; i < count && state->sheet.work_left >= 0; i++) {
        if (pieces[i].material.finish < BLENDED)
            continue;
        if (!state->veils && !(state->veils = XR_NEW(arena, veil, pixels)))
            return false;
        each_facet(&pieces[i], &state->sheet.eye, state->sheet.room, draw_veil, state);
    }
    return true;
}

/* The samples of a pixel that one shape has, and the sums of their places. */
typedef struct {
    uint32_t owner, count, x, y;
} share;

static size_t find_shares(const painter *state, uint32_t left, uint32_t top, share *shares)
{
    size_t count = 0;
    for (uint32_t y = top; y < top + state->grid; y++) {
        const uint32_t *const owners = state->sheet.owners + (size_t)y * state->sheet.eye.width;
        for (uint32_t x = left; x < left + state->grid; x++) {
            if (!owners[x])
                continue;
            share *at = shares;
            while (at < shares + count && at->owner != owners[x])
                at++;
            if (at == shares + count)
                shares[count++] = (share){.owner = owners[x]};
            *at = (share){at->owner, at->count + 1, at->x + x, at->y + y};
        }
    }
    return count;
}

static xr_vec3 shade_share(painter *state, share part, float openness)
{
    const stage *const set = state->sheet.set;
    const uint32_t number = part.owner - 1;
    if (number >= set->triangle_count)
        return linear_rgb(stage_strokes(set, &(size_t){0})[number - set->triangle_count].rgb);
    if (!state->latest.piece || state->latest.number != number)
        state->latest = find_facet(set, &state->sheet.eye, number);
    return shade(&state->light, &state->latest, (float)part.x / (float)part.count + 0.5F,
                 (float)part.y / (float)part.count + 0.5F, (float)state->grid, openness)
        .rgb;
}

static colour solid_pixel(painter *state, uint32_t x, uint32_t y)
{
    const uint32_t grid = state->grid;
    share shares[FINEST_GRID * FINEST_GRID];
    const size_t count = find_shares(state, x * grid, y * grid, shares);
    if (count == 0)
        return (colour){0};
    const float openness =
        openness_at(&state->light, &state->sheet, x * grid + grid / 2, y * grid + grid / 2);
    xr_vec3 sum = {0};
    float covered = 0;
    for (size_t i = 0; i < count; i++) {
        sum =
            xr_add(sum, xr_scale(shade_share(state, shares[i], openness), (float)shares[i].count));
        covered += (float)shares[i].count;
    }
    return (colour){xr_scale(sum, 1 / covered), covered / (float)(grid * grid)};
}

static colour lay_over(colour upper, colour lower)
{
    const float through = lower.alpha * (1 - upper.alpha), alpha = upper.alpha + through;
    if (alpha <= 0)
        return (colour){0};
    return (colour){
        xr_add(xr_scale(upper.rgb, upper.alpha / alpha), xr_scale(lower.rgb, through / alpha)),
        alpha};
}

static colour veil_pixel(const painter *state, size_t pixel)
{
    const veil *const over = state->veils ? &state->veils[pixel] : NULL;
    if (!over || over->weight < 1e-6F)
        return (colour){0};
    return (colour){xr_scale(over->rgb, 1 / over->weight),
                    1 - expf(-over->thickness / (float)(state->grid * state->grid))};
}

/* The game's textures are dark, so a dark subject gets more light, as a camera would give it. */
static float meter_gain(painter *state, const xr_image *image)
{
    const uint32_t step = (uint32_t)xr_max(xr_min(image->width, image->height) / 64, 1);
    float brightness = 0, covered = 0;
    for (uint32_t y = step / 2; y < image->height; y += step) {
        for (uint32_t x = step / 2; x < image->width; x += step) {
            const colour seen = solid_pixel(state, x, y);
            brightness += seen.alpha * fmaxf(fmaxf(seen.rgb.x, seen.rgb.y), seen.rgb.z);
            covered += seen.alpha;
        }
    }
    return brightness > 0 ? clamp(sqrtf(0.16F * covered / brightness), 1, 6) : 1;
}

/* White stays white. */
static float brighten(float value, float gain)
{
    return value * gain / (1 + (gain - 1) * value);
}

static void paint(painter *state, float gain, colour background, const xr_image *image)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const size_t pixel = (size_t)y * image->width + x;
            colour seen = lay_over(veil_pixel(state, pixel), solid_pixel(state, x, y));
            seen.rgb = (xr_vec3){brighten(seen.rgb.x, gain), brighten(seen.rgb.y, gain),
                                 brighten(seen.rgb.z, gain)};
            store_colour(image->rgba + 4 * pixel, lay_over(seen, background));
        }
    }
}

bool take_picture(const stage *set, xr_extent box, const shot *wanted, xr_arena *arena,
                  xr_image *image, xr_error *error)
{
    const size_t pixels = (size_t)wanted->width * wanted->height;
    const size_t side = xr_min(wanted->width, wanted->height);
    const uint32_t grid =
        (uint32_t)clamp(sqrtf((float)SAMPLES_WANTED / (float)pixels), 2, FINEST_GRID);
    const camera eye = frame_stage(set, box, direction_of(wanted->from), 4, grid * wanted->width,
                                   grid * wanted->height);
    painter state = {.grid = grid, .width = wanted->width};
    *image = (xr_image){wanted->width, wanted->height, xr_alloc(arena, pixels, 4)};
    if (!start_canvas(&state.sheet, arena, set, eye, true) ||
        !start_lighting(
            &state.light, arena, &state.sheet, box, wanted->from,
            (uint32_t)xr_min((size_t)wanted->width + wanted->height + 64, LONGEST_SIDE)))
        return xr_fail(error, "out of memory");
    draw_solids(&state.sheet);
    const float gain = meter_gain(&state, image);
    draw_strokes(&state.sheet, (float)(grid * side) / USUAL_SIDE, 0.6F * (float)grid);
    if (!draw_veils(&state, arena, pixels))
        return xr_fail(error, "out of memory");
    if (state.sheet.work_left < 0 || state.light.sun.work_left < 0)
        return xr_fail(error,
                       "its shapes cover the picture more than %d times over, which is the limit; "
                       "draw a part of it, or from another --view",
                       MOST_LAYERS);
    paint(&state, gain, wanted->background, image);
    return true;
}
