/* This decodes the DDS formats that store each pixel, or each pair of pixels, by itself. */
#include "texture/blocks.h"

#include <math.h>

static uint32_t clamped_byte(float real)
{
    return real >= 1 ? 255 : real > 0 ? (uint32_t)(real * 255) : 0;
}

uint32_t xr_float_to_byte(uint32_t value, uint32_t bits)
{
    /* The short floats all have 5 bits of exponent, and only the longest has a sign. Their
     * denormals are too small to show. */
    if (bits < 32) {
        value <<= bits < 16 ? 15 - bits : 0;
        value = (value & 0x8000) << 16 | (((value & 0x7fff) << 13) + ((127U - 15) << 23));
    }
    return clamped_byte(xr_f32(&value));
}

static uint32_t load(const uint8_t *at, size_t size)
{
    if (size >= 4)
        return xr_u32(at);
    return size == 1 ? *at : xr_u16(at) | (size == 3 ? (uint32_t)at[2] << 16 : 0);
}

/* Decodes one channel of all pixels, into every fourth byte of `out`. */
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

static void decode_channels(const xr_pixel_format *format, const uint8_t *stored, size_t count,
                            uint8_t *rgba)
{
    const uint32_t zero = format->is_signed ? 128 : 0;
    for (size_t i = 0; i < count; i++)
        xr_set_u32(rgba + 4 * i, xr_rgba(zero, zero, zero, 255));
    for (size_t i = 0; i < 4; i++)
        if (format->channels[i].mask)
            decode_channel(format, format->channels[i],
                           (xr_bytes){stored, count * format->block_bytes}, rgba + i);
}

/* The pixel is three mantissas of 9 bits, and one exponent with a bias of 15. */
static uint32_t shared_exponent_pixel(uint32_t word)
{
    const float scale = ldexpf(1, (int)(word >> 27) - 15 - 9);
    uint32_t pixel = xr_rgba(0, 0, 0, 255);
    for (uint32_t i = 0; i < 3; i++)
        pixel |= clamped_byte((float)(word >> 9 * i & 0x1ff) * scale) << 8 * i;
    return pixel;
}

/* In each 10-bit channel, 384 is black and 894 is white. */
static uint32_t extended_range_pixel(uint32_t word)
{
    uint32_t pixel = xr_rgba(0, 0, 0, (word >> 30) * 85);
    for (uint32_t i = 0; i < 3; i++)
        pixel |= (uint32_t)xr_min((xr_max(word >> 10 * i & 0x3ff, 384) - 384) / 2, 255) << 8 * i;
    return pixel;
}

static uint32_t paired_pixel(const xr_pixel_format *format, const uint8_t *row, size_t x)
{
    const uint32_t word = xr_u32(row + x / 2 * 4);
    uint32_t pixel = xr_rgba(0, 0, 0, 255);
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t mask = format->channels[i].mask << (i == 1 && x % 2 ? 16 : 0);
        pixel |= (word & mask) >> __builtin_ctz(mask) << 8 * i;
    }
    return pixel;
}

/* The fourth byte of an entry is alpha, unless the writer left them all 0. */
static void decode_palette(const uint8_t *palette, const uint8_t *stored, size_t count,
                           uint8_t *rgba)
{
    uint32_t opaque = xr_rgba(0, 0, 0, 255);
    for (size_t i = 0; i < 256; i++)
        opaque = palette[4 * i + 3] ? 0 : opaque;
    for (size_t i = 0; i < count; i++)
        xr_set_u32(rgba + 4 * i, xr_u32(palette + (size_t)4 * stored[i]) | opaque);
}

static uint8_t rounded_byte(int32_t times_256)
{
    return (uint8_t)(times_256 < 0 ? 0 : xr_min((size_t)(times_256 + 128) / 256, 255));
}

/* This follows BT.601, with black at 16 and white at 235. */
static void convert_yuv(uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4) {
        const int32_t v = rgba[0] - 128, y = 298 * (rgba[1] - 16), u = rgba[2] - 128;
        rgba[0] = rounded_byte(y + 409 * v);
        rgba[1] = rounded_byte(y - 100 * u - 208 * v);
        rgba[2] = rounded_byte(y + 516 * u);
    }
}

void xr_decode_uncompressed(const xr_pixel_format *format, const uint8_t *stored, size_t count,
                            uint8_t *rgba)
{
    const xr_coding coding = format->coding;
    if (coding == XR_INTEGERS || coding == XR_FLOATS)
        decode_channels(format, stored, count, rgba);
    else if (coding == XR_PALETTE)
        decode_palette(format->palette, stored, count, rgba);
    else
        for (size_t i = 0; i < count; i++)
            xr_set_u32(rgba + 4 * i, coding == XR_PAIRS ? paired_pixel(format, stored, i)
                                     : coding == XR_SHARED_EXPONENT
                                         ? shared_exponent_pixel(xr_u32(stored + 4 * i))
                                         : extended_range_pixel(xr_u32(stored + 4 * i)));
    if (format->is_yuv)
        convert_yuv(rgba, count);
}
