#include "baked.h"

#include "subject.h"

enum { LARGEST_LIGHT_MAP = 1024 * 1024, ALPHA = 3, GREEN = 1 };

/* Returns a channel of the map from 0 to 1, mixed from the four nearest pixels. */
static float sample_map(const xr_image *map, float u, float v, size_t channel)
{
    const float x = clamp(u * (float)map->width - 0.5F, 0, (float)map->width - 1);
    const float y = clamp(v * (float)map->height - 0.5F, 0, (float)map->height - 1);
    float sum = 0;
    for (size_t row = (size_t)y; row < xr_min((size_t)y + 2, map->height); row++)
        for (size_t column = (size_t)x; column < xr_min((size_t)x + 2, map->width); column++)
            sum += (1 - fabsf((float)column - x)) * (1 - fabsf((float)row - y)) *
                   (float)map->rgba[4 * (row * map->width + column) + channel];
    return sum / 255;
}

static xr_baked mixed_light(const piece *part, const uint32_t *corners, xr_vec3 weights)
{
    const float shares[] = {weights.x, weights.y, weights.z};
    xr_baked sum = {0};
    for (size_t i = 0; i < 3; i++) {
        const xr_baked *const own = &part->mesh->baked[corners[i]];
        const xr_vertex *const shape = &part->mesh->vertices[corners[i]];
        sum.u += shares[i] * (part->baked->is_terrain ? shape->u : own->u);
        sum.v += shares[i] * (part->baked->is_terrain ? shape->v : own->v);
        sum.sky += shares[i] * own->sky;
        sum.sun += shares[i] * own->sun;
        sum.lamps = xr_add(sum.lamps, xr_scale(own->lamps, shares[i]));
    }
    return sum;
}

xr_vec3 baked_light_at(const piece *part, const uint32_t *corners, xr_vec3 weights, xr_vec3 normal)
{
    const xr_vec3 sky_rgb = {0.62F, 0.66F, 0.74F}, sun_rgb = {1.3F, 1.2F, 1};
    const baked_light *const how = part->baked;
    xr_baked light = mixed_light(part, corners, weights);
    float values[] = {light.lamps.x, light.lamps.y, light.lamps.z, light.sky, light.sun};
    for (size_t i = 0; how->is_tree && i < XR_COUNT(values); i++)
        values[i] = clamp(how->scale[i] * light.sky + how->bias[i], 0, 1);
    for (size_t i = 0; how->maps[0] && i <= ALPHA; i++)
        values[i < ALPHA ? i : 4] = sample_map(how->maps[0], light.u, light.v, i);
    if (how->maps[1])
        values[3] = sample_map(how->maps[1], light.u, light.v, how->sky_channel);
    const float sun = values[4] * clamp(xr_dot(normal, how->toward_sun), 0, 1);
    const xr_vec3 sum = xr_add(xr_add(xr_scale(sky_rgb, values[3]), xr_scale(sun_rgb, sun)),
                               xr_scale((xr_vec3){values[0], values[1], values[2]}, 2));
    return filter_rgb(sum,
                      sum); /* the game multiplies colours as they are stored, not linear ones */
}

/* The second map repeats the sun beside the sky, and the games differ in which of the two is its
 * alpha. */
static size_t sky_channel_of(const xr_image *first, const xr_image *second)
{
    enum { STEPS = 32 };
    float alpha_differs_more = 0;
    for (size_t row = 0; row < STEPS; row++) {
        for (size_t column = 0; column < STEPS; column++) {
            const float u = (float)column / STEPS, v = (float)row / STEPS;
            const float sun = sample_map(first, u, v, ALPHA);
            alpha_differs_more += fabsf(sample_map(second, u, v, ALPHA) - sun) -
                                  fabsf(sample_map(second, u, v, GREEN) - sun);
        }
    }
    return alpha_differs_more > 0 ? ALPHA : GREEN;
}

typedef struct {
    xr_names names;
    struct {
        const xr_image **items;
        size_t count;
    } images;
} known_maps;

static const xr_image *load_map(xr_job *job, staging *how, known_maps *known, const xr_node *name)
{
    const size_t number = xr_number_key(&known->names, name->text);
    if (number == known->images.count) {
        xr_image *const image = XR_NEW(job->arena, xr_image, 1);
        const bool found =
            xr_load_texture(job, &how->sources, name->text, LARGEST_LIGHT_MAP, job->arena, image);
        XR_APPEND(job->arena, known->images, found ? image : NULL);
    }
    return known->images.items[number];
}

void use_baked_light(xr_job *job, staging *how, const xr_model *model, stage *set)
{
    known_maps known = {.names.arena = job->arena};
    xr_vec3 toward_sun = {0, 1, 0};
    for (const xr_placement *at = model->placements; at; at = at->next)
        if (at->light && at->light->type == XR_DIRECTIONAL_LIGHT)
            toward_sun = xr_scale(at->axes[2], -1);
    size_t count = 0;
    for (piece *part = set->pieces.items; part < set->pieces.items + set->pieces.count; part++) {
        if (!part->mesh->baked)
            continue;
        baked_light *const light = XR_NEW(job->arena, baked_light, 1);
        size_t textures = 0;
        XR_RECORDS (name, part->mesh->shader_entry, "texture")
            if (textures++ > 0 && textures <= 3)
                light->maps[textures - 2] = load_map(job, how, &known, name);
        light->toward_sun = toward_sun;
        light->is_terrain = textures == 2;
        light->sky_channel = light->maps[0] && light->maps[1]
                                 ? sky_channel_of(light->maps[0], light->maps[1])
                                 : ALPHA;
        light->is_tree = part->placement != NULL;
        if (light->is_tree) {
            xr_get_floats(part->placement->records, "light_scale", light->scale, 5);
            xr_get_floats(part->placement->records, "light_bias", light->bias, 5);
        }
        part->baked = light;
        count++;
    }
    if (count == 0)
        xr_say(job,
               "--light is not used, since only levels of version 13 or 14 have their light read");
}
