#include "texture/normal_map.h"

#include "texture/blocks.h"
#include "texture/resample.h"

#include <math.h>

static uint8_t *end_of(const xr_image *image)
{
    return xr_pixel_at(image, 0, image->height);
}

static float component_of(uint8_t byte)
{
    return (float)byte / 127.5F - 1;
}

static uint8_t byte_of(float component)
{
    return (uint8_t)(component * 127.5F + 128);
}

uint32_t xr_normal_pixel(float x, float y, float z)
{
    const float length = sqrtf(x * x + y * y + z * z);
    if (!(length > 0 && isfinite(length)))
        return xr_rgba(byte_of(0), byte_of(0), byte_of(1), UINT8_MAX);
    return xr_rgba(byte_of(x / length), byte_of(y / length), byte_of(z / length), UINT8_MAX);
}

void xr_flip_green(xr_image *image)
{
    for (uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4)
        at[1] = UINT8_MAX - at[1];
}

void xr_normalise_normals(xr_image *image)
{
    for (uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4)
        xr_set_u32(at,
                   xr_normal_pixel(component_of(at[0]), component_of(at[1]), component_of(at[2])));
}

void xr_rebuild_blue(xr_image *image)
{
    for (uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4) {
        const float x = component_of(at[0]), y = component_of(at[1]), rest = 1 - x * x - y * y;
        at[2] = byte_of(rest > 0 ? sqrtf(rest) : 0);
    }
}

void xr_to_cryengine_normals(xr_image *image)
{
    for (uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4)
        xr_set_u32(at, xr_rgba(UINT8_MAX - at[1], at[0], at[2], at[3]));
}

void xr_from_cryengine_normals(xr_image *image)
{
    for (uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4)
        xr_set_u32(at, xr_rgba(at[1], UINT8_MAX - at[0], at[2], at[3]));
    xr_rebuild_blue(image);
}

static bool is_normal(const uint8_t *pixel)
{
    const float x = component_of(pixel[0]), y = component_of(pixel[1]), z = component_of(pixel[2]);
    const float square = x * x + y * y + z * z;
    return z > 0 && square > 0.6F && square < 1.5F;
}

bool xr_looks_like_normals(const xr_image *image)
{
    size_t used = 0, normals = 0;
    double sums[3] = {0};
    for (const uint8_t *at = image->rgba, *const end = end_of(image); at < end; at += 4) {
        used += (at[0] | at[1] | at[2]) != 0; /* a baker leaves black between the UV islands */
        if (!is_normal(at))
            continue;
        normals++;
        for (size_t i = 0; i < 3; i++)
            sums[i] += (double)component_of(at[i]);
    }
    return 2 * normals > used && sums[2] > fabs(sums[0]) + fabs(sums[1]);
}

/* Returns x / z or y / z. The steepest are limited, so that a few pixels cannot outvote the rest.
 */
static double slope_of(const uint8_t *pixel, size_t axis)
{
    const float z = component_of(pixel[2]);
    return (double)(component_of(pixel[axis]) / (z > 0.3F ? z : 0.3F));
}

/* On any real surface, the slope in x changes along y just as the slope in y changes along x. So
 * those two changes, taken down and across the image, agree if y points down and are opposed if it
 * points up. */
xr_y_direction xr_guess_y_direction(const xr_image *image)
{
    double product = 0, squares_down = 0, squares_across = 0, count = 0;
    for (size_t y = 1; y + 1 < image->height; y++) {
        for (size_t x = 1; x + 1 < image->width; x++) {
            const uint8_t *const above = xr_pixel_at(image, x, y - 1);
            const uint8_t *const below = xr_pixel_at(image, x, y + 1);
            const uint8_t *const here = xr_pixel_at(image, x, y);
            if (!is_normal(above) || !is_normal(below) || !is_normal(here - 4) ||
                !is_normal(here + 4))
                continue;
            const double down = slope_of(below, 0) - slope_of(above, 0);
            const double across = slope_of(here + 4, 1) - slope_of(here - 4, 1);
            product += down * across;
            squares_down += down * down;
            squares_across += across * across;
            count += down != 0 || across != 0;
        }
    }
    /* The correlation must be plain, and more than chance gives among so few pixels. */
    const double least = 0.2 + 3 / sqrt(count + 1);
    if (fabs(product) <= least * sqrt(squares_down * squares_across))
        return XR_Y_UNCLEAR;
    return product > 0 ? XR_Y_DOWN : XR_Y_UP;
}
