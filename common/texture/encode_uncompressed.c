/* This encodes the DDS formats that store each channel of each pixel as an integer. */
#include "texture/encoders.h"

static bool is_grey(const xr_pixel_format *format)
{
    const xr_channel *const channels = format->channels;
    return XR_SAME_BITS(channels[0], channels[1]) && XR_SAME_BITS(channels[0], channels[2]);
}

/* A grey format gives red, green and blue one mask, which counts as red's. */
static bool is_stored(const xr_pixel_format *format, size_t channel)
{
    return format->channels[channel].mask && (channel == 0 || channel == 3 || !is_grey(format));
}

bool xr_has_sound_masks(const xr_pixel_format *format)
{
    const uint32_t size = format->block_bytes;
    uint32_t taken[4] = {0};
    for (size_t i = 0; i < 4; i++) {
        if (!is_stored(format, i))
            continue;
        const uint32_t mask = format->channels[i].mask, word = format->channels[i].offset / 4;
        const uint32_t most = mask >> __builtin_ctz(mask);
        if (most & (most + 1) || (size < 4 && mask >> 8 * size) || mask & taken[word])
            return false;
        taken[word] |= mask;
    }
    return taken[0] != 0;
}

/* Fills in the bits that stand for each value of a channel. */
static void make_table(uint32_t mask, bool is_signed, uint32_t table[256])
{
    const uint32_t shift = (uint32_t)__builtin_ctz(mask), most = mask >> shift;
    const uint32_t sign = is_signed ? most ^ most >> 1 : 0;
    /* A wide channel rounds up, so that a reader that rounds down also gets the value back. */
    const uint32_t rounding = most > 255 ? 254 : 127;
    for (uint64_t value = 0; value < 256; value++)
        table[value] = ((uint32_t)((value * most + rounding) / 255) ^ sign) << shift;
}

/* The weights are those of BT.709, whose primary colours are those of sRGB. */
static uint32_t luma(const uint8_t *rgb)
{
    return (2126U * rgb[0] + 7152U * rgb[1] + 722U * rgb[2] + 5000) / 10000;
}

void xr_encode_uncompressed(const xr_pixel_format *format, const uint8_t *rgba, size_t count,
                            uint8_t *stored)
{
    const xr_channel *const channels = format->channels;
    const bool stores_luma = is_grey(format);
    uint32_t tables[4][256] = {{0}};
    /* Unused bits are 1, so that a program that takes them for alpha shows the picture. */
    uint32_t unused[4] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < 4; i++) {
        if (is_stored(format, i))
            make_table(channels[i].mask, format->is_signed, tables[i]);
        unused[channels[i].offset / 4] &= ~channels[i].mask;
    }
    for (; count > 0; count--, rgba += 4, stored += format->block_bytes) {
        uint32_t words[4];
        memcpy(words, unused, sizeof words);
        for (size_t i = 0; i < 4; i++)
            words[channels[i].offset / 4] |=
                tables[i][i == 0 && stores_luma ? luma(rgba) : rgba[i]];
        memcpy(stored, words, format->block_bytes);
    }
}
