/* Makes the texture itself, from a material's colour, occlusion and opacity. */
#include "texture.h"

#include "texture/resample.h"

enum { ALPHA = 3, LEVELS = 256 };

/* The power 2.4 is a square times its own fifth root. Newton's method gives the same bits for that
 * on any machine, which pow() does not promise. */
static float linear_of(double srgb)
{
    if (srgb <= 0.04045)
        return (float)(srgb / 12.92);
    const double base = (srgb + 0.055) / 1.055, square = base * base;
    double root = 1;
    for (size_t i = 0; i < 16; i++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return (float)(square * root);
}

/* `limits[n]` is the least light that is stored as n. */
static uint8_t stored_value(const float *limits, float light)
{
    size_t value = 0;
    for (size_t step = LEVELS / 2; step > 0; step /= 2)
        value += light >= limits[value + step] ? step : 0;
    return (uint8_t)value;
}

static void fill_colours(const texture *item, const xr_image *image)
{
    const xr_material *const material = &item->material;
    const size_t count = (size_t)image->width * image->height;
    if (material->maps[XR_MAP_COLOUR].picture)
        memcpy(image->rgba, item->pictures[XR_MAP_COLOUR].image.rgba, 4 * count);
    else
        memset(image->rgba, UINT8_MAX, 4 * count);
    if (!xr_is_tinted(material) && !material->maps[XR_MAP_OCCLUSION].picture)
        return;
    float lights[LEVELS], limits[LEVELS], tint[3];
    for (size_t i = 0; i < LEVELS; i++) {
        lights[i] = linear_of((double)i / UINT8_MAX);
        limits[i] = linear_of(((double)i - 0.5) / UINT8_MAX);
    }
    for (size_t i = 0; i < 3; i++)
        tint[i] =
            material->is_colour_srgb ? linear_of((double)material->colour[i]) : material->colour[i];
    for (size_t i = 0; i < count; i++) {
        const float open =
            1 + material->maps[XR_MAP_OCCLUSION].factor * (value_at(item, XR_MAP_OCCLUSION, i) - 1);
        uint8_t *const pixel = image->rgba + 4 * i;
        for (size_t j = 0; j < 3; j++)
            pixel[j] = stored_value(limits, lights[pixel[j]] * tint[j] * open);
    }
}

/* Stretches the two sides of the cutoff so that it lands on the game's. */
static uint8_t tested_alpha(float opacity, float cutoff)
{
    if (opacity < cutoff)
        return (uint8_t)fminf(XR_ALPHA_TEST * opacity / cutoff, XR_ALPHA_TEST - 1);
    if (cutoff <= 0 || cutoff >= 1)
        return UINT8_MAX;
    return (uint8_t)(XR_ALPHA_TEST + 0.5F +
                     (UINT8_MAX - XR_ALPHA_TEST) * (opacity - cutoff) / (1 - cutoff));
}

/* Some of the game's opaque shaders take alpha for reflection, so its own textures keep theirs. */
static void fill_alpha(const texture *item, const xr_image *image, xr_transparency of_shader)
{
    const xr_material *const material = &item->material;
    const bool is_opaque = material->transparency == XR_OPAQUE;
    const bool is_dropped = is_opaque && of_shader == XR_OPAQUE && !material->is_from_game;
    const bool is_moved = material->transparency == XR_ALPHA_TESTED && of_shader != XR_BLENDED &&
                          !material->is_from_game;
    const float factor = is_opaque ? 1 : material->maps[XR_MAP_OPACITY].factor;
    if (is_dropped && !xr_is_opaque(image))
        xr_say(item->job, "%s: the picture's alpha is left out, since the material is opaque",
               item->shown);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const float opacity = is_dropped ? 1 : factor * value_at(item, XR_MAP_OPACITY, i);
        image->rgba[4 * i + ALPHA] = is_moved ? tested_alpha(opacity, material->cutoff)
                                              : (uint8_t)lroundf(UINT8_MAX * opacity);
    }
}

/* A 3D program may drop the alpha of an opaque material's picture. */
bool shows_unchanged(const texture *item, const xr_image *old)
{
    const xr_material *const material = &item->material;
    const xr_material_map *const maps = material->maps;
    const xr_image *const image = &item->pictures[XR_MAP_COLOUR].image;
    const bool is_opaque = material->transparency == XR_OPAQUE;
    if (old->width == 0 || old->width != image->width || old->height != image->height ||
        xr_is_tinted(material) || maps[XR_MAP_OCCLUSION].picture ||
        (!is_opaque && (maps[XR_MAP_OPACITY].factor != 1 ||
                        maps[XR_MAP_OPACITY].picture != maps[XR_MAP_COLOUR].picture)) ||
        (material->transparency == XR_ALPHA_TESTED && material->cutoff != 0.5F))
        return false;
    const size_t channels = is_opaque && xr_is_opaque(image) ? 3 : 4;
    for (size_t i = 0; i < (size_t)old->width * old->height; i++)
        if (memcmp(old->rgba + 4 * i, image->rgba + 4 * i, channels) != 0)
            return false;
    return true;
}

xr_bytes build_colour(texture *item, xr_dds *dds, xr_texture_settings *thm)
{
    const xr_transparency of_shader =
        xr_transparency_of(&(xr_mesh){.shader = item->material.shader});
    const xr_image image = fit_pictures(item, XR_MAP_COLOUR, XR_MAP_OCCLUSION, "picture");
    fill_colours(item, &image);
    fill_alpha(item, &image, of_shader);
    thm->has_alpha = !xr_is_opaque(&image);
    thm->is_cutout = thm->has_alpha && of_shader == XR_ALPHA_TESTED;
    *dds = xr_new_dds(thm->has_alpha ? XR_TO_DXT5 : XR_TO_DXT1, image.width, image.height,
                      xr_full_mip_count(image.width, image.height), 1);
    return xr_build_dds(item->arena, dds, &image,
                        (xr_build_options){thm->is_cutout, .threads = item->threads});
}
