/* Finds the repeated runs of bytes for deflate. Pictures repeat in short runs, so the search is
 * shallow and takes the first good match. */
#include "compress/deflate.h"

#include "base/memory.h"
#include "compress/deflate_block.h"

#include <stdlib.h>

enum { SHORTEST = 4, HASH_BITS = 15, MOST_INDEXED = 16, ADLER_MODULUS = 65521, ADLER_RUN = 5552 };

typedef struct {
    uint32_t latest[1 << HASH_BITS][2]; /* the last two places with each hash */
    xr_deflate_step steps[DEFLATE_BLOCK / SHORTEST + 1];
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
    const uint8_t *const earlier = at - distance;
    if (distance - 1 >= DEFLATE_WINDOW)
        return 0;
    size_t length = 0;
    for (; length + 8 <= most; length += 8) {
        const uint64_t difference = xr_u64(at + length) ^ xr_u64(earlier + length);
        if (difference)
            return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    while (length < most && at[length] == earlier[length])
        length++;
    return length;
}

static void find_steps(matcher *finder, const uint8_t *data, size_t start, size_t end)
{
    xr_deflate_step *step = finder->steps;
    size_t covered = start;
    for (size_t at = start; at + SHORTEST <= end;) {
        uint32_t *const places = places_like(finder, data + at);
        const size_t near = at - places[0], far = at - places[1];
        const size_t most = xr_min(end - at, DEFLATE_LONGEST);
        remember(places, at);
        const size_t near_length = match_length(data + at, near, most);
        const size_t length = xr_max(near_length, match_length(data + at, far, most));
        if (length < SHORTEST) {
            at++;
            continue;
        }
        *step++ = (xr_deflate_step){(uint16_t)(at - covered), (uint16_t)length,
                                    (uint16_t)(length == near_length ? near : far)};
        covered = at + length;
        for (at += xr_max(length, MOST_INDEXED + 1) - MOST_INDEXED;
             at < covered && at + SHORTEST <= end; at++)
            remember(places_like(finder, data + at), at);
        at = covered;
    }
    *step = (xr_deflate_step){.literals = (uint16_t)(end - covered)};
}

static uint32_t adler32(xr_bytes bytes)
{
    uint32_t low = 1, high = 0;
    for (size_t at = 0; at < bytes.size; low %= ADLER_MODULUS, high %= ADLER_MODULUS) {
        for (const size_t end = xr_min(at + ADLER_RUN, bytes.size); at < end; at++) {
            low += bytes.data[at];
            high += low;
        }
    }
    return high << 16 | low;
}

void xr_zlib_pack(xr_bytes plain, xr_buffer *out)
{
    matcher *const finder = xr_allocated(calloc(1, sizeof *finder));
    plain.data = plain.size ? plain.data : (const uint8_t *)"";
    xr_puts(out, "\x78\x5e");
    xr_deflate_stream stream = {.out = out};
    size_t start = 0;
    do {
        const size_t end = xr_min(start + DEFLATE_BLOCK, plain.size);
        find_steps(finder, plain.data, start, end);
        xr_deflate_block(&stream, (xr_bytes){plain.data + start, end - start}, finder->steps,
                         end == plain.size);
        start = end;
    } while (start < plain.size);
    if (stream.count > 0)
        xr_put_byte(out, (uint8_t)stream.bits);
    xr_put_u32(out, __builtin_bswap32(adler32(plain)));
    free(finder);
}
