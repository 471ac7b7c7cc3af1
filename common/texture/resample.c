#include "texture/resample.h"

uint32_t xr_next_power_of_two(uint32_t side)
{
    uint32_t power = 1;
    while (power < side)
        power *= 2;
    return power;
}

uint32_t xr_nearest_power_of_two(uint32_t side)
{
    const uint32_t above = xr_next_power_of_two(side);
    return above - side > side - above / 2 ? above / 2 : above;
}

xr_image xr_new_image(xr_arena *arena, uint32_t width, uint32_t height)
{
    return (xr_image){width, height, xr_alloc(arena, (size_t)width * height, 4)};
}

bool xr_is_opaque(const xr_image *image)
{
    uint32_t common_bits = UINT32_MAX;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        common_bits &= xr_u32(image->rgba + 4 * i);
    return common_bits >> 24 == UINT8_MAX;
}

void xr_spread_channel(xr_image *image, size_t channel)
{
    for (size_t i = 0; i < 4 * (size_t)image->width * image->height; i += 4)
        xr_set_u32(image->rgba + i, image->rgba[i + channel] * 0x010101U | 0xff000000U);
}

xr_image xr_alpha_as_grey(xr_arena *arena, const xr_image *image)
{
    const xr_image grey = xr_new_image(arena, image->width, image->height);
    for (size_t i = 0; i < (size_t)4 * image->width * image->height; i++)
        grey.rgba[i] = image->rgba[i | 3];
    return grey;
}

/* Writes pixel `index` of a row or column that is stretched from `from` to `to` pixels, which lie
 * `step` bytes apart in the source. It is the mean over a window that is as wide as the larger of
 * an old and a new pixel. That averages when shrinking, and interpolates when enlarging. */
static void stretch_pixel(const uint8_t *source, size_t step, size_t from, size_t to, size_t index,
                          uint8_t *out)
{
    const size_t old_pixel = 2 * to, centre = (2 * index + 1) * from, reach = xr_max(from, to);
    const size_t start = centre - xr_min(centre, reach);
    const size_t end = xr_min(centre + reach, from * old_pixel);
    size_t sums[4] = {0};
    for (size_t at = start; at < end;) {
        const size_t pixel = at / old_pixel, next = xr_min((pixel + 1) * old_pixel, end);
        for (size_t channel = 0; channel < 4; channel++)
            sums[channel] += (next - at) * source[pixel * step + channel];
        at = next;
    }
    const size_t window = xr_max(end - start, 1);
    for (size_t channel = 0; channel < 4; channel++)
        out[channel] = (uint8_t)((sums[channel] + window / 2) / window);
}

xr_image xr_resize_image(xr_arena *arena, const xr_image *image, uint32_t width, uint32_t height)
{
    if (width == image->width && height == image->height)
        return *image;
    const xr_image rows = xr_new_image(arena, width, image->height);
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < width; x++)
            stretch_pixel(xr_pixel_at(image, 0, y), 4, image->width, width, x,
                          xr_pixel_at(&rows, x, y));
    const xr_image result = xr_new_image(arena, width, height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            stretch_pixel(xr_pixel_at(&rows, x, 0), (size_t)4 * width, rows.height, height, y,
                          xr_pixel_at(&result, x, y));
    return result;
}

/* Gives each of a pixel's four bytes 16 bits, so that pixels can be added as one number. */
static uint64_t spread(const uint8_t *pixel)
{
    const uint64_t bytes = xr_u32(pixel);
    return (bytes | bytes << 24) & 0x00ff00ff00ff00ffU;
}

xr_image xr_halve_image(xr_arena *arena, const xr_image *image)
{
    const uint32_t width = xr_mip_side(image->width, 1), height = xr_mip_side(image->height, 1);
    if (image->width % 2 != 0 || image->height % 2 != 0)
        return xr_resize_image(arena, image, width, height);
    const xr_image half = xr_new_image(arena, width, height);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t *const top = xr_pixel_at(image, 2 * x, 2 * y);
            const uint8_t *const bottom = xr_pixel_at(image, 2 * x, 2 * y + 1);
            /* Halves are rounded up and down in turn, or every mipmap would be a little brighter.
             */
            const uint64_t rounding = 0x0001000100010001U * (2 - (x + y) % 2);
            const uint64_t sum =
                spread(top) + spread(top + 4) + spread(bottom) + spread(bottom + 4) + rounding;
            const uint64_t mean = sum >> 2 & 0x00ff00ff00ff00ffU;
            xr_set_u32(xr_pixel_at(&half, x, y), (uint32_t)(mean | mean >> 24));
        }
    }
    return half;
}

xr_image xr_pad_image(xr_arena *arena, const xr_image *image, uint32_t width, uint32_t height)
{
    const xr_image padded = xr_new_image(arena, width, height);
    const bool is_opaque = xr_is_opaque(image);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            uint8_t *const pixel = xr_pixel_at(&padded, x, y);
            memcpy(pixel,
                   xr_pixel_at(image, xr_min(x, image->width - 1), xr_min(y, image->height - 1)),
                   4);
            if (!is_opaque && (x >= image->width || y >= image->height))
                pixel[3] = 0;
        }
    }
    return padded;
}
