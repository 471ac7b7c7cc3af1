/* Prints a PNG's size, then each pixel as RGBA in hex, a row a line. It shares no code with the
 * writer but the CRC, and reads 8-bit pictures without a palette. Usage: png-pixels FILE */
#include "base/input.h"
#include "compress/crc32.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    xr_buffer packed, plain;
    size_t bit;
} inflater;

typedef struct {
    uint16_t with_width[16], sorted[288];
} code_table;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "png-pixels: bad %s\n", what);
    exit(EXIT_FAILURE);
}

static uint32_t big_endian(const uint8_t *at)
{
    return __builtin_bswap32(xr_u32(at));
}

static uint32_t take(inflater *state, uint32_t count)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++, state->bit++) {
        require(state->bit / 8 < state->packed.size, "length");
        value |= ((uint32_t)state->packed.data[state->bit / 8] >> state->bit % 8 & 1) << i;
    }
    return value;
}

static code_table table_of(const uint8_t *widths, size_t symbols)
{
    code_table table = {0};
    size_t count = 0, space = 0;
    for (uint8_t width = 1; width < 16; width++) {
        for (size_t symbol = 0; symbol < symbols; symbol++) {
            if (widths[symbol] == width) {
                table.with_width[width]++;
                table.sorted[count++] = (uint16_t)symbol;
                space += 32768U >> width;
            }
        }
    }
    require(count < 2 || space == 32768, "code");
    return table;
}

static uint32_t take_symbol(inflater *state, const code_table *table)
{
    for (uint32_t width = 1, code = 0, passed = 0;; passed += table->with_width[width++]) {
        require(width < 16, "symbol");
        code = code << 1 | take(state, 1);
        if (code < table->with_width[width])
            return table->sorted[passed + code];
        code -= table->with_width[width];
    }
}

static uint32_t take_value(inflater *state, uint32_t symbol, uint32_t group)
{
    const uint32_t extra = symbol < 2 * group ? 0 : symbol / group - 1;
    return extra ? ((group + symbol % group) << extra) + take(state, extra) : symbol;
}

static void inflate_symbols(inflater *state, const uint8_t *widths, size_t first, size_t second)
{
    const code_table literals = table_of(widths, first),
                     distances = table_of(widths + first, second);
    for (uint32_t symbol; (symbol = take_symbol(state, &literals)) != 256;) {
        if (symbol < 256) {
            xr_put_byte(&state->plain, (uint8_t)symbol);
            continue;
        }
        uint32_t length = symbol == 285 ? 258 : 3 + take_value(state, symbol - 257, 4);
        const size_t distance = 1 + take_value(state, take_symbol(state, &distances), 2);
        require(distance <= xr_min(state->plain.size, 32768), "distance");
        while (length-- > 0)
            xr_put_byte(&state->plain, state->plain.data[state->plain.size - distance]);
    }
}

static void inflate_dynamic(inflater *state)
{
    const size_t first = 257 + take(state, 5), second = 1 + take(state, 5),
                 given = 4 + take(state, 4);
    uint8_t small[19] = {0}, widths[320 + 138] = {0};
    for (size_t i = 0; i < given; i++)
        small["qrsaihjgkflemdncobp"[i] - 'a'] = (uint8_t)take(state, 3);
    const code_table table = table_of(small, 19);
    for (size_t i = 0, run = 0; i < first + second; i += run) {
        const uint32_t symbol = take_symbol(state, &table);
        require(symbol != 16 || i > 0, "repeat");
        run = symbol < 16 ? 1 : symbol < 18 ? 3 + take(state, symbol - 14) : 11 + take(state, 7);
        memset(widths + i, symbol < 16 ? (int)symbol : symbol == 16 ? widths[i - 1] : 0, run);
    }
    inflate_symbols(state, widths, first, second);
}

static void inflate(inflater *state)
{
    const uint32_t method = take(state, 8);
    require(method % 16 == 8 && (method << 8 | take(state, 8)) % 31 == 0, "zlib header");
    for (bool is_last = false; !is_last;) {
        is_last = take(state, 1);
        const uint32_t type = take(state, 2);
        if (type == 0) {
            take(state, (uint32_t)(-state->bit % 8));
            uint32_t size = take(state, 16);
            require((size ^ take(state, 16)) == 0xffff, "stored size");
            while (size-- > 0)
                xr_put_byte(&state->plain, (uint8_t)take(state, 8));
        } else if (type == 1) {
            uint8_t widths[320];
            for (size_t i = 0; i < 320; i++)
                widths[i] = i >= 288 ? 5 : i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
            inflate_symbols(state, widths, 288, 32);
        } else {
            inflate_dynamic(state);
        }
    }
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < state->plain.size; i++) {
        low = (low + state->plain.data[i]) % 65521;
        high = (high + low) % 65521;
    }
    take(state, (uint32_t)(-state->bit % 8));
    require(__builtin_bswap32(take(state, 32)) == (high << 16 | low), "Adler sum");
}

static int predict(uint8_t filter, int a, int b, int c)
{
    const int from_a = abs(b - c), from_b = abs(a - c), from_c = abs(a + b - 2 * c);
    const int paeth = from_a <= from_b && from_a <= from_c ? a : from_b <= from_c ? b : c;
    require(filter < 5, "filter");
    return (const int[]){0, a, b, (a + b) / 2, paeth}[filter];
}

static void print_rows(const xr_buffer *plain, size_t width, size_t height, size_t channels)
{
    const size_t stride = 1 + width * channels;
    require(plain->data && plain->size == stride * height, "size");
    printf("%zu %zu\n", width, height);
    for (size_t y = 0; y < height; y++) {
        uint8_t *const row = plain->data + y * stride + 1;
        for (size_t i = 0; i < stride - 1; i++) {
            const bool has_left = i >= channels;
            row[i] += (uint8_t)predict(row[-1], has_left ? row[i - channels] : 0,
                                       y ? (row - stride)[i] : 0,
                                       y && has_left ? (row - stride)[i - channels] : 0);
        }
        for (size_t x = 0, step = channels > 2; x < width; x++) {
            const uint8_t *const at = row + x * channels;
            printf("%02x%02x%02x%02x%c", at[0], at[step], at[2 * step],
                   channels % 2 ? 255 : at[channels - 1], x + 1 < width ? ' ' : '\n');
        }
    }
}

int main(int argc, char **argv)
{
    static xr_arena arena;
    static inflater state;
    xr_bytes file = {0};
    require(argc == 2 && xr_read_file(&arena, argv[1], &file, &(xr_error){0}), "file");
    require(file.size > 45 && memcmp(file.data, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) == 0, "start");
    require(memcmp(file.data + file.size - 8, "IEND", 4) == 0, "end");
    for (size_t at = 8, size = 0; at + 12 <= file.size; at += size + 12) {
        const uint8_t *const tag = file.data + at + 4;
        size = big_endian(tag - 4);
        require(size <= file.size - at - 12 &&
                    xr_crc32(0, (xr_bytes){tag, size + 4}) == big_endian(tag + 4 + size),
                "chunk");
        if (memcmp(tag, "IDAT", 4) == 0)
            xr_put(&state.packed, tag + 4, size);
    }
    const uint8_t type = file.data[25];
    require(file.data[24] == 8 && type % 2 == 0 && file.data[28] == 0, "kind of picture");
    inflate(&state);
    print_rows(&state.plain, big_endian(file.data + 16), big_endian(file.data + 20),
               1U + (type & 2U) + type / 4U);
    return EXIT_SUCCESS;
}
