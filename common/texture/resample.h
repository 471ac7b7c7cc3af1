/* Makes images of other sizes: the mipmaps of a texture, and a picture resized or padded to sides
 * that the game takes. Stored values are averaged as they are, without gamma, as the game's
 * lighting does. */
#ifndef XR_TEXTURE_RESAMPLE_H
#define XR_TEXTURE_RESAMPLE_H

#include "texture/image.h"

static inline bool xr_is_power_of_two(uint32_t side)
{
    return (side & (side - 1)) == 0;
}

/* These return the nearest power of two, and the lowest that is not below `side`. */
uint32_t xr_nearest_power_of_two(uint32_t side);
uint32_t xr_next_power_of_two(uint32_t side);

static inline uint8_t *xr_pixel_at(const xr_image *image, size_t x, size_t y)
{
    return image->rgba + 4 * (y * image->width + x);
}

/* Returns an image whose pixels are all 0. */
xr_image xr_new_image(xr_arena *arena, uint32_t width, uint32_t height);
bool xr_is_opaque(const xr_image *image);
/* Makes the image an opaque grey picture of one of its channels, 0 to 3. */
void xr_spread_channel(xr_image *image, size_t channel);
/* Returns an image that has the alpha of this one in all four channels. */
xr_image xr_alpha_as_grey(xr_arena *arena, const xr_image *image);

/* Returns the next mipmap. Each side is halved, down to 1, and each pixel is the mean of those that
 * it covers. */
xr_image xr_halve_image(xr_arena *arena, const xr_image *image);
/* Returns the image stretched to another size; or the image itself, if it has that size. */
xr_image xr_resize_image(xr_arena *arena, const xr_image *image, uint32_t width, uint32_t height);
/* Returns the image in the top left of a larger one. The rest repeats its right and bottom edges,
 * and is transparent unless the image is opaque. */
xr_image xr_pad_image(xr_arena *arena, const xr_image *image, uint32_t width, uint32_t height);

#endif
