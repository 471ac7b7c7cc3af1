/* This encodes BC7. It tries several of the format's modes on each block, and keeps the best. */
#ifndef XR_TEXTURE_ENCODE_BC7_H
#define XR_TEXTURE_ENCODE_BC7_H

#include "texture/bptc.h"
#include "texture/fit_line.h"

/* A mode stores one line, or two. Two lines are either for two subsets of the pixels, or for colour
 * and for alpha. */
typedef struct {
    uint8_t number, subsets;
    uint8_t colour_bits, alpha_bits; /* of an endpoint, without the p-bit */
    uint8_t p_bits;                  /* of a line: 0, 1 for both endpoints, or 1 for each */
    uint8_t index_bits;
    uint8_t alpha_index_bits; /* 0 unless alpha has a line of its own */
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    {5, 1, 7, 8, 0, 2, 2}, {6, 1, 7, 7, 2, 4, 0}, {4, 1, 5, 6, 0, 2, 3}, {4, 1, 5, 6, 0, 3, 2},
    {1, 2, 6, 0, 1, 3, 0}, {3, 2, 7, 0, 2, 2, 0}, {7, 2, 5, 5, 2, 2, 0},
};

/* The ways of dividing a block into two subsets. */
typedef struct {
    xr_bptc_partition of_number[64];
} partition_table;

typedef struct {
    xr_block_bits bits;
    uint32_t count;
} block_writer;

static inline void put_bits(block_writer *to, uint64_t value, uint32_t count)
{
    if (count > 0 && to->count < 64)
        to->bits.low |= value << to->count;
    if (count > 0 && to->count + count > 64)
        to->bits.high |= to->count < 64 ? value >> (64 - to->count) : value << (to->count - 64);
    to->count += count;
}

/* The sums over some pixels from which their covariance follows. */
typedef struct {
    floats count, sums[4], products[4][4];
} moments;

/* Returns the squared distance of the pixels from their axis, plus a little of their spread along
 * it. */
LANE_FUNCTION floats estimate_error(const moments *of)
{
    floats covariance[4][4], direction[4], total = {0}, along = {0}, length = all_lanes(1e-10F);
    const floats share = 1 / of->count;
    for (size_t c = 0; c < 4; c++) {
        for (size_t other = 0; other <= c; other++)
            covariance[c][other] = covariance[other][c] =
                of->products[c][other] - of->sums[c] * of->sums[other] * share;
        total += covariance[c][c];
        direction[c] = covariance[c][c];
    }
    for (size_t turn = 0; turn < 2; turn++)
        turn_to_main_direction(covariance, direction);
    for (size_t c = 0; c < 4; c++) {
        length += direction[c] * direction[c];
        for (size_t other = 0; other < 4; other++)
            along += direction[c] * covariance[c][other] * direction[other];
    }
    return total - 0.98F * along / length;
}

/* Returns the number of the partition whose two subsets promise to fit two lines best. */
LANE_FUNCTION ints choose_partition(const pixel_set *set, const partition_table *table)
{
    floats best = {0}, least = all_lanes(FORBIDDEN);
    for (uint32_t number = 0; number < 64; number++) {
        moments subsets[2] = {0};
        for (size_t i = 0; i < 16; i++) {
            moments *const to = &subsets[table->of_number[number].subsets >> 2 * i & 1];
            to->count += 1;
            for (size_t c = 0; c < 4; c++) {
                to->sums[c] += set->rgba[i][c];
                for (size_t other = 0; other <= c; other++)
                    to->products[c][other] += set->rgba[i][c] * set->rgba[i][other];
            }
        }
        const floats error = estimate_error(&subsets[0]) + estimate_error(&subsets[1]);
        best = choose(error < least, all_lanes((float)number), best);
        least = lesser(error, least);
    }
    return as_ints(best);
}

/* Fits a line with each choice of p-bits. The widths are without the p-bit. */
LANE_FUNCTION line fit_bc7_line(const pixel_set *set, uint8_t colour_bits, uint8_t alpha_bits,
                                uint8_t p_bits, uint8_t index_bits)
{
    line_format format = {
        .levels = (uint8_t)(1 << index_bits), .is_bc7 = true, .has_p_bits = p_bits > 0};
    for (size_t c = 0; c < 4; c++) {
        const uint8_t bits = c == ALPHA ? alpha_bits : colour_bits;
        format.bits[c] = (uint8_t)(bits + (bits && p_bits));
    }
    const axis along = find_axis(set, &format);
    line best = no_line();
    for (uint8_t choice = 0; choice < 1 << p_bits; choice++) {
        format.p_bits[0] = choice & 1;
        format.p_bits[1] = p_bits == 2 ? choice >> 1 : choice;
        try_from_axis(set, &format, &along, (const float[]){1, 1}, 2, &best);
    }
    if (!p_bits)
        try_flat(set, &format, &along, &best);
    return best;
}

/* The top bit of an anchor pixel's index is not stored, and must be 0. Returns whether the line has
 * to be turned round for that. */
LANE_FUNCTION bool must_swap(const line *fit, uint32_t anchor, uint32_t index_bits, size_t lane)
{
    return (uint32_t)fit->indices[anchor][lane] >> (index_bits - 1);
}

LANE_FUNCTION void put_indices(block_writer *to, const line *fits, const bool *swaps,
                               xr_bptc_partition partition, uint32_t bits, size_t lane)
{
    for (size_t i = 0; i < 16 && bits > 0; i++) {
        const size_t subset = partition.subsets >> 2 * i & 1;
        const uint32_t index = (uint32_t)fits[subset].indices[i][lane];
        put_bits(to, swaps[subset] ? (1U << bits) - 1 - index : index,
                 bits - (partition.anchors >> i & 1));
    }
}

LANE_FUNCTION xr_block_bits pack_bc7(const bc7_mode *mode, uint32_t partition_number,
                                     const line fits[2], size_t lane)
{
    const xr_bptc_partition partition = xr_bptc_partition_of(mode->subsets, partition_number);
    const bool has_alpha_line = mode->alpha_index_bits > 0;
    const bool alpha_goes_first = has_alpha_line && mode->alpha_index_bits < mode->index_bits;
    const uint32_t last_anchor = 31 - (uint32_t)__builtin_clz(partition.anchors);
    const bool swaps[2] = {
        must_swap(&fits[0], 0, mode->index_bits, lane),
        must_swap(&fits[1], last_anchor, has_alpha_line ? mode->alpha_index_bits : mode->index_bits,
                  lane),
    };
    block_writer to = {0};
    put_bits(&to, 1U << mode->number, mode->number + 1U);
    if (mode->subsets == 2)
        put_bits(&to, partition_number, 6);
    if (has_alpha_line)
        put_bits(&to, 0, 2); /* alpha changes places with no other channel */
    if (mode->number == 4)
        put_bits(&to, alpha_goes_first, 1);
    for (size_t c = 0; c < 4; c++) {
        const uint32_t bits = c == ALPHA ? mode->alpha_bits : mode->colour_bits;
        for (size_t i = 0; i < (size_t)2 * mode->subsets; i++) {
            const size_t which = c == ALPHA && has_alpha_line ? 1 : i / 2;
            put_bits(&to, end_code(&fits[which], i % 2 ^ swaps[which], c, bits, lane), bits);
        }
    }
    for (size_t subset = 0; subset < mode->subsets; subset++)
        for (size_t end = 0; end < mode->p_bits; end++)
            put_bits(&to,
                     end_code(&fits[subset], end ^ swaps[subset], 0, mode->colour_bits + 1U, lane) &
                         1,
                     1);
    if (alpha_goes_first)
        put_indices(&to, fits + 1, swaps + 1, partition, mode->alpha_index_bits, lane);
    put_indices(&to, fits, swaps, partition, mode->index_bits, lane);
    if (!alpha_goes_first)
        put_indices(&to, fits + 1, swaps + 1, partition, mode->alpha_index_bits, lane);
    return to.bits;
}

LANE_FUNCTION void encode_bc7(const pixel_set *set, uint64_t low[LANES], uint64_t high[LANES])
{
    partition_table table;
    for (uint32_t number = 0; number < 64; number++)
        table.of_number[number] = xr_bptc_partition_of(2, number);
    const ints partition = choose_partition(set, &table);
    pixel_set subsets[2] = {*set, *set};
    ints has_alpha = {0};
    for (size_t i = 0; i < 16; i++) {
        has_alpha |= set->rgba[i][ALPHA] < 255;
        for (size_t lane = 0; lane < LANES; lane++)
            subsets[!(table.of_number[partition[lane]].subsets >> 2 * i & 1)].counts[i][lane] = 0;
    }
    /* The first mode can always keep 0 and 255 exact, so every lane gets a block. */
    floats least = all_lanes(FORBIDDEN);
    for (const bc7_mode *mode = bc7_modes; mode < bc7_modes + XR_COUNT(bc7_modes); mode++) {
        const ints suits = !mode->alpha_bits   ? ~has_alpha
                           : mode->number == 7 ? has_alpha
                                               : ~(ints){0};
        if (!any_lane(suits & (least > 0)))
            continue;
        line fits[2] = {0};
        for (size_t i = 0; i < mode->subsets; i++)
            fits[i] = fit_bc7_line(mode->subsets == 2 ? &subsets[i] : set, mode->colour_bits,
                                   mode->alpha_index_bits ? 0 : mode->alpha_bits, mode->p_bits,
                                   mode->index_bits);
        if (mode->alpha_index_bits)
            fits[1] = fit_bc7_line(set, 0, mode->alpha_bits, 0, mode->alpha_index_bits);
        const floats error = fits[0].error + fits[1].error;
        for (size_t lane = 0; lane < LANES; lane++) {
            if (!suits[lane] || error[lane] >= least[lane])
                continue;
            const xr_block_bits bits = pack_bc7(mode, (uint32_t)partition[lane], fits, lane);
            low[lane] = bits.low;
            high[lane] = bits.high;
            least[lane] = error[lane];
        }
    }
}

#endif
