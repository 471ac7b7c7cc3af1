/* These are the pixel encoders that xr_encode_pixels chooses from. Each gives the same bytes on any
 * processor. */
#ifndef XR_TEXTURE_ENCODERS_H
#define XR_TEXTURE_ENCODERS_H

#include "base/avx2.h"
#include "texture/image.h"

/* Each of these encodes `count` 4x4 blocks, starting at block number `first`. Blocks are numbered
 * row by row, and `out` is the place of block 0. They are the same code; see lanes.h. */
void xr_encode_blocks_plainly(const xr_pixel_format *format, const xr_image *image, size_t first,
                              size_t count, uint8_t *out);
#ifdef XR_AVX2
void xr_encode_blocks_with_avx2(const xr_pixel_format *format, const xr_image *image, size_t first,
                                size_t count, uint8_t *out);
#endif

/* Whether each channel of an XR_INTEGERS format is a run of bits of its own inside the pixel. */
bool xr_has_sound_masks(const xr_pixel_format *format);
/* Encodes `count` pixels in such a format. */
void xr_encode_uncompressed(const xr_pixel_format *format, const uint8_t *rgba, size_t count,
                            uint8_t *stored);

#endif
