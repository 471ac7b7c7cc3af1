/* This encodes BC7. It tries several of the format's modes on each block, and keeps the best. The
 * two modes with three subsets are left out, as they gain little. */
#ifndef XR_TEXTURE_ENCODE_BC7_H
#define XR_TEXTURE_ENCODE_BC7_H

#include "texture/choose_partitions.h"

/* A mode stores one line, or two. Two lines are either for two subsets of the pixels, or the second
 * is for one channel alone and the first for the other three. */
typedef struct {
    uint8_t number, subsets;
    uint8_t colour_bits, alpha_bits; /* of an endpoint, without the p-bit */
    uint8_t p_bits;                  /* of a line: 0, 1 for both endpoints, or 2 for one each */
    uint8_t index_bits[2];           /* of each line */
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    {5, 1, 7, 8, 0, {2, 2}}, {6, 1, 7, 7, 2, {4, 0}}, {4, 1, 5, 6, 0, {2, 3}},
    {4, 1, 5, 6, 0, {3, 2}}, {1, 2, 6, 0, 1, {3, 3}}, {3, 2, 7, 0, 2, {2, 2}},
    {7, 2, 5, 5, 2, {2, 2}},
};

/* One way of encoding the blocks. */
typedef struct {
    const bc7_mode *mode;
    ints partitions;
    size_t as_alpha; /* the channel that changes places with alpha; ALPHA if none does */
    line lines[2];
} bc7_trial;

typedef struct {
    xr_block_bits bits;
    uint32_t count;
} block_writer;

static inline bool has_lone_channel(const bc7_mode *mode)
{
    return mode->number == 4 || mode->number == 5;
}

static inline void put_bits(block_writer *to, uint64_t value, uint32_t count)
{
    if (to->count < 64)
        to->bits.low |= value << to->count;
    if (to->count + count > 64)
        to->bits.high |= to->count < 64 ? value >> (64 - to->count) : value << (to->count - 64);
    to->count += count;
}

/* Writes the indices of all pixels, from line `first`, or from the next for those of subset 1. */
LANE_FUNCTION void put_indices(block_writer *to, const bc7_trial *trial, size_t first,
                               const bool swaps[2], xr_bptc_partition partition, size_t lane)
{
    const uint32_t bits = trial->mode->index_bits[first];
    for (size_t i = 0; i < 16; i++) {
        const size_t which = first | (partition.subsets >> 2 * i & 1);
        const uint32_t index = (uint32_t)trial->lines[which].indices[i][lane];
        put_bits(to, swaps[which] ? (1U << bits) - 1 - index : index,
                 bits - (partition.anchors >> i & 1));
    }
}

LANE_FUNCTION void put_ends(block_writer *to, const bc7_trial *trial, const bool swaps[2],
                            size_t lane)
{
    const bc7_mode *const mode = trial->mode;
    for (size_t place = 0; place < 4; place++) {
        const size_t channel = place == ALPHA             ? trial->as_alpha
                               : place == trial->as_alpha ? ALPHA
                                                          : place;
        const uint32_t bits = place == ALPHA ? mode->alpha_bits : mode->colour_bits;
        for (size_t subset = 0; subset < mode->subsets; subset++) {
            const size_t which = place == ALPHA && has_lone_channel(mode) ? 1 : subset;
            for (size_t end = 0; end < 2; end++)
                put_bits(to,
                         end_code(&trial->lines[which], end ^ swaps[which], channel, bits, lane),
                         bits);
        }
    }
    const uint32_t with_p_bit = mode->colour_bits + 1U;
    for (size_t which = 0; which < mode->subsets; which++)
        for (size_t end = 0; end < mode->p_bits; end++)
            put_bits(
                to, end_code(&trial->lines[which], end ^ swaps[which], 0, with_p_bit, lane) & 1, 1);
}

LANE_FUNCTION xr_block_bits pack_bc7(const bc7_trial *trial, size_t lane)
{
    const bc7_mode *const mode = trial->mode;
    const uint32_t number = (uint32_t)trial->partitions[lane];
    const xr_bptc_partition partition = xr_bptc_partition_of(mode->subsets, number);
    /* The top bit of an anchor pixel's index is not stored. A line is turned round to make it 0. */
    const size_t anchors[2] = {0, 31 - (size_t)__builtin_clz(partition.anchors)};
    bool swaps[2];
    for (size_t i = 0; i < 2; i++)
        swaps[i] = 2 * (uint32_t)trial->lines[i].indices[anchors[i]][lane] >> mode->index_bits[i];
    /* Of two sets of indices, the shorter comes first. */
    const size_t first = has_lone_channel(mode) && mode->index_bits[1] < mode->index_bits[0];

    block_writer to = {0};
    put_bits(&to, 1U << mode->number, mode->number + 1U);
    if (mode->subsets == 2)
        put_bits(&to, number, 6);
    if (has_lone_channel(mode))
        put_bits(&to, (trial->as_alpha + 1) % 4, 2);
    if (mode->number == 4)
        put_bits(&to, first, 1);
    put_ends(&to, trial, swaps, lane);
    put_indices(&to, trial, first, swaps, partition, lane);
    if (has_lone_channel(mode))
        put_indices(&to, trial, !first, swaps, partition, lane);
    return to.bits;
}

/* Fits line number `which` of a trial, with each choice of p-bits. */
LANE_FUNCTION void fit_bc7_line(const pixel_set *set, bc7_trial *trial, size_t which)
{
    const bc7_mode *const mode = trial->mode;
    line_format format = {.levels = (uint8_t)(1 << mode->index_bits[which]),
                          .is_bc7 = true,
                          .has_p_bits = mode->p_bits > 0};
    for (size_t c = 0; c < 4; c++) {
        const uint8_t bits = c == trial->as_alpha ? mode->alpha_bits : mode->colour_bits;
        if (bits && (!has_lone_channel(mode) || which == (c == trial->as_alpha)))
            format.bits[c] = (uint8_t)(bits + format.has_p_bits);
    }
    const axis along = find_axis(set, &format);
    line *const best = &trial->lines[which];
    *best = no_line();
    for (uint8_t choice = 0; choice < 1 << mode->p_bits; choice++) {
        format.p_bits[0] = choice & 1;
        format.p_bits[1] = mode->p_bits == 2 ? choice >> 1 : choice;
        try_from_axis(set, &format, &along, (const float[]){1, 1}, 2, best);
    }
    if (mode->number == 5)
        try_flat(set, &format, &along, best);
}

LANE_FUNCTION void fit_bc7_lines(const pixel_set *set, bc7_trial *trial)
{
    pixel_set subsets[2] = {*set, *set};
    for (size_t lane = 0; lane < LANES && trial->mode->subsets == 2; lane++) {
        const uint32_t of_pixels =
            xr_bptc_partition_of(2, (uint32_t)trial->partitions[lane]).subsets;
        for (size_t i = 0; i < 16; i++)
            subsets[!(of_pixels >> 2 * i & 1)].counts[i][lane] = 0;
    }
    for (size_t which = 0; which < 2 && trial->mode->index_bits[which]; which++)
        fit_bc7_line(&subsets[which], trial, which);
}

LANE_FUNCTION void encode_bc7(const pixel_set *set, uint64_t low[LANES], uint64_t high[LANES])
{
    floats partitions[PARTITIONS_TRIED];
    choose_partitions(set, partitions);
    ints is_opaque = ~(ints){0};
    for (size_t i = 0; i < 16; i++)
        is_opaque &= set->rgba[i][ALPHA] == 255;
    /* The first mode can always keep alphas of 0 and 255 exact, so every lane gets a block. */
    floats least = all_lanes(FORBIDDEN);
    for (const bc7_mode *mode = bc7_modes; mode < bc7_modes + XR_COUNT(bc7_modes); mode++) {
        const ints suits = mode->subsets == 1 ? ~(ints){0}
                           : mode->alpha_bits ? ~is_opaque
                                              : is_opaque;
        const size_t tries = mode->subsets == 2       ? PARTITIONS_TRIED
                             : has_lone_channel(mode) ? 4U
                                                      : 1;
        for (size_t i = 0; i < tries && any_lane(suits & (least > 0)); i++) {
            bc7_trial trial = {.mode = mode,
                               .as_alpha = has_lone_channel(mode) ? ALPHA - i : ALPHA};
            if (mode->subsets == 2)
                trial.partitions = as_ints(partitions[i]);
            fit_bc7_lines(set, &trial);
            const floats error = trial.lines[0].error + trial.lines[1].error;
            for (size_t lane = 0; lane < LANES; lane++) {
                if (!suits[lane] || error[lane] >= least[lane])
                    continue;
                const xr_block_bits bits = pack_bc7(&trial, lane);
                low[lane] = bits.low;
                high[lane] = bits.high;
                least[lane] = error[lane];
            }
        }
    }
}

#endif
