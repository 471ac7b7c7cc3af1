#include "texture/jpeg_scan.h"

enum { SIXTEEN_ZEROS = 0xf0, WIDEST_VALUE = 15 };

typedef struct {
    const xr_jpeg_scan *scan;
    const uint8_t *at, *end;
    uint64_t bits; /* the next one is at the top */
    uint32_t count;
    size_t made_up; /* how many zero bits were added after the end of the data */
    bool is_damaged;
    uint32_t last_dc[JPEG_MOST_COMPONENTS];
    uint32_t ended_blocks; /* how many blocks, from this one on, have no more new coefficients */
} unpacker;

size_t xr_jpeg_build_code(xr_bytes table, xr_jpeg_code *code)
{
    if (table.size < JPEG_WIDEST_CODE)
        return 0;
    *code = (xr_jpeg_code){.with_width = table.data, .symbols = table.data + JPEG_WIDEST_CODE};
    size_t size = JPEG_WIDEST_CODE, space = 0, filled = 0;
    for (uint32_t width = 1; width <= JPEG_WIDEST_CODE; width++) {
        for (size_t i = 0; i < code->with_width[width - 1]; i++, size++) {
            space += (size_t)1 << (JPEG_WIDEST_CODE - width);
            if (size == table.size || space > 1 << JPEG_WIDEST_CODE)
                return 0;
            while (width <= JPEG_QUICK_BITS &&
                   filled < space >> (JPEG_WIDEST_CODE - JPEG_QUICK_BITS))
                code->quick[filled++] = (uint16_t)(width << 8 | table.data[size]);
        }
    }
    return size;
}

/* A byte 0xff of the data is followed by a 0, which tells it from a marker. */
static void refill(unpacker *in)
{
    for (; in->count <= 56; in->count += 8) {
        if (in->at == in->end) {
            in->made_up += 8;
            continue;
        }
        in->bits |= (uint64_t)*in->at << (56 - in->count);
        while (*in->at++ == 0xff && in->at < in->end)
            ;
    }
}

static inline uint32_t peek(unpacker *in, uint32_t count)
{
    if (in->count < count)
        refill(in);
    return (uint32_t)(in->bits >> 32 >> (32 - count));
}

static inline uint32_t take(unpacker *in, uint32_t count)
{
    const uint32_t value = peek(in, count);
    in->bits <<= count;
    in->count -= count;
    return value;
}

static uint32_t take_wide_symbol(unpacker *in, const xr_jpeg_code *code)
{
    for (uint32_t i = 0, rank = 0, passed = 0; i < JPEG_WIDEST_CODE; i++) {
        rank = rank << 1 | take(in, 1);
        if (rank < code->with_width[i])
            return code->symbols[passed + rank];
        rank -= code->with_width[i];
        passed += code->with_width[i];
    }
    in->is_damaged = true;
    return 0;
}

static inline uint32_t take_symbol(unpacker *in, const xr_jpeg_code *code)
{
    const uint32_t entry = code->quick[peek(in, JPEG_QUICK_BITS)];
    if (entry == 0)
        return take_wide_symbol(in, code);
    take(in, entry >> 8);
    return entry & 255;
}

/* The lower half of the values of a width stands for negative numbers. The result is unsigned so
 * that the sums of a damaged file wrap round. */
static inline uint32_t take_value(unpacker *in, uint32_t width)
{
    const uint32_t bits = take(in, width), range = 1U << width;
    return bits < range / 2 ? bits + 1 - range : bits;
}

static void unpack_dc(unpacker *in, size_t part, int16_t *block)
{
    const xr_jpeg_scan *const scan = in->scan;
    if (scan->is_refinement) {
        block[0] = (int16_t)((uint16_t)block[0] | take(in, 1) << scan->lowest_bit);
        return;
    }
    const uint32_t width = take_symbol(in, scan->parts[part].dc);
    in->is_damaged |= width > WIDEST_VALUE;
    in->last_dc[part] += take_value(in, width & WIDEST_VALUE);
    block[0] = (int16_t)(in->last_dc[part] << scan->lowest_bit);
}

/* A symbol is a number of zeros to skip, above the width of the value after them. Returns false if
 * it says instead that this block ends, and perhaps more blocks. */
static inline bool take_step(unpacker *in, const xr_jpeg_code *code, uint32_t *zeros,
                             uint32_t *width)
{
    const uint32_t symbol = take_symbol(in, code);
    *zeros = symbol >> 4;
    *width = symbol & WIDEST_VALUE;
    if (*width > 0 || symbol == SIXTEEN_ZEROS)
        return true;
    in->ended_blocks = (1U << *zeros) + take(in, *zeros);
    in->is_damaged |= *zeros > 0 && !in->scan->frame->is_progressive;
    return false;
}

static void unpack_ac(unpacker *in, const xr_jpeg_code *code, uint32_t at, int16_t *block)
{
    const uint32_t last = in->scan->last, lowest_bit = in->scan->lowest_bit;
    uint32_t zeros = 0, width = 0;
    for (; at <= last && in->ended_blocks == 0 && take_step(in, code, &zeros, &width); at++) {
        at += zeros;
        if (at <= last)
            block[at] = (int16_t)(take_value(in, width) << lowest_bit);
        else if (width > 0)
            in->is_damaged = true;
    }
}

/* Passes over a number of coefficients that are still 0, and returns the place of the next such.
 * Each of the others on the way gets one more bit. */
static uint32_t refine_up_to_zero(unpacker *in, uint32_t at, uint32_t zeros, int16_t *block)
{
    const int32_t bit = 1 << in->scan->lowest_bit;
    for (; at <= in->scan->last; at++) {
        if (block[at] == 0 && zeros-- == 0)
            break;
        if (block[at] != 0 && take(in, 1))
            block[at] = (int16_t)(block[at] + (block[at] > 0 ? bit : -bit));
    }
    return at;
}

static void refine_ac(unpacker *in, const xr_jpeg_code *code, uint32_t at, int16_t *block)
{
    const uint32_t last = in->scan->last;
    uint32_t zeros = 0, width = 0;
    for (; at <= last && in->ended_blocks == 0 && take_step(in, code, &zeros, &width); at++) {
        const uint32_t value = take_value(in, width) << in->scan->lowest_bit;
        at = refine_up_to_zero(in, at, zeros, block);
        if (at <= last && width <= 1)
            block[at] = (int16_t)value;
        else if (width > 0)
            in->is_damaged = true;
    }
    refine_up_to_zero(in, at, JPEG_BLOCK, block);
}

static void unpack_block(unpacker *in, size_t part, size_t x, size_t y)
{
    const xr_jpeg_scan *const scan = in->scan;
    const xr_jpeg_component *const component = scan->parts[part].component;
    int16_t *const block = component->blocks[y * component->blocks_in_row + x];
    if (scan->first == 0)
        unpack_dc(in, part, block);
    if (scan->last > 0 && scan->is_refinement)
        refine_ac(in, scan->parts[part].ac, scan->first, block);
    else if (scan->last > 0)
        unpack_ac(in, scan->parts[part].ac, scan->first > 0 ? scan->first : 1, block);
    if (in->ended_blocks > 0)
        in->ended_blocks--;
}

/* In a scan of one component, a unit is a single block. */
static size_t units_across(const xr_jpeg_scan *scan)
{
    return scan->count > 1 ? scan->frame->units_across
                           : xr_jpeg_parts(scan->parts[0].component->width, JPEG_SIDE);
}

size_t xr_jpeg_count_units(const xr_jpeg_scan *scan)
{
    return units_across(scan) * (scan->count > 1
                                     ? scan->frame->units_down
                                     : xr_jpeg_parts(scan->parts[0].component->height, JPEG_SIDE));
}

static void unpack_unit(unpacker *in, size_t x, size_t y)
{
    for (size_t part = 0; part < in->scan->count; part++) {
        const xr_jpeg_component *const component = in->scan->parts[part].component;
        const size_t across = in->scan->count > 1 ? component->across : 1;
        const size_t down = in->scan->count > 1 ? component->down : 1;
        for (size_t row = 0; row < down; row++)
            for (size_t column = 0; column < across; column++)
                unpack_block(in, part, x * across + column, y * down + row);
    }
}

bool xr_jpeg_unpack(const xr_jpeg_scan *scan, size_t first, size_t end, xr_bytes data,
                    bool *has_spare)
{
    unpacker in = {.scan = scan, .at = data.data, .end = data.data + data.size};
    const size_t across = units_across(scan);
    for (size_t unit = first; unit < end; unit++) {
        unpack_unit(&in, unit % across, unit / across);
        if (in.is_damaged || in.made_up > in.count)
            return false;
    }
    *has_spare = in.at < in.end || in.count - in.made_up >= 8;
    return true;
}
