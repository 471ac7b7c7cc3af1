#include "compress/inflate.h"

#include "compress/adler32.h"

enum { STORED, FIXED_CODES, OWN_CODES };
enum {
    END_OF_BLOCK = 256,
    LONGEST_MATCH = 285,
    DISTANCES = 30,
    MOST_SYMBOLS = 288,
    NO_SYMBOL = MOST_SYMBOLS,
    WIDTH_SYMBOLS = 19,
    REPEAT = 16,
    FEW_ZEROS = 17,
    WIDEST = 15,
    QUICK_BITS = 11,
};

typedef struct {
    /* For each value of the next QUICK_BITS bits, a symbol above 4 bits of its code's width, or 0
     * if the code is wider. */
    uint16_t quick[1 << QUICK_BITS];
    uint16_t with_width[WIDEST + 1];
    uint16_t symbols[MOST_SYMBOLS]; /* in the order of their codes */
} huffman_code;

/* Past the end of the bytes it reads zeros, so that only is_past_end has to look for the end. */
typedef struct {
    xr_bytes bytes;
    size_t next;
    uint64_t bits;
    uint32_t count;
} bit_reader;

typedef struct {
    uint8_t *start, *at, *end;
} output;

/* Makes 56 bits ready, which is enough for a match. */
static inline void refill(bit_reader *in)
{
    uint64_t word = 0;
    if (in->next + sizeof word <= in->bytes.size)
        word = xr_u64(in->bytes.data + in->next);
    else
        for (size_t i = in->bytes.size; i > in->next; i--)
            word = word << 8 | in->bytes.data[i - 1];
    in->bits |= word << in->count;
    in->next += (63 - in->count) / 8;
    in->count |= 56;
}

static inline uint32_t take(bit_reader *in, uint32_t count)
{
    const uint32_t value = (uint32_t)(in->bits & ((1ULL << count) - 1));
    in->bits >>= count;
    in->count -= count;
    return value;
}

static bool is_past_end(const bit_reader *in)
{
    return in->next - in->count / 8 > in->bytes.size;
}

/* Takes whole bytes from the next byte boundary on. Returns NULL if they are not there. */
static const uint8_t *take_bytes(bit_reader *in, size_t size)
{
    const size_t start = in->next - in->count / 8;
    *in = (bit_reader){.bytes = in->bytes, .next = start + size};
    return is_past_end(in) ? NULL : in->bytes.data + start;
}

/* Returns the code of this width that follows `code`. Codes are sent from their top bit, so both
 * are reversed. */
static uint32_t next_code(uint32_t code, uint32_t width)
{
    uint32_t bit = 1U << (width - 1);
    for (; code & bit; bit >>= 1)
        code ^= bit;
    return code | bit;
}

/* Returns false if the widths ask for more codes than there are. */
static bool build_code(huffman_code *code, const uint8_t *widths, size_t count)
{
    *code = (huffman_code){0};
    for (size_t i = 0; i < count; i++)
        code->with_width[widths[i]]++;
    uint32_t starts[WIDEST + 2] = {0}, space = 0;
    for (uint32_t width = 1; width <= WIDEST; width++) {
        starts[width + 1] = starts[width] + code->with_width[width];
        space += (uint32_t)code->with_width[width] << (WIDEST - width);
    }
    for (size_t i = 0; i < count; i++)
        if (widths[i] > 0)
            code->symbols[starts[widths[i]]++] = (uint16_t)i;
    for (uint32_t i = 0, bits = 0; i < starts[QUICK_BITS]; i++) {
        const uint32_t symbol = code->symbols[i], width = widths[symbol];
        for (size_t at = bits; at < XR_COUNT(code->quick); at += (size_t)1 << width)
            code->quick[at] = (uint16_t)(symbol << 4 | width);
        bits = next_code(bits, width);
    }
    return space <= 1U << WIDEST;
}

/* Returns what `quick` would hold if it were wide enough. */
static uint32_t find_wide_code(const huffman_code *code, uint64_t bits)
{
    for (uint32_t width = 1, rank = 0, passed = 0; width <= WIDEST; width++, bits >>= 1) {
        rank = rank << 1 | (bits & 1);
        if (rank < code->with_width[width])
            return (uint32_t)code->symbols[passed + rank] << 4 | width;
        rank -= code->with_width[width];
        passed += code->with_width[width];
    }
    return NO_SYMBOL << 4;
}

static inline uint32_t take_symbol(bit_reader *in, const huffman_code *code)
{
    uint32_t entry = code->quick[in->bits % XR_COUNT(code->quick)];
    if (entry == 0)
        entry = find_wide_code(code, in->bits);
    take(in, entry & 15);
    return entry >> 4;
}

/* Lengths and distances are coded like floats: a symbol is an exponent and `kept` more bits. */
static inline size_t take_magnitude(bit_reader *in, uint32_t symbol, uint32_t kept)
{
    const uint32_t dropped = (uint32_t)xr_max(symbol >> kept, 1) - 1;
    return ((symbol - (dropped << kept)) << dropped) + take(in, dropped);
}

static inline void copy_match(uint8_t *to, size_t distance, size_t length, size_t room)
{
    const uint8_t *const from = to - distance;
    if (distance >= 8 && room >= length + 8) {
        for (size_t i = 0; i < length; i += 8)
            memcpy(to + i, from + i, 8);
    } else {
        for (size_t i = 0; i < length; i++)
            to[i] = from[i];
    }
}

static bool unpack_symbols(bit_reader *reader, const uint8_t *widths, size_t first_count,
                           size_t second_count, output *out)
{
    huffman_code literals, distances;
    if (!build_code(&literals, widths, first_count) ||
        !build_code(&distances, widths + first_count, second_count))
        return false;
    /* These copies can stay in registers, as no byte that is written can change them. */
    bit_reader in = *reader;
    uint8_t *at = out->at, *const end = out->end;
    for (;;) {
        refill(&in);
        const uint32_t symbol = take_symbol(&in, &literals);
        if (symbol < END_OF_BLOCK && at < end) {
            *at++ = (uint8_t)symbol;
            continue;
        }
        if (symbol <= END_OF_BLOCK || symbol > LONGEST_MATCH) {
            *reader = in;
            out->at = at;
            return symbol == END_OF_BLOCK;
        }
        const size_t length =
            symbol == LONGEST_MATCH ? 258 : 3 + take_magnitude(&in, symbol - END_OF_BLOCK - 1, 2);
        const uint32_t distance_symbol = take_symbol(&in, &distances);
        if (distance_symbol >= DISTANCES)
            return false;
        const size_t distance = 1 + take_magnitude(&in, distance_symbol, 1);
        if (distance > (size_t)(at - out->start) || length > (size_t)(end - at))
            return false;
        copy_match(at, distance, length, (size_t)(end - at));
        at += length;
    }
}

static bool unpack_stored(bit_reader *in, output *out)
{
    const uint8_t *const header = take_bytes(in, 4);
    if (!header || (xr_u16(header) ^ xr_u16(header + 2)) != 0xffff)
        return false;
    const size_t size = xr_u16(header);
    const uint8_t *const bytes = take_bytes(in, size);
    if (!bytes || size > (size_t)(out->end - out->at))
        return false;
    memcpy(out->at, bytes, size);
    out->at += size;
    return true;
}

static bool unpack_with_fixed_codes(bit_reader *in, output *out)
{
    uint8_t widths[MOST_SYMBOLS + DISTANCES];
    memset(widths, 8, MOST_SYMBOLS);
    memset(widths + 144, 9, 256 - 144);
    memset(widths + 256, 7, 280 - 256);
    memset(widths + MOST_SYMBOLS, 5, DISTANCES);
    return unpack_symbols(in, widths, MOST_SYMBOLS, DISTANCES, out);
}

/* The block starts with the widths of its two codes, which are packed with a third. */
static bool unpack_with_own_codes(bit_reader *in, output *out)
{
    static const uint8_t order[WIDTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                 11, 4,  12, 3, 13, 2, 14, 1, 15};
    const size_t first_count = 257 + take(in, 5), second_count = 1 + take(in, 5);
    const size_t given = 4 + take(in, 4), count = first_count + second_count;
    uint8_t third_widths[WIDTH_SYMBOLS] = {0}, widths[MOST_SYMBOLS + 32] = {0};
    for (size_t i = 0; i < given; i++) {
        refill(in);
        third_widths[order[i]] = (uint8_t)take(in, 3);
    }
    huffman_code third;
    if (!build_code(&third, third_widths, WIDTH_SYMBOLS))
        return false;
    for (size_t i = 0; i < count;) {
        refill(in);
        const uint32_t symbol = take_symbol(in, &third);
        if (symbol < REPEAT) {
            widths[i++] = (uint8_t)symbol;
            continue;
        }
        const size_t run = symbol == REPEAT      ? 3 + take(in, 2)
                           : symbol == FEW_ZEROS ? 3 + take(in, 3)
                                                 : 11 + take(in, 7);
        if (symbol == NO_SYMBOL || run > count - i || (symbol == REPEAT && i == 0))
            return false;
        memset(widths + i, symbol == REPEAT ? widths[i - 1] : 0, run);
        i += run;
    }
    return unpack_symbols(in, widths, first_count, second_count, out);
}

bool xr_zlib_unpack(xr_bytes packed, uint8_t *plain, size_t size)
{
    enum { DEFLATE = 8, HAS_DICTIONARY = 0x20 };
    bit_reader in = {.bytes = packed};
    uint8_t *const end = plain + size;
    output out = {plain, plain, end};
    const uint8_t *const header = take_bytes(&in, 2);
    if (!header || (header[0] & 0x8f) != DEFLATE || header[1] & HAS_DICTIONARY ||
        (header[0] << 8 | header[1]) % 31 != 0)
        return false;
    for (bool is_last = false; !is_last;) {
        refill(&in);
        is_last = take(&in, 1);
        const uint32_t type = take(&in, 2);
        const bool is_sound = type == STORED ? unpack_stored(&in, &out)
                              : type == FIXED_CODES
                                  ? unpack_with_fixed_codes(&in, &out)
                                  : type == OWN_CODES && unpack_with_own_codes(&in, &out);
        if (!is_sound || is_past_end(&in))
            return false;
    }
    const uint8_t *const sum = take_bytes(&in, 4);
    return sum && out.at == end &&
           __builtin_bswap32(xr_u32(sum)) == xr_adler32((xr_bytes){plain, size});
}
