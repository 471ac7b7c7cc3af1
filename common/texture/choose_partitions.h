/* BC7 can divide a block into two subsets of pixels in 64 ways, called partitions, and give each
 * subset its own line. Fitting lines for all would be slow, so this picks the few that promise
 * most. */
#ifndef XR_TEXTURE_CHOOSE_PARTITIONS_H
#define XR_TEXTURE_CHOOSE_PARTITIONS_H

#include "texture/bptc.h"
#include "texture/fit_line.h"

enum { PARTITIONS = 64, PARTITIONS_TRIED = 2 };

/* The sums over some pixels from which their covariance follows: of 1, of each channel, and of the
 * product of each pair of channels. They are whole numbers that a float holds exactly. */
enum { COUNT = 0, SUMS = 1, PRODUCTS = 5, MOMENTS = 15 };

LANE_FUNCTION void moments_of_pixel(const floats rgba[4], floats moments[MOMENTS])
{
    moments[COUNT] = all_lanes(1);
    for (size_t c = 0, pair = PRODUCTS; c < 4; c++) {
        moments[SUMS + c] = rgba[c];
        for (size_t other = 0; other <= c; other++)
            moments[pair++] = rgba[c] * rgba[other];
    }
}

/* Returns the squared distance of the pixels from their axis, plus the share of their spread along
 * it that a few levels will miss. */
LANE_FUNCTION floats estimate_error(const floats moments[MOMENTS])
{
    floats covariance[4][4], direction[4], total = {0}, along = {0}, length = all_lanes(1e-10F);
    const floats share = 1 / moments[COUNT];
    size_t pair = PRODUCTS;
#pragma GCC unroll 4
    for (size_t c = 0; c < 4; c++) {
#pragma GCC unroll 4
        for (size_t other = 0; other <= c; other++)
            covariance[c][other] = covariance[other][c] =
                moments[pair++] - moments[SUMS + c] * moments[SUMS + other] * share;
        total += covariance[c][c];
        direction[c] = covariance[c][c];
    }
    for (size_t turn = 0; turn < 2; turn++)
        turn_to_main_direction(covariance, direction);
#pragma GCC unroll 4
    for (size_t c = 0; c < 4; c++) {
        length += direction[c] * direction[c];
        along += direction[c] * dot(covariance[c], direction);
    }
    return total - 0.98F * along / length;
}

/* Gives the numbers of the most promising partitions, the best first. */
LANE_FUNCTION void choose_partitions(const pixel_set *set, floats numbers[PARTITIONS_TRIED])
{
    floats of_pixel[16][MOMENTS], errors[PARTITIONS_TRIED];
    for (size_t i = 0; i < 16; i++)
        moments_of_pixel(set->rgba[i], of_pixel[i]);
    for (size_t rank = 0; rank < PARTITIONS_TRIED; rank++)
        numbers[rank] = errors[rank] = all_lanes(FORBIDDEN);
    for (uint32_t partition = 0; partition < PARTITIONS; partition++) {
        const uint32_t subsets = xr_bptc_partition_of(2, partition).subsets;
        floats of_subset[2][MOMENTS] = {0};
        for (size_t i = 0; i < 16; i++)
#pragma GCC unroll 15
            for (size_t k = 0; k < MOMENTS; k++)
                of_subset[subsets >> 2 * i & 1][k] += of_pixel[i][k];
        floats number = all_lanes((float)partition);
        floats error = estimate_error(of_subset[0]) + estimate_error(of_subset[1]);
        /* It takes its rank, and what it displaces goes on down. */
        for (size_t rank = 0; rank < PARTITIONS_TRIED; rank++) {
            const floats old_number = numbers[rank], old_error = errors[rank];
            numbers[rank] = choose(error < old_error, number, old_number);
            number = choose(error < old_error, old_number, number);
            errors[rank] = lesser(error, old_error);
            error = greater(error, old_error);
        }
    }
}

#endif
