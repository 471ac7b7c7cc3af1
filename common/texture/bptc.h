/* BC6H and BC7, together called BPTC, share this code. A block has 128 bits, and a partition
 * divides its 16 pixels into up to three subsets, each with its own two endpoint colours. */
#ifndef XR_TEXTURE_BPTC_H
#define XR_TEXTURE_BPTC_H

#include "texture/blocks.h"

typedef struct {
    uint64_t low, high;
} xr_block_bits;

/* Removes up to 31 bits from the low end, and returns them. */
static inline uint32_t xr_take_bits(xr_block_bits *bits, uint32_t count)
{
    const uint32_t value = (uint32_t)bits->low & ((1U << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

typedef struct {
    uint32_t subsets; /* the subset of each pixel, in two bits */
    uint32_t anchors; /* a bit for each pixel whose index is stored one bit short */
} xr_bptc_partition;

xr_bptc_partition xr_bptc_partition_of(uint32_t subset_count, uint32_t number);
/* Takes 16 indices, and gives for each the weight of the second endpoint, out of 64. */
void xr_take_weights(xr_block_bits *bits, uint32_t index_bits, uint32_t anchors,
                     uint8_t weights[16]);

#endif
