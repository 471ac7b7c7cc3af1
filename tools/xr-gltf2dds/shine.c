/* Makes the bump map of a material from its normals, heights and roughness, and chooses the kind of
 * highlight from how metallic it is. */
#include "texture.h"

#include "texture/normal_map.h"
#include "texture/resample.h"

#include <stdlib.h>

/* How far a value may move on its way from the game to a picture and back. */
enum { ROUNDING = 3 };

static uint8_t gloss_at(const texture *item, size_t pixel)
{
    const float value =
        item->material.maps[XR_MAP_ROUGHNESS].factor * value_at(item, XR_MAP_ROUGHNESS, pixel);
    return xr_gloss_of_roughness(item->material.is_glossiness ? 1 - value : value);
}

bool has_bump_picture(const texture *item)
{
    const xr_material_map *const maps = item->material.maps;
    return maps[XR_MAP_NORMALS].picture || maps[XR_MAP_BUMP].picture ||
           maps[XR_MAP_ROUGHNESS].picture;
}

bool is_shiny(const texture *item)
{
    return gloss_at(item, 0) > XR_PLAIN_GLOSS;
}

static xr_image normals_of(const texture *item, uint32_t width, uint32_t height)
{
    const xr_image normals = xr_new_image(item->arena, width, height);
    const uint8_t *const given = item->pictures[XR_MAP_NORMALS].image.rgba;
    const float scale = item->material.maps[XR_MAP_NORMALS].factor;
    const float downward = item->run->is_directx ? scale : -scale;
    for (size_t i = 0; i < 4 * (size_t)width * height; i += 4)
        xr_set_u32(normals.rgba + i,
                   given ? xr_normal_pixel(((float)given[i] - 127.5F) * scale,
                                           ((float)given[i + 1] - 127.5F) * downward,
                                           (float)given[i + 2] - 127.5F)
                         : xr_normal_pixel(0, 0, 1));
    return normals;
}

/* Whether the source is what xr-ogf2gltf makes of the bump map of that name. */
static bool is_exported_from(const texture *item, const xr_bump_source *source, const char *name)
{
    old_file files[2];
    if (source->height || !read_old_file(item, name, ".dds", &files[0]) ||
        !read_old_file(item, name, "#.dds", &files[1]))
        return false;
    const xr_image bump = decode_old_file(item, files[0]), errors = decode_old_file(item, files[1]);
    if (bump.width != source->normals->width || bump.height != source->normals->height)
        return false;
    xr_image normals = xr_normals_of_bump(item->arena, &bump, errors.width ? &errors : NULL);
    xr_normalise_normals(&normals);
    for (size_t i = 0; i < 4 * (size_t)bump.width * bump.height; i += 4) {
        for (size_t axis = 0; axis < 3; axis++)
            if (abs(normals.rgba[i + axis] - source->normals->rgba[i + axis]) > ROUNDING)
                return false;
        if (abs(bump.rgba[i] - source->gloss->rgba[i]) > ROUNDING)
            return false;
    }
    return true;
}

static void check_normals(const texture *item)
{
    const xr_image *const image = &item->pictures[XR_MAP_NORMALS].image;
    const bool is_directx = item->run->is_directx;
    if (!xr_looks_like_normals(image))
        xr_say(item->job, "%s: its normal map does not look like one, so the lighting may be wrong",
               item->shown);
    else if (xr_guess_y_direction(image) == (is_directx ? XR_Y_UP : XR_Y_DOWN))
        xr_say(
            item->job,
            "%s: green seems to point %s in its normal map; if bumps look like dents, %s --directx",
            item->shown, is_directx ? "up" : "down", is_directx ? "leave out" : "use");
}

/* glTF has no place for the heights of parallax, so a texture that came from the game keeps those
 * of its old bump map. Returns its # file, or NULL if there are no heights to keep. */
static const xr_image *heights_to_keep(const texture *item, const char *old_name, bool is_foreign)
{
    old_file file;
    if (!read_old_file(item, old_name, "#.dds", &file))
        return NULL;
    xr_image *const old = XR_NEW(item->arena, xr_image, 1);
    *old = decode_old_file(item, file);
    bool is_flat = true;
    for (size_t i = 1; i < (size_t)old->width * old->height; i++)
        is_flat &= old->rgba[4 * i + 3] == old->rgba[3];
    if (is_flat)
        return NULL;
    xr_say(item->job, "%s: the material has no height map, so the heights of %s are %s",
           item->shown, file.path, is_foreign ? "kept" : "not in the new bump map");
    return is_foreign ? old : NULL;
}

xr_bump_pair build_bump(texture *item, const char *old_name, bool is_foreign)
{
    const xr_material_map *const maps = item->material.maps;
    const xr_image gloss = fit_pictures(item, XR_MAP_NORMALS, XR_MAP_ROUGHNESS, "bump map");
    for (size_t i = 0; i < (size_t)gloss.width * gloss.height; i++)
        memset(gloss.rgba + 4 * i, gloss_at(item, i), 4);
    const xr_image normals = normals_of(item, gloss.width, gloss.height);
    xr_bump_source source = {
        maps[XR_MAP_NORMALS].picture || !maps[XR_MAP_BUMP].picture ? &normals : NULL,
        maps[XR_MAP_BUMP].picture ? &item->pictures[XR_MAP_BUMP] : NULL, &gloss,
        .virtual_height = fminf(XR_VIRTUAL_HEIGHT * fabsf(maps[XR_MAP_BUMP].factor), 1)};
    if (old_name && is_exported_from(item, &source, old_name))
        return (xr_bump_pair){0};
    if (old_name && !source.height)
        source.old_errors = heights_to_keep(item, old_name, is_foreign);
    if (maps[XR_MAP_NORMALS].picture)
        check_normals(item);
    if (source.height && maps[XR_MAP_BUMP].factor < 0)
        xr_say(item->job, "%s: the minus sign of -bm is left out; invert the height map instead",
               item->shown);
    return xr_build_bump_pair(item->arena, &source, item->threads);
}

/* The game's usual highlight is 1, and its metal is 3. */
float highlight_of(const texture *item)
{
    const xr_image *const image = &item->pictures[XR_MAP_METAL].image;
    const size_t count = xr_max((size_t)image->width * image->height, 1);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)value_at(item, XR_MAP_METAL, i);
    const float metal = item->material.maps[XR_MAP_METAL].factor * (float)(sum / (double)count);
    return 1 + roundf(200 * fminf(fmaxf(metal, 0), 1)) / 100;
}
