/* This encodes the halves of 8 bytes of which the blocks of BC1 to BC5 are made. Each function
 * gives one for each lane. */
#ifndef XR_TEXTURE_ENCODE_BC1_TO_5_H
#define XR_TEXTURE_ENCODE_BC1_TO_5_H

#include "texture/fit_line.h"

LANE_FUNCTION line fit_colours(const pixel_set *set, uint8_t levels)
{
    static const float starts[][2] = {
        {0.9F, 0.9F}, {1.2F, 0.7F}, {0.7F, 1.2F}, {0.65F, 0.65F}, {1.25F, 1.25F},
    };
    const line_format format = {.bits = {5, 6, 5}, .levels = levels};
    const axis along = find_axis(set, &format);
    line best = no_line();
    try_flat(set, &format, &along, &best);
    for (size_t i = 0; i < XR_COUNT(starts); i++)
        try_from_axis(set, &format, &along, starts[i], 3, &best);
    return best;
}

/* The order of the endpoints tells a reader how many levels there are: four if the first is the
 * greater, and otherwise three, with code 3 for a transparent pixel. */
LANE_FUNCTION uint64_t pack_colours(const pixel_set *set, const line *fit, uint32_t levels,
                                    size_t lane)
{
    uint32_t ends[2];
    for (size_t end = 0; end < 2; end++)
        ends[end] = end_code(fit, end, 0, 5, lane) << 11 | end_code(fit, end, 1, 6, lane) << 5 |
                    end_code(fit, end, 2, 5, lane);
    const bool swaps = levels == 4 ? ends[0] < ends[1] : ends[0] > ends[1];
    uint8_t codes[4] = {0, 2, 3};
    codes[levels - 1] = 1;
    uint64_t half = ends[swaps] | ends[!swaps] << 16;
    for (size_t i = 0; i < 16; i++) {
        const uint32_t index = (uint32_t)fit->indices[i][lane]; /* 0 if the ends are equal */
        const uint64_t code = codes[swaps ? levels - 1 - index : index];
        half |= (set->counts[i][lane] > 0 ? code : 3) << (32 + 2 * i);
    }
    return half;
}

LANE_FUNCTION void encode_colours(const pixel_set *set, uint64_t halves[LANES])
{
    const line fit = fit_colours(set, 4);
    for (size_t lane = 0; lane < LANES; lane++)
        halves[lane] = pack_colours(set, &fit, 4, lane);
}

/* BC1 can also make pixels transparent, at the price of one level in their block. */
LANE_FUNCTION void encode_cutout_colours(const pixel_set *set, uint64_t halves[LANES])
{
    pixel_set shown = *set;
    ints has_holes = {0};
    for (size_t i = 0; i < 16; i++) {
        shown.counts[i] = one_where(set->rgba[i][ALPHA] >= 128);
        has_holes |= shown.counts[i] == 0;
    }
    if (any_lane(~has_holes))
        encode_colours(set, halves);
    if (!any_lane(has_holes))
        return;
    const line fit = fit_colours(&shown, 3);
    for (size_t lane = 0; lane < LANES; lane++)
        if (has_holes[lane])
            halves[lane] = pack_colours(&shown, &fit, 3, lane);
}

/* BC2 stores four bits of alpha for each pixel. */
LANE_FUNCTION void encode_stored_alpha(const pixel_set *set, uint64_t halves[LANES])
{
    for (size_t lane = 0; lane < LANES; lane++) {
        halves[lane] = 0;
        for (size_t i = 0; i < 16; i++)
            halves[lane] |= ((uint64_t)set->rgba[i][ALPHA][lane] + 8) / 17 << 4 * i;
    }
}

LANE_FUNCTION line fit_ramp(const pixel_set *set, uint8_t levels)
{
    const line_format format = {.bits = {[ALPHA] = 8}, .levels = levels};
    const axis along = find_axis(set, &format);
    line best = no_line();
    try_from_axis(set, &format, &along, (const float[]){1, 1}, 2, &best);
    return best;
}

/* There are eight levels if the first endpoint is the greater. Otherwise there are six, and codes 6
 * and 7 stand for 0 and 255. */
LANE_FUNCTION uint64_t pack_ramp(const pixel_set *set, const line *fit, uint32_t levels,
                                 size_t lane)
{
    const uint32_t ends[2] = {end_code(fit, 0, ALPHA, 8, lane), end_code(fit, 1, ALPHA, 8, lane)};
    const bool swaps = levels == 8 ? ends[0] < ends[1] : ends[0] > ends[1];
    uint8_t codes[8] = {0, 2, 3, 4, 5, 6, 7};
    codes[levels - 1] = 1;
    uint64_t half = ends[swaps] | ends[!swaps] << 8;
    for (size_t i = 0; i < 16; i++) {
        const uint32_t index = (uint32_t)fit->indices[i][lane];
        const uint64_t code = codes[swaps ? levels - 1 - index : index];
        const uint64_t extreme = set->rgba[i][ALPHA][lane] > 127 ? 7 : 6;
        half |= (set->counts[i][lane] > 0 ? code : extreme) << (16 + 3 * i);
    }
    return half;
}

/* Encodes one channel by itself. It is fitted in the place of alpha, so 0 and 255 stay exact. */
LANE_FUNCTION void encode_ramp(const pixel_set *set, size_t channel, bool is_signed,
                               uint64_t halves[LANES])
{
    pixel_set all = *set;
    for (size_t i = 0; i < 16; i++)
        all.rgba[i][ALPHA] = set->rgba[i][channel];
    pixel_set inner = all;
    for (size_t i = 0; i < 16; i++)
        inner.counts[i] = one_where((all.rgba[i][ALPHA] > 0) & (all.rgba[i][ALPHA] < 255));
    const line eight = fit_ramp(&all, 8);
    const line six = any_lane(eight.error > 0) ? fit_ramp(&inner, 6) : no_line();
    for (size_t lane = 0; lane < LANES; lane++) {
        halves[lane] = six.error[lane] < eight.error[lane] ? pack_ramp(&inner, &six, 6, lane)
                                                           : pack_ramp(&all, &eight, 8, lane);
        halves[lane] ^= is_signed ? 0x8080 : 0;
    }
}

#endif
