#include "texture/blocks.h"

uint32_t xr_float_to_byte(uint32_t value, uint32_t bits)
{
    /* The short floats all have 5 bits of exponent, and only the longest has a sign. Their
     * denormals are too small to show. */
    if (bits < 32) {
        value <<= bits < 16 ? 15 - bits : 0;
        value = (value & 0x8000) << 16 | (((value & 0x7fff) << 13) + ((127U - 15) << 23));
    }
    const float real = xr_f32(&value);
    return real >= 1 ? 255 : real > 0 ? (uint32_t)(real * 255) : 0;
}

static uint32_t load(const uint8_t *at, size_t size)
{
    if (size >= 4)
        return xr_u32(at);
    return size == 1 ? *at : xr_u16(at) | (size == 3 ? (uint32_t)at[2] << 16 : 0);
}

/* Writes every fourth byte. */
static void decode_channel(const xr_pixel_format *format, xr_channel channel, xr_bytes stored,
                           uint8_t *out)
{
    const uint32_t shift = (uint32_t)__builtin_ctz(channel.mask), most = channel.mask >> shift;
    const uint32_t bits = (uint32_t)__builtin_popcount(most);
    const uint32_t sign = format->is_signed ? most ^ most >> 1 : 0;
    const size_t step = format->block_bytes;
    const bool is_float = format->coding == XR_FLOATS;
    for (size_t at = channel.offset; at < stored.size; at += step, out += 4) {
        const uint32_t value = ((load(stored.data + at, step) >> shift) ^ sign) & most;
        if (most == 255)
            *out = (uint8_t)value;
        else
            *out = (uint8_t)(is_float ? xr_float_to_byte(value, bits) : value * 255ULL / most);
    }
}

void xr_decode_uncompressed(const xr_pixel_format *format, xr_bytes stored, uint8_t *rgba)
{
    const uint32_t zero = format->is_signed ? 128 : 0;
    const size_t count = stored.size / format->block_bytes;
    for (size_t i = 0; i < count; i++)
        xr_set_u32(rgba + 4 * i, xr_rgba(zero, zero, zero, 255));
    for (size_t i = 0; i < 4; i++)
        if (format->channels[i].mask)
            decode_channel(format, format->channels[i], stored, rgba + i);
}
