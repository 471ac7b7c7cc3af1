/* This decodes BC6H, the block format for high dynamic range colours, to 8 bits a channel. */
#include "texture/bptc.h"

#include "base/parse_number.h"

typedef struct {
    uint8_t subsets, precision;
    uint8_t deltas[3]; /* the bits of each channel's offsets from endpoint 0; 0 for plain values */
    /* Runs of bits in stored order: a channel, an endpoint, then the first and last bit in hex. */
    const char *runs;
} bc6h_mode;

#define BASE "r009 g009 b009 "

/* The index is a block's first two bits or, if the second of them is set, its first five. */
static const bc6h_mode modes[32] = {
    [0] = {2,
           10,
           {5, 5, 5},
           "g244 b244 b344 " BASE
           "r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    [1] = {2,
           7,
           {6, 6, 6},
           "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 "
           "b203 r205 r305"},
    [2] = {2,
           11,
           {5, 4, 4},
           BASE "r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 b333"},
    [6] = {2,
           11,
           {4, 5, 4},
           BASE
           "r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 r303 g244 b333"},
    [10] = {2,
            11,
            {4, 4, 5},
            BASE "r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b312 r303 b343"},
    [14] = {2,
            9,
            {5, 5, 5},
            "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 "
            "r304 b333"},
    [18] = {2,
            8,
            {6, 5, 5},
            "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 "
            "r305"},
    [22] = {2,
            8,
            {5, 6, 5},
            "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 "
            "b322 r304 b333"},
    [26] = {2,
            8,
            {5, 5, 6},
            "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 "
            "b322 r304 b333"},
    [30] = {2,
            6,
            {0},
            "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 "
            "b105 b203 r205 r305"},
    [3] = {1, 10, {0}, BASE "r109 g109 b109"},
    [7] = {1, 11, {9, 9, 9}, BASE "r108 r0aa g108 g0aa b108 b0aa"},
    [11] = {1, 12, {8, 8, 8}, BASE "r107 r0ba g107 g0ba b107 b0ba"},
    [15] = {1, 16, {4, 4, 4}, BASE "r103 r0fa g103 g0fa b103 b0fa"},
};

static void take_runs(xr_block_bits *bits, const char *run, int32_t endpoints[4][3])
{
    for (; *run; run += run[4] ? 5 : 4) {
        int32_t *const value = &endpoints[run[1] - '0'][*run == 'r' ? 0 : *run == 'g' ? 1 : 2];
        const int32_t first = xr_hex_digit(run[2]) & 15, last = xr_hex_digit(run[3]) & 15;
        if (first <= last)
            *value |= (int32_t)xr_take_bits(bits, (uint32_t)(last - first + 1)) << first;
        else
            for (int32_t bit = first; bit >= last; bit--)
                *value |= (int32_t)xr_take_bits(bits, 1) << bit;
    }
}

static int32_t extend_sign(int32_t value, int32_t bits)
{
    return (value ^ 1 << (bits - 1)) - (1 << (bits - 1));
}

/* Scales a value of `bits` bits up to `range` bits. */
static int32_t stretch(int32_t value, int32_t bits, int32_t range)
{
    if (value < 0)
        return -stretch(-value, bits, range);
    if (bits >= 15 || value == 0)
        return value;
    return value >= (1 << bits) - 1 ? (1 << range) - 1 : (2 * value + 1) << (range - 1) >> bits;
}

static void resolve_endpoints(const bc6h_mode *mode, bool is_signed, int32_t endpoints[4][3])
{
    const int32_t bits = mode->precision;
    for (size_t channel = 0; channel < 3; channel++) {
        const int32_t base = endpoints[0][channel];
        for (size_t i = 0; i < 4; i++) {
            int32_t value = endpoints[i][channel];
            if (i > 0 && mode->deltas[channel])
                value = (base + extend_sign(value, mode->deltas[channel])) & ((1 << bits) - 1);
            endpoints[i][channel] = is_signed ? stretch(extend_sign(value, bits), bits - 1, 15)
                                              : stretch(value, bits, 16);
        }
    }
}

/* Interpolation truncates, as in Pillow. A graphics card rounds, which differs by 1/1024 at
 * most. */
void xr_decode_bc6h(const xr_pixel_format *format, const uint8_t *block, uint32_t pixels[16])
{
    xr_block_bits bits = {xr_u64(block), xr_u64(block + 8)};
    const bc6h_mode *const mode = &modes[xr_take_bits(&bits, block[0] & 2 ? 5 : 2)];
    if (!mode->runs) {
        for (size_t i = 0; i < 16; i++)
            pixels[i] = xr_rgba(0, 0, 0, 255);
        return;
    }
    int32_t endpoints[4][3] = {{0}};
    take_runs(&bits, mode->runs, endpoints);
    resolve_endpoints(mode, format->is_signed, endpoints);
    const bool halved = mode->subsets == 2;
    const xr_bptc_partition partition =
        xr_bptc_partition_of(mode->subsets, xr_take_bits(&bits, halved ? 5 : 0));
    uint8_t weights[16];
    xr_take_weights(&bits, halved ? 3 : 4, partition.anchors, weights);

    for (uint32_t i = 0; i < 16; i++) {
        const size_t subset = partition.subsets >> 2 * i & 1;
        pixels[i] = xr_rgba(0, 0, 0, 255);
        for (size_t channel = 0; channel < 3; channel++) {
            const int32_t sum = (64 - weights[i]) * endpoints[2 * subset][channel] +
                                weights[i] * endpoints[2 * subset + 1][channel];
            const uint32_t half =
                sum < 0 ? 0 : (uint32_t)sum / 64 * 31 / (format->is_signed ? 32 : 64);
            pixels[i] |= xr_float_to_byte(half, 16) << 8 * channel;
        }
    }
}
