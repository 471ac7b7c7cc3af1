#include "light.h"

static const xr_vec3 sun_rgb = {0.95F, 0.9F, 0.82F}, lamp_rgb = {0.24F, 0.26F, 0.3F};
static const xr_vec3 sky_rgb = {0.46F, 0.49F, 0.54F}, ground_rgb = {0.22F, 0.2F, 0.18F};

void start_lighting(lighting *light, xr_arena *arena, const canvas *target, xr_extent box,
                    view from, uint32_t shadow_side)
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
        const float x = roundf(length * cosf(angle)), y = roundf(length * sinf(angle));
        light->around[i].x = (int32_t)x;
        light->around[i].y = (int32_t)y;
        light->around[i].length = hypotf(x, y);
    }
    light->sun =
        new_canvas(arena, target->set,
                   frame_stage(target->set, box, sun, 20, shadow_side, shadow_side), false);
    draw_solids(&light->sun);
}

static float nearness_at(const canvas *target, int32_t x, int32_t y)
{
    return (uint32_t)x < target->eye.width && (uint32_t)y < target->eye.height
               ? target->nearness[(size_t)y * target->eye.width + (size_t)x]
               : 0;
}

/* On a plane, the slopes to two opposite samples cancel out; in a crease, both rise. */
float openness_at(const lighting *light, const canvas *target, uint32_t x, uint32_t y)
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

colour shade(const lighting *light, const facet *face, float x, float y, float size, float openness)
{
    const colour own = colour_at(face, x, y, size);
    if (face->piece->material.is_unlit)
        return own;
    const surface_point place = surface_at(face, x, y);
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
