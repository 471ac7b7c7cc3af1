/* The decoders behind xr_dds_decode. A pixel is a word with red in its lowest byte. */
#ifndef XR_TEXTURE_BLOCKS_H
#define XR_TEXTURE_BLOCKS_H

#include "texture/pixel_format.h"

static inline uint32_t xr_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return red | green << 8 | blue << 16 | alpha << 24;
}

/* To 8 bits from 4 or more, by repeating the top ones. */
static inline uint32_t xr_widen(uint32_t value, uint32_t bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

/* Each gives the 16 pixels of a block, row by row. */
void xr_decode_bc1_to_5(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);
void xr_decode_bc6h(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);
void xr_decode_bc7(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16]);

/* `count` pixels that follow each other without padding. */
void xr_decode_uncompressed(const xr_pixel_format *format, const uint8_t *stored, size_t count,
                            uint8_t *rgba);
/* A float of 10, 11, 16 or 32 bits, with 0 to 1 as 0 to 255 and all else clamped. */
uint32_t xr_float_to_byte(uint32_t value, uint32_t bits);

#endif
