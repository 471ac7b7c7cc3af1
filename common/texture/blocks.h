/* These are the pixel decoders that xr_dds_decode uses. A decoded pixel is a 32-bit word with red
 * in its lowest byte and alpha in its highest. */
#ifndef XR_TEXTURE_BLOCKS_H
#define XR_TEXTURE_BLOCKS_H

#include "texture/pixel_format.h"

static inline uint32_t xr_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return red | green << 8 | blue << 16 | alpha << 24;
}

/* Widens a value of 4 or more bits to 8, by repeating its top bits. */
static inline uint32_t xr_widen(uint32_t value, uint32_t bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

/* Each of these decodes a compressed 4x4 block to 16 pixels, row by row. */
void xr_decode_bc1_to_5(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);
void xr_decode_bc6h(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);
void xr_decode_bc7(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);

/* Decodes `count` pixels that follow each other without padding. */
void xr_decode_uncompressed(const xr_pixel_format *format, const uint8_t *stored, size_t count,
                            uint8_t *rgba);
/* Converts a float of 10, 11, 16 or 32 bits to a byte, clamping it to the range from 0 to 1. */
uint32_t xr_float_to_byte(uint32_t value, uint32_t bits);

#endif
