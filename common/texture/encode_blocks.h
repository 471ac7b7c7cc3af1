/* This cuts an image into 4x4 blocks, and hands them to the encoder of a format, one in each lane.
 */
#ifndef XR_TEXTURE_ENCODE_BLOCKS_H
#define XR_TEXTURE_ENCODE_BLOCKS_H

#include "texture/encode_bc1_to_5.h"
#include "texture/encode_bc7.h"
#include "texture/encoders.h"

/* A block that sticks out of the image is filled by repeating its pixels. */
LANE_FUNCTION void load_block(const xr_image *image, size_t block, size_t lane, ints words[16])
{
    static const uint8_t repeated[5][4] = {{0}, {0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    const size_t width = image->width, across = (width + 3) / 4;
    const size_t x = block % across * 4, y = block / across * 4;
    const uint8_t *const columns = repeated[xr_min(width - x, 4)];
    const uint8_t *const rows = repeated[xr_min(image->height - y, 4)];
    for (size_t i = 0; i < 16; i++)
        words[i][lane] =
            (int32_t)xr_u32(image->rgba + 4 * ((y + rows[i / 4]) * width + x + columns[i % 4]));
}

LANE_FUNCTION void encode_lanes(const xr_pixel_format *format, const pixel_set *set,
                                uint64_t halves[2][LANES])
{
    if (format->coding == XR_BC1) {
        encode_cutout_colours(set, halves[0]);
    } else if (format->coding == XR_BC2) {
        encode_stored_alpha(set, halves[0]);
        encode_colours(set, halves[1]);
    } else if (format->coding == XR_BC3) {
        encode_ramp(set, ALPHA, false, halves[0]);
        encode_colours(set, halves[1]);
    } else if (format->coding == XR_BC7) {
        encode_bc7(set, halves[0], halves[1]);
    } else {
        for (size_t channel = 0; channel < format->block_bytes / 8; channel++)
            encode_ramp(set, channel, format->is_signed, halves[channel]);
    }
}

LANE_FUNCTION void encode_blocks(const xr_pixel_format *format, const xr_image *image, size_t first,
                                 size_t count, uint8_t *out)
{
    for (const size_t end = first + count; first < end; first += LANES) {
        const size_t used = xr_min(LANES, end - first);
        ints words[16] = {0};
        for (size_t lane = 0; lane < used; lane++)
            load_block(image, first + lane, lane, words);
        pixel_set set;
        for (size_t i = 0; i < 16; i++) {
            for (int32_t c = 0; c < 4; c++)
                set.rgba[i][c] = as_floats(words[i] >> 8 * c & 255);
            set.counts[i] = all_lanes(1);
        }
        uint64_t halves[2][LANES] = {{0}};
        encode_lanes(format, &set, halves);
        for (size_t lane = 0; lane < used; lane++)
            for (size_t half = 0; half < format->block_bytes / 8; half++)
                memcpy(out + (first + lane) * format->block_bytes + 8 * half, &halves[half][lane],
                       8);
    }
}

#endif
