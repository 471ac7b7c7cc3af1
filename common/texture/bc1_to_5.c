/* This decodes the block formats BC1 to BC3 (also called DXT1 to DXT5), BC4 and BC5. */
#include "texture/blocks.h"

static void decode_colours(const uint8_t *block, bool may_be_clear, uint32_t pixels[16])
{
    const uint32_t a = xr_u16(block), b = xr_u16(block + 2);
    const uint32_t r0 = xr_widen(a >> 11, 5), r1 = xr_widen(b >> 11, 5);
    const uint32_t g0 = xr_widen(a >> 5 & 63, 6), g1 = xr_widen(b >> 5 & 63, 6);
    const uint32_t b0 = xr_widen(a & 31, 5), b1 = xr_widen(b & 31, 5);
    uint32_t palette[4] = {xr_rgba(r0, g0, b0, 255), xr_rgba(r1, g1, b1, 255)};
    if (a > b || !may_be_clear) {
        palette[2] = xr_rgba((2 * r0 + r1) / 3, (2 * g0 + g1) / 3, (2 * b0 + b1) / 3, 255);
        palette[3] = xr_rgba((r0 + 2 * r1) / 3, (g0 + 2 * g1) / 3, (b0 + 2 * b1) / 3, 255);
    } else {
        palette[2] = xr_rgba((r0 + r1) / 2, (g0 + g1) / 2, (b0 + b1) / 2, 255);
    }
    uint32_t indices = xr_u32(block + 4);
    for (size_t i = 0; i < 16; i++, indices >>= 2)
        pixels[i] = palette[indices & 3];
}

/* Decodes two endpoints and 16 indices of 3 bits into each channel whose byte in `places` is 1. */
static void decode_ramp(const uint8_t *block, bool is_signed, uint32_t places, uint32_t pixels[16])
{
    const uint32_t sign = is_signed ? 128 : 0, a = block[0] ^ sign, b = block[1] ^ sign;
    uint32_t palette[8] = {a, b, [7] = 255};
    for (uint32_t i = 1; a > b && i < 7; i++)
        palette[i + 1] = ((7 - i) * a + i * b) / 7;
    for (uint32_t i = 1; a <= b && i < 5; i++)
        palette[i + 1] = ((5 - i) * a + i * b) / 5;
    uint64_t indices = xr_u64(block) >> 16;
    for (size_t i = 0; i < 16; i++, indices >>= 3)
        pixels[i] = (pixels[i] & ~(255 * places)) | palette[indices & 7] * places;
}

static void decode_stored_alpha(const uint8_t *block, uint32_t pixels[16])
{
    uint64_t alphas = xr_u64(block);
    for (size_t i = 0; i < 16; i++, alphas >>= 4)
        pixels[i] = (pixels[i] & 0xffffff) | (uint32_t)(alphas & 15) * 17 << 24;
}

void xr_decode_bc1_to_5(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16])
{
    const bool is_signed = format->is_signed;
    if (format->coding <= XR_BC3)
        decode_colours(block + format->block_bytes - 8, format->coding == XR_BC1, pixels);
    else
        for (size_t i = 0; i < 16; i++)
            pixels[i] = xr_rgba(0, 0, is_signed ? 128 : 0, 255);

    if (format->coding == XR_BC2) {
        decode_stored_alpha(block, pixels);
    } else if (format->coding == XR_BC3) {
        decode_ramp(block, false, xr_rgba(0, 0, 0, 1), pixels);
    } else if (format->coding == XR_BC4) {
        decode_ramp(block, is_signed, xr_rgba(1, 1, 1, 0), pixels);
    } else if (format->coding == XR_BC5) {
        decode_ramp(block, is_signed, xr_rgba(1, 0, 0, 0), pixels);
        decode_ramp(block + 8, is_signed, xr_rgba(0, 1, 0, 0), pixels);
    }
}
