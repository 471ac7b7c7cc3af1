#include "texture/bump.h"

#include "texture/build.h"
#include "texture/encode.h"
#include "texture/normal_map.h"
#include "texture/resample.h"

#include <math.h>

enum { NO_ERROR = 128, LEVEL_HEIGHT = 127, DEEPEST = UINT16_MAX, DEEP_STEP = DEEPEST / UINT8_MAX };

/* The channels of NAME_bump.dds that hold x, y and z. */
static const size_t channel_of_axis[] = {3, 2, 1};

static size_t pixels_of(const xr_image *image)
{
    return (size_t)image->width * image->height;
}

static uint8_t clamped(int32_t value)
{
    return (uint8_t)(value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value);
}

/* Returns a height from 0 to DEEPEST. */
static int32_t height_at(const xr_picture *height, size_t pixel)
{
    return height->deep ? height->deep[4 * pixel] : height->image.rgba[4 * pixel] * DEEP_STEP;
}

xr_image xr_normals_of_height(xr_arena *arena, const xr_picture *height, float virtual_height)
{
    const xr_image normals = xr_new_image(arena, height->image.width, height->image.height);
    const size_t width = normals.width, rows = normals.height;
    /* The SDK's slope is 200 times the virtual height, times half the step between neighbours. */
    const float scale = 100 * virtual_height / DEEPEST;
    for (size_t y = 0; y < rows; y++) {
        const size_t row = y * width, above = (y + rows - 1) % rows * width;
        const size_t below = (y + 1) % rows * width;
        for (size_t x = 0; x < width; x++) {
            const size_t left = (x > 0 ? x : width) - 1, right = x + 1 < width ? x + 1 : 0;
            const int32_t across = height_at(height, row + left) - height_at(height, row + right);
            const int32_t down = height_at(height, above + x) - height_at(height, below + x);
            xr_set_u32(xr_pixel_at(&normals, x, y),
                       xr_normal_pixel(scale * (float)across, scale * (float)down, 1));
        }
    }
    return normals;
}

/* Puts the heights into alpha, scaled and shifted as by the SDK. Parallax moves a pixel by how far
 * it is from LEVEL_HEIGHT, so the surface as a whole must lie there. */
static void store_heights(const xr_picture *height, float virtual_height, const xr_image *out)
{
    int64_t sum = 0;
    int32_t lowest = DEEPEST, highest = 0;
    for (size_t i = 0; i < pixels_of(out); i++) {
        const int32_t value = height_at(height, i);
        sum += value;
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
    }
    const double level = 0.9 * (double)sum / (double)pixels_of(out) + 0.05 * (lowest + highest);
    /* Unlike pow, sqrt gives the same bits everywhere. */
    const double root = sqrt((double)(virtual_height / XR_VIRTUAL_HEIGHT));
    const double power = root * sqrt(root), scale = (power > 1 ? sqrt(power) : power) / DEEP_STEP;
    for (size_t i = 0; i < pixels_of(out); i++)
        out->rgba[4 * i + 3] =
            clamped((int32_t)((height_at(height, i) - level) * scale + LEVEL_HEIGHT + 0.5));
}

/* Returns the pixels that NAME_bump.dds would have without compression. */
static xr_image wanted_pixels(xr_arena *arena, const xr_bump_source *source)
{
    const xr_image normals =
        source->normals ? *source->normals
                        : xr_normals_of_height(arena, source->height, source->virtual_height);
    const xr_image wanted = xr_new_image(arena, normals.width, normals.height);
    for (size_t i = 0; i < 4 * pixels_of(&wanted); i += 4) {
        wanted.rgba[i] = source->gloss ? source->gloss->rgba[i] : XR_PLAIN_GLOSS;
        for (size_t axis = 0; axis < 3; axis++)
            wanted.rgba[i + channel_of_axis[axis]] = normals.rgba[i + axis];
    }
    return wanted;
}

/* The shader adds the whole error, so the whole is stored. The SDK stores two thirds of it. */
static void store_errors(const xr_image *wanted, const xr_image *decoded, const xr_image *out)
{
    for (size_t i = 0; i < 4 * pixels_of(out); i += 4) {
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t at = i + channel_of_axis[axis];
            out->rgba[i + axis] = clamped(NO_ERROR + wanted->rgba[at] - decoded->rgba[at]);
        }
    }
}

xr_bump_pair xr_build_bump_pair(xr_arena *arena, const xr_bump_source *source, size_t threads)
{
    xr_image wanted = wanted_pixels(arena, source);
    xr_image errors = xr_new_image(arena, wanted.width, wanted.height);
    if (source->height)
        store_heights(source->height, source->virtual_height, &errors);
    else if (source->old_errors)
        memcpy(errors.rgba,
               xr_resize_image(arena, source->old_errors, errors.width, errors.height).rgba,
               4 * pixels_of(&errors));
    else
        memset(errors.rgba, LEVEL_HEIGHT, 4 * pixels_of(&errors));

    xr_dds dds = xr_new_dds(XR_TO_DXT5, wanted.width, wanted.height,
                            xr_full_mip_count(wanted.width, wanted.height), 1);
    const size_t size = dds.header_size + (size_t)xr_dds_run_size(&dds, 0, dds.mips);
    uint8_t *const bump_file = memcpy(xr_alloc(arena, size, 1), dds.header, dds.header_size);
    uint8_t *const error_file = memcpy(xr_alloc(arena, size, 1), dds.header, dds.header_size);
    dds.pixels = (xr_bytes){bump_file + dds.header_size, size - dds.header_size};
    for (uint32_t mip = 0; mip < dds.mips; mip++) {
        if (mip > 0) {
            wanted = xr_halve_image(arena, &wanted);
            errors = xr_halve_image(arena, &errors); /* for the heights */
        }
        const size_t offset = dds.header_size + (size_t)xr_dds_offset(&dds, mip, 0);
        xr_encode_pixels(&dds.format, &wanted, threads, bump_file + offset);
        xr_image decoded = wanted;
        xr_dds_decode(&dds, mip, 0, arena, &decoded, &(xr_error){0});
        store_errors(&wanted, &decoded, &errors);
        xr_encode_pixels(&dds.format, &errors, threads, error_file + offset);
    }
    return (xr_bump_pair){{bump_file, size}, {error_file, size}};
}

xr_image xr_normals_of_bump(xr_arena *arena, const xr_image *bump, const xr_image *error)
{
    const xr_image normals = xr_new_image(arena, bump->width, bump->height);
    const uint8_t *const errors =
        error ? xr_resize_image(arena, error, bump->width, bump->height).rgba : NULL;
    for (size_t i = 0; i < 4 * pixels_of(bump); i += 4) {
        for (size_t axis = 0; axis < 3; axis++)
            normals.rgba[i + axis] = clamped(bump->rgba[i + channel_of_axis[axis]] +
                                             (errors ? errors[i + axis] - NO_ERROR : 0));
        normals.rgba[i + 3] = UINT8_MAX;
    }
    return normals;
}

uint8_t xr_gloss_of_roughness(float roughness)
{
    const float smoothness = roughness < 0 ? 1 : roughness < 1 ? 1 - roughness : 0;
    return (uint8_t)lroundf(UINT8_MAX * smoothness * smoothness);
}

uint8_t xr_roughness_of_gloss(uint8_t gloss)
{
    return (uint8_t)(UINT8_MAX - lroundf(sqrtf((float)(UINT8_MAX * gloss))));
}
