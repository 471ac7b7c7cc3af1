/* Encodes an image as the pixels of one mipmap of a DDS texture. */
#ifndef XR_TEXTURE_ENCODE_H
#define XR_TEXTURE_ENCODE_H

#include "texture/image.h"

/* Whether xr_encode_pixels can write this format: BC1 to BC5, BC7, and uncompressed integers. */
bool xr_can_encode(const xr_pixel_format *format);

/* Fills `out`, whose size is that given by xr_dds_mip_size, using up to `threads` threads. The
 * bytes are the same for any number of threads, and on any processor. The image may have any size.
 *
 * BC1 makes a pixel transparent if its alpha is under 128, so make the image opaque first if that
 * is not wanted. BC4 stores red, and BC5 red and green. All channels count alike in the error. */
void xr_encode_pixels(const xr_pixel_format *format, const xr_image *image, size_t threads,
                      uint8_t *out);

#endif
