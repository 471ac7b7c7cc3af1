/* This decodes BC7, a block format with eight modes, which store colour and alpha in different
 * ways. */
#include "texture/bptc.h"

/* All members but the first two are the widths of fields, in bits. */
typedef struct {
    uint8_t subsets;
    uint8_t p_bit_shared_by; /* how many endpoints share a p-bit (an extra low bit); 0 if none */
    uint8_t partition, rotation, selector, colour, alpha, index, second_index;
} bc7_mode;

static const bc7_mode modes[8] = {
    {3, 1, 4, 0, 0, 4, 0, 3, 0}, {2, 2, 6, 0, 0, 6, 0, 3, 0}, {3, 0, 6, 0, 0, 5, 0, 2, 0},
    {2, 1, 6, 0, 0, 7, 0, 2, 0}, {1, 0, 0, 2, 1, 5, 6, 2, 3}, {1, 0, 0, 2, 0, 7, 8, 2, 2},
    {1, 1, 0, 0, 0, 7, 7, 4, 0}, {2, 1, 6, 0, 0, 5, 5, 2, 0},
};

static void take_endpoints(xr_block_bits *bits, const bc7_mode *mode, uint32_t endpoints[6][4])
{
    const uint32_t count = 2U * mode->subsets, extra = mode->p_bit_shared_by != 0;
    const uint32_t widths[4] = {mode->colour, mode->colour, mode->colour, mode->alpha};
    for (size_t channel = 0; channel < 4; channel++)
        for (size_t i = 0; i < count; i++)
            endpoints[i][channel] = xr_take_bits(bits, widths[channel]);
    for (uint32_t i = 0, p_bit = 0; i < count; i++) {
        if (mode->p_bit_shared_by == 1 || i % 2 == 0)
            p_bit = xr_take_bits(bits, extra);
        for (size_t channel = 0; channel < 4; channel++) {
            const uint32_t value = endpoints[i][channel] << extra | p_bit;
            endpoints[i][channel] =
                widths[channel] ? xr_widen(value, widths[channel] + extra) : 255;
        }
    }
}

void xr_decode_bc7(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16])
{
    (void)format;
    if (block[0] == 0) {
        memset(pixels, 0, 16 * sizeof *pixels);
        return;
    }
    const uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const bc7_mode *const mode = &modes[number];
    xr_block_bits bits = {xr_u64(block), xr_u64(block + 8)};
    xr_take_bits(&bits, number + 1);
    const xr_bptc_partition partition =
        xr_bptc_partition_of(mode->subsets, xr_take_bits(&bits, mode->partition));
    const uint32_t rotation = xr_take_bits(&bits, mode->rotation);
    const uint32_t selector = xr_take_bits(&bits, mode->selector);
    uint32_t endpoints[6][4] = {{0}};
    take_endpoints(&bits, mode, endpoints);

    uint8_t weights[2][16];
    xr_take_weights(&bits, mode->index, partition.anchors, weights[0]);
    if (mode->second_index)
        xr_take_weights(&bits, mode->second_index, partition.anchors, weights[1]);
    const uint8_t *const colour_weights = weights[selector];
    const uint8_t *const alpha_weights = weights[mode->second_index && !selector];

    for (uint32_t i = 0; i < 16; i++) {
        const size_t subset = partition.subsets >> 2 * i & 3;
        const uint32_t *const from = endpoints[2 * subset], *const to = endpoints[2 * subset + 1];
        uint32_t pixel[4];
        for (size_t channel = 0; channel < 4; channel++) {
            const uint32_t weight = channel < 3 ? colour_weights[i] : alpha_weights[i];
            pixel[channel] = ((64 - weight) * from[channel] + weight * to[channel] + 32) >> 6;
        }
        const uint32_t swapped = (rotation + 3) % 4, alpha = pixel[swapped];
        pixel[swapped] = pixel[3];
        pixels[i] = xr_rgba(pixel[0], pixel[1], pixel[2], alpha);
    }
}
