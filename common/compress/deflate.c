/* Each block is made in two passes. The first finds repeated runs of bytes; pictures repeat in
 * short runs, so the search is shallow. The second gives Huffman codes to what the first has found.
 */
#include "compress/deflate.h"

#include "base/memory.h"
#include "base/sort.h"
#include "compress/adler32.h"

#include <stdlib.h>

enum { WINDOW = 32768, SHORTEST = 4, LONGEST = 258, HASH_BITS = 15, MOST_INDEXED = 16 };
enum { BLOCK_SIZE = 65535 }; /* as many bytes as a stored block holds */

/* A number of literal bytes, then a match. The last step of a block has length 0. */
typedef struct {
    uint16_t literals, length, distance;
} block_step;

typedef struct {
    uint32_t latest[1 << HASH_BITS][2]; /* the last two places with each hash */
    block_step steps[BLOCK_SIZE / SHORTEST + 1];
} matcher;

static uint32_t *places_like(matcher *finder, const uint8_t *at)
{
    return finder->latest[xr_u32(at) * 2654435761U >> (32 - HASH_BITS)];
}

static void remember(uint32_t places[2], size_t place)
{
    places[1] = places[0];
    places[0] = (uint32_t)place;
}

static size_t match_length(const uint8_t *at, size_t distance, size_t most)
{
    return distance > 0 && distance <= WINDOW ? xr_common_length(at - distance, at, most) : 0;
}

static void find_steps(matcher *finder, const uint8_t *data, size_t start, size_t end)
{
    block_step *step = finder->steps;
    size_t covered = start;
    for (size_t at = start; at + SHORTEST <= end;) {
        uint32_t *const places = places_like(finder, data + at);
        const size_t near = at - places[0], far = at - places[1];
        const size_t most = xr_min(end - at, LONGEST);
        remember(places, at);
        const size_t near_length = match_length(data + at, near, most);
        const size_t length = xr_max(near_length, match_length(data + at, far, most));
        if (length < SHORTEST) {
            at++;
            continue;
        }
        *step++ = (block_step){(uint16_t)(at - covered), (uint16_t)length,
                               (uint16_t)(length == near_length ? near : far)};
        covered = at + length;
        for (at += xr_max(length, MOST_INDEXED + 1) - MOST_INDEXED;
             at < covered && at + SHORTEST <= end; at++)
            remember(places_like(finder, data + at), at);
        at = covered;
    }
    *step = (block_step){.literals = (uint16_t)(end - covered)};
}

enum {
    END_OF_BLOCK = 256,
    LITERALS_AND_LENGTHS = 286,
    DISTANCES = 30,
    WIDTH_SYMBOLS = 19,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18,
    WIDEST = 15,
    WIDEST_FOR_WIDTHS = 7,
    HEADER_ROOM = 1024,
};

typedef struct {
    uint32_t counts[LITERALS_AND_LENGTHS];
    uint16_t codes[LITERALS_AND_LENGTHS]; /* reversed, since they are sent from their top bit */
    uint8_t widths[LITERALS_AND_LENGTHS];
} huffman_code;

/* A value as a symbol and the plain bits after it. */
typedef struct {
    uint32_t symbol, extra, extra_bits;
} coded;

typedef struct {
    uint8_t *at;
    uint64_t bits;
    uint32_t count;
} bit_writer;

static inline void put_bits(bit_writer *writer, uint64_t bits, uint32_t count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    memcpy(writer->at, &writer->bits, sizeof writer->bits);
    writer->at += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

static inline void put_coded(bit_writer *writer, const huffman_code *code, coded value)
{
    const uint32_t width = code->widths[value.symbol];
    put_bits(writer, code->codes[value.symbol] | value.extra << width, width + value.extra_bits);
}

/* Lengths and distances are coded like floats: a symbol is an exponent and `kept` more bits. */
static inline coded by_magnitude(uint32_t value, uint32_t kept)
{
    const uint32_t dropped = 31 - (uint32_t)__builtin_clz(value | 1U << kept) - kept;
    return (coded){(dropped << kept) + (value >> dropped), value & ((1U << dropped) - 1), dropped};
}

static inline coded code_length(uint32_t length)
{
    coded value = length == LONGEST ? (coded){28, 0, 0} : by_magnitude(length - 3, 2);
    value.symbol += END_OF_BLOCK + 1;
    return value;
}

static inline coded code_distance(uint32_t distance)
{
    return by_magnitude(distance - 1, 1);
}

static int ascending(const void *left, const void *right)
{
    return (xr_u32(left) > xr_u32(right)) - (xr_u32(left) < xr_u32(right));
}

/* `leaves` are sorted, each a count above a symbol of 9 bits. Counts below `least` are raised to
 * it, which makes the tree shallower. Returns its depth. */
static uint32_t grow_tree(huffman_code *code, const uint32_t *leaves, size_t count, uint32_t least)
{
    uint32_t weights[2 * LITERALS_AND_LENGTHS] = {0};
    uint16_t parents[2 * LITERALS_AND_LENGTHS] = {0};
    uint8_t depths[2 * LITERALS_AND_LENGTHS] = {0};
    for (size_t i = 0; i < count; i++)
        weights[i] = (uint32_t)xr_max(leaves[i] >> 9, least);
    const size_t root = 2 * count - 2;
    for (size_t node = count, leaf = 0, fork = count; node <= root; node++) {
        for (size_t i = 0; i < 2; i++) {
            const bool takes_leaf =
                leaf < count && (fork == node || weights[leaf] <= weights[fork]);
            const size_t child = takes_leaf ? leaf++ : fork++;
            weights[node] += weights[child];
            parents[child] = (uint16_t)node;
        }
    }
    for (size_t node = root; node-- > 0;)
        depths[node] = depths[parents[node]] + 1;
    for (size_t i = 0; i < count; i++)
        code->widths[leaves[i] & 511] = depths[i];
    return depths[0];
}

static void assign_codes(huffman_code *code, size_t symbols)
{
    uint32_t with_width[WIDEST + 1] = {0}, next[WIDEST + 1] = {0};
    for (size_t i = 0; i < symbols; i++)
        with_width[code->widths[i]]++;
    for (size_t width = 2; width <= WIDEST; width++)
        next[width] = (next[width - 1] + with_width[width - 1]) << 1;
    for (size_t i = 0; i < symbols; i++)
        for (uint32_t bits = next[code->widths[i]]++, n = 0; n < code->widths[i]; n++, bits >>= 1)
            code->codes[i] = (uint16_t)((uint32_t)code->codes[i] << 1 | (bits & 1));
}

/* Returns how many bits the counted symbols take in the new code. */
static size_t build_code(huffman_code *code, uint32_t symbols, uint32_t widest)
{
    uint32_t leaves[LITERALS_AND_LENGTHS];
    size_t count = 0, bits = 0;
    /* The first two always get a code, since a tree needs two leaves. */
    for (uint32_t i = 0; i < symbols; i++)
        if (code->counts[i] || i < 2)
            leaves[count++] = code->counts[i] << 9 | i;
    xr_sort(leaves, count, sizeof *leaves, ascending);
    for (uint32_t least = 1; grow_tree(code, leaves, count, least) > widest;)
        least *= 2;
    assign_codes(code, symbols);
    for (size_t i = 0; i < symbols; i++)
        bits += (size_t)code->counts[i] * code->widths[i];
    return bits;
}

static void put_codes(bit_writer *writer, const huffman_code *literals,
                      const huffman_code *distances)
{
    static const uint8_t order[WIDTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                 11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t widths[LITERALS_AND_LENGTHS + DISTANCES];
    memcpy(widths, literals->widths, LITERALS_AND_LENGTHS);
    memcpy(widths + LITERALS_AND_LENGTHS, distances->widths, DISTANCES);
    coded runs[sizeof widths];
    huffman_code code = {0};
    size_t count = 0;
    for (size_t i = 0; i < sizeof widths; count++) {
        uint32_t zeros = 0;
        while (zeros < 138 && i + zeros < sizeof widths && widths[i + zeros] == 0)
            zeros++;
        runs[count] = zeros >= 11  ? (coded){MANY_ZEROS, zeros - 11, 7}
                      : zeros >= 3 ? (coded){FEW_ZEROS, zeros - 3, 3}
                                   : (coded){widths[i], 0, 0};
        code.counts[runs[count].symbol]++;
        i += zeros >= 3 ? zeros : 1;
    }
    build_code(&code, WIDTH_SYMBOLS, WIDEST_FOR_WIDTHS);
    put_bits(writer, LITERALS_AND_LENGTHS - 257, 5);
    put_bits(writer, DISTANCES - 1, 5);
    put_bits(writer, WIDTH_SYMBOLS - 4, 4);
    for (size_t i = 0; i < WIDTH_SYMBOLS; i++)
        put_bits(writer, code.widths[order[i]], 3);
    for (size_t i = 0; i < count; i++)
        put_coded(writer, &code, runs[i]);
}

/* Returns how many extra bits follow the symbols. */
static size_t count_symbols(const uint8_t *at, const block_step *step, huffman_code *literals,
                            huffman_code *distances)
{
    literals->counts[END_OF_BLOCK] = 1;
    for (size_t extra_bits = 0;; at += step++->length) {
        for (const uint8_t *const end = at + step->literals; at < end; at++)
            literals->counts[*at]++;
        if (step->length == 0)
            return extra_bits;
        const coded length = code_length(step->length), distance = code_distance(step->distance);
        literals->counts[length.symbol]++;
        distances->counts[distance.symbol]++;
        extra_bits += length.extra_bits + distance.extra_bits;
    }
}

/* The writer comes by value, so that it stays in registers. */
static bit_writer put_steps(bit_writer writer, const uint8_t *at, const block_step *step,
                            const huffman_code *literals, const huffman_code *distances)
{
    for (;; at += step++->length) {
        for (const uint8_t *const end = at + step->literals; at < end; at++)
            put_coded(&writer, literals, (coded){*at, 0, 0});
        if (step->length == 0)
            break;
        put_coded(&writer, literals, code_length(step->length));
        put_coded(&writer, distances, code_distance(step->distance));
    }
    put_coded(&writer, literals, (coded){END_OF_BLOCK, 0, 0});
    return writer;
}

static bit_writer put_stored(bit_writer writer, xr_bytes plain, bool is_last)
{
    put_bits(&writer, is_last, 3);
    put_bits(&writer, 0, -writer.count % 8);
    put_bits(&writer, plain.size | (plain.size ^ 0xffff) << 16, 32);
    memcpy(writer.at, plain.data, plain.size);
    writer.at += plain.size;
    return writer;
}

/* The steps cover `plain`, which is stored as it is if that is shorter. */
static bit_writer put_block(bit_writer start, xr_bytes plain, const block_step *steps, bool is_last)
{
    huffman_code literals = {0}, distances = {0};
    size_t bits = count_symbols(plain.data, steps, &literals, &distances);
    bits += build_code(&literals, LITERALS_AND_LENGTHS, WIDEST);
    bits += build_code(&distances, DISTANCES, WIDEST);

    bit_writer writer = start;
    put_bits(&writer, is_last | 2U << 1, 3);
    put_codes(&writer, &literals, &distances);
    if ((size_t)(writer.at - start.at) + bits / 8 < plain.size)
        return put_steps(writer, plain.data, steps, &literals, &distances);
    return put_stored(start, plain, is_last);
}

void xr_zlib_pack(xr_bytes plain, xr_buffer *out)
{
    matcher *const finder = xr_allocated(calloc(1, sizeof *finder));
    plain.data = plain.size ? plain.data : (const uint8_t *)"";
    xr_puts(out, "\x78\x5e");
    bit_writer writer = {0}; /* a block may end in the middle of a byte */
    size_t start = 0;
    do {
        const size_t end = xr_min(start + BLOCK_SIZE, plain.size);
        find_steps(finder, plain.data, start, end);
        writer.at = xr_room(out, end - start + HEADER_ROOM);
        writer = put_block(writer, (xr_bytes){plain.data + start, end - start}, finder->steps,
                           end == plain.size);
        xr_filled(out, writer.at);
        start = end;
    } while (start < plain.size);
    if (writer.count > 0)
        xr_put_byte(out, (uint8_t)writer.bits);
    xr_put_u32(out, __builtin_bswap32(xr_adler32(plain)));
    free(finder);
}
