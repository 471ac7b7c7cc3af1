/* This draws the picture. Each pixel is a square of samples. First the nearest shape is found for
 * each sample, and then each shape is shaded once for each pixel in which it shows. */
#include "picture.h"

#include "baked.h"
#include "canvas.h"

enum { FINEST_GRID = 4, SAMPLES_WANTED = 20 << 20, RINGS = 16 };

/* The stage is lit by a sun that casts shadows, a softer lamp, and the sky. The sun and the lamp
 * turn with the camera, as in a studio. */
typedef struct {
    canvas sun;
    xr_vec3 lamp, halfway; /* directions; the second is between the sun and the eye */
    struct {
        int32_t x, y;
        float length;
    } around[RINGS]; /* the offsets at which openness_at looks around a sample */
} lighting;

static const xr_vec3 sun_rgb = {0.95F, 0.9F, 0.82F}, lamp_rgb = {0.24F, 0.26F, 0.3F};
static const xr_vec3 sky_rgb = {0.46F, 0.49F, 0.54F}, ground_rgb = {0.22F, 0.2F, 0.18F};

static void start_lighting(lighting *light, const canvas *target, xr_extent box, view from,
                           uint32_t shadow_side)
{
    const float golden_angle = 2.39996F;
    const camera *const eye = &target->eye;
    /* The sun is never overhead, where it would show no relief. */
    const xr_vec3 sun =
        direction_of((view){from.azimuth - 48, clamp(from.elevation + 20, -40, 40)});
    light->lamp = direction_of((view){from.azimuth + 50, from.elevation / 2});
    light->halfway = xr_unit(xr_add(sun, eye->back), sun);
    for (size_t i = 0; i < RINGS; i++) {
        const float part = ((float)i + 1) / RINGS, angle = golden_angle * (float)i;
        const float length = 1.5F + part * part * (float)xr_min(eye->width, eye->height) / 24;
        const float x = roundf(length * xr_cos(angle)), y = roundf(length * xr_sin(angle));
        light->around[i].x = (int32_t)x;
        light->around[i].y = (int32_t)y;
        light->around[i].length = xr_hypot(x, y);
    }
    light->sun = new_canvas(
        target->set, frame_stage(target->set, box, sun, 20, shadow_side, shadow_side), false);
    draw_solids(&light->sun);
}

static float nearness_at(const canvas *target, int32_t x, int32_t y)
{
    return (uint32_t)x < target->eye.width && (uint32_t)y < target->eye.height
               ? target->nearness[(size_t)y * target->eye.width + (size_t)x]
               : 0;
}

/* Ambient occlusion: returns 1 for a sample in the open, and less for one in a crease. On a plane,
 * the slopes to two opposite samples cancel out; in a crease, both rise. */
static float openness_at(const lighting *light, const canvas *target, uint32_t x, uint32_t y)
{
    const float here = nearness_at(target, (int32_t)x, (int32_t)y);
    const float samples_deep = target->eye.scale * target->eye.distance;
    float closed = 0;
    for (size_t i = 0; i < RINGS && here > 0; i++) {
        float sines = 0, steepest = 0;
        for (int32_t side = -1; side <= 1; side += 2) {
            const float there = nearness_at(target, (int32_t)x + side * light->around[i].x,
                                            (int32_t)y + side * light->around[i].y);
            const float slope = (there - here) * samples_deep / (here * light->around[i].length);
            sines += slope / sqrtf(1 + slope * slope);
            steepest = slope > steepest ? slope : steepest;
        }
        /* A shape far in front of this one does not shade it. */
        closed += clamp(sines - 0.1F, 0, 1) * clamp(1.5F - steepest / 4, 0, 1);
    }
    return clamp(1 - 1.8F * closed / RINGS, 0.2F, 1);
}

/* Returns how much of the sun reaches a point, from a square of the sun's samples around it. Each
 * is compared with the plane of the face, which would otherwise shadow itself. */
static float sunlit(const canvas *sun, const surface_point *place)
{
    enum { SIDE = 5 };
    const camera *const eye = &sun->eye;
    const xr_vec3 at =
        project(eye, xr_add(place->position, xr_scale(place->normal, 2 / eye->scale)));
    const float facing = clamp(xr_dot(place->flat_normal, eye->back), 0.25F, 1);
    const float deep = 1 / (eye->scale * eye->distance);
    const float per_x = -deep * xr_dot(place->flat_normal, eye->right) / facing;
    const float per_y = deep * xr_dot(place->flat_normal, eye->up) / facing;
    const float x = clamp(at.x, 0, (float)eye->width), y = clamp(at.y, 0, (float)eye->height);
    float lit = 0, all = 0;
    for (int32_t row = (int32_t)y - SIDE / 2; row <= (int32_t)y + SIDE / 2; row++) {
        for (int32_t column = (int32_t)x - SIDE / 2; column <= (int32_t)x + SIDE / 2; column++) {
            const float dx = (float)column + 0.5F - x, dy = (float)row + 0.5F - y;
            const float weight = (SIDE / 2.0F - fabsf(dx)) * (SIDE / 2.0F - fabsf(dy));
            const float plane = at.z + deep + per_x * dx + per_y * dy;
            lit += nearness_at(sun, column, row) <= plane ? weight : 0;
            all += weight;
        }
    }
    return lit / all;
}

/* A broad highlight makes the shape of a black surface visible. */
static float sheen(float cosine)
{
    for (size_t i = 0; i < 5; i++)
        cosine *= cosine;
    return 0.02F * cosine;
}

/* Returns the lit colour of a facet, averaged over a square of `size` samples a side. */
static colour shade(const lighting *light, const facet *face, float x, float y, float size,
                    float openness)
{
    const colour own = colour_at(face, x, y, size);
    if (face->piece->material.is_unlit)
        return own;
    const surface_point place = surface_at(face, x, y);
    if (face->piece->baked)
        return (colour){filter_rgb(own.rgb, baked_light_at(face->piece, face->indices,
                                                           place.weights, place.normal)),
                        own.alpha};
    const float facing = clamp(xr_dot(place.normal, light->sun.eye.back), 0, 1);
    const float sun = facing > 0 ? facing * sunlit(&light->sun, &place) : 0;
    const float lamp = clamp(xr_dot(place.normal, light->lamp), 0, 1),
                sky = (1 + place.normal.y) / 2;
    const xr_vec3 soft = xr_add(xr_add(xr_scale(sky_rgb, sky), xr_scale(ground_rgb, 1 - sky)),
                                xr_scale(lamp_rgb, lamp));
    const xr_vec3 falling =
        xr_add(xr_scale(soft, openness), xr_scale(sun_rgb, sun * (1 + openness) / 2));
    const float shine = sun * sheen(clamp(xr_dot(place.normal, light->halfway), 0, 1));
    return (colour){xr_add(filter_rgb(own.rgb, falling), xr_scale(sun_rgb, shine)), own.alpha};
}

/* The sum of the translucent surfaces over one pixel. They are averaged, so need no sorting. */
typedef struct {
    xr_vec3 rgb;
    float weight, thickness;
} blend_sum;

typedef struct {
    canvas target;
    lighting light;
    uint32_t grid, width; /* samples across a pixel, and pixels across the picture */
    blend_sum *blends;    /* NULL if nothing is blended */
    facet latest;
} painter;

static void fill_blended(void *context, const facet *face, span row)
{
    const painter *const state = context;
    const canvas *const target = &state->target;
    const size_t start = (size_t)row.y * target->eye.width;
    for (uint32_t x = row.first; x < row.end;) {
        const uint32_t first = x, pixel = x / state->grid;
        float count = 0;
        for (; x < xr_min(row.end, (size_t)(pixel + 1) * state->grid); x++)
            count += row.nearness + row.step * (float)(x - row.first) > target->nearness[start + x]
                         ? 1.0F
                         : 0;
        if (count == 0)
            continue;
        const colour seen = shade(&state->light, face, (float)(first + x) / 2, (float)row.y + 0.5F,
                                  (float)state->grid, 1);
        const float alpha = clamp(seen.alpha, 0, NEARLY_SOLID);
        blend_sum *const over =
            &state->blends[(size_t)(row.y / state->grid) * state->width + pixel];
        over->rgb = xr_add(over->rgb, xr_scale(seen.rgb, alpha * count));
        over->weight += alpha * count;
        over->thickness -= xr_log(1 - alpha) * count;
    }
}

static void draw_blended(painter *state, size_t pixels)
{
    const stage *const set = state->target.set;
    for (size_t i = 0; i < set->pieces.count && state->target.work_left >= 0; i++) {
        if (set->pieces.items[i].material.alpha_mode < BLENDED)
            continue;
        if (!state->blends)
            state->blends = XR_NEW(set->arena, blend_sum, pixels);
        scan_piece(&state->target, &set->pieces.items[i], fill_blended, state);
    }
}

/* How many samples of a pixel one shape covers, and the sums of their coordinates. */
typedef struct {
    uint32_t shape_id, count, x, y;
} coverage;

static size_t find_coverage(const painter *state, uint32_t left, uint32_t top, coverage *covers)
{
    size_t count = 0;
    for (uint32_t y = top; y < top + state->grid; y++) {
        const uint32_t *const shape_ids =
            state->target.shape_ids + (size_t)y * state->target.eye.width;
        for (uint32_t x = left; x < left + state->grid; x++) {
            if (!shape_ids[x])
                continue;
            coverage *at = covers;
            while (at < covers + count && at->shape_id != shape_ids[x])
                at++;
            if (at == covers + count)
                covers[count++] = (coverage){.shape_id = shape_ids[x]};
            *at = (coverage){at->shape_id, at->count + 1, at->x + x, at->y + y};
        }
    }
    return count;
}

static xr_vec3 shade_coverage(painter *state, coverage part, float openness)
{
    const stage *const set = state->target.set;
    const uint32_t number = part.shape_id - 1;
    if (number >= set->triangle_count)
        return linear_rgb(set->strokes.items[number - set->triangle_count].rgb);
    if (!state->latest.piece || state->latest.number != number)
        state->latest = find_facet(set, &state->target.eye, number);
    return shade(&state->light, &state->latest, (float)part.x / (float)part.count + 0.5F,
                 (float)part.y / (float)part.count + 0.5F, (float)state->grid, openness)
        .rgb;
}

static colour solid_pixel(painter *state, uint32_t x, uint32_t y)
{
    const uint32_t grid = state->grid;
    coverage covers[FINEST_GRID * FINEST_GRID];
    const size_t count = find_coverage(state, x * grid, y * grid, covers);
    if (count == 0)
        return (colour){0};
    const float openness =
        openness_at(&state->light, &state->target, x * grid + grid / 2, y * grid + grid / 2);
    xr_vec3 sum = {0};
    float covered = 0;
    for (size_t i = 0; i < count; i++) {
        sum = xr_add(sum,
                     xr_scale(shade_coverage(state, covers[i], openness), (float)covers[i].count));
        covered += (float)covers[i].count;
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

static colour blended_pixel(const painter *state, size_t pixel)
{
    const blend_sum *const over = state->blends ? &state->blends[pixel] : NULL;
    if (!over || over->weight < 1e-6F)
        return (colour){0};
    return (colour){xr_scale(over->rgb, 1 / over->weight),
                    1 - xr_exp(-over->thickness / (float)(state->grid * state->grid))};
}

/* The game's textures are dark, so a dark model is brightened, like a camera's automatic
 * exposure. */
static float measure_exposure(painter *state, const xr_image *image)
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

/* Multiplies dark values by `gain`, and lighter ones by less, so that white stays white. */
static float brighten(float value, float gain)
{
    return value * gain / (1 + (gain - 1) * value);
}

static void paint(painter *state, float gain, colour background, const xr_image *image)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const size_t pixel = (size_t)y * image->width + x;
            colour seen = lay_over(blended_pixel(state, pixel), solid_pixel(state, x, y));
            seen.rgb = (xr_vec3){brighten(seen.rgb.x, gain), brighten(seen.rgb.y, gain),
                                 brighten(seen.rgb.z, gain)};
            store_colour(image->rgba + 4 * pixel, lay_over(seen, background));
        }
    }
}

bool take_picture(const stage *set, xr_extent box, const shot *wanted, xr_image *image,
                  xr_error *error)
{
    const size_t pixels = (size_t)wanted->width * wanted->height;
    const size_t side = xr_min(wanted->width, wanted->height);
    const uint32_t grid =
        (uint32_t)clamp(sqrtf((float)SAMPLES_WANTED / (float)pixels), 2, FINEST_GRID);
    const camera eye = frame_stage(set, box, direction_of(wanted->from), 4, grid * wanted->width,
                                   grid * wanted->height);
    painter state = {.target = new_canvas(set, eye, true), .grid = grid, .width = wanted->width};
    *image = (xr_image){wanted->width, wanted->height, xr_alloc(set->arena, pixels, 4)};
    start_lighting(&state.light, &state.target, box, wanted->from,
                   (uint32_t)xr_min((size_t)wanted->width + wanted->height + 64, LONGEST_SIDE));
    draw_solids(&state.target);
    const float gain = measure_exposure(&state, image);
    draw_strokes(&state.target, (float)(grid * side) / USUAL_SIDE, 0.6F * (float)grid);
    draw_blended(&state, pixels);
    if (state.target.work_left < 0 || state.light.sun.work_left < 0)
        return xr_fail(error,
                       "its shapes cover the picture more than %d times over, which is the limit; "
                       "draw a part of it, or from another --view",
                       MOST_LAYERS);
    paint(&state, gain, wanted->background, image);
    return true;
}
