#include "compress/lzo.h"
#include "unit.h"

#include <stdlib.h>

#define STREAM(literal) ((xr_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static xr_bytes one_byte(void *context)
{
    xr_bytes *const rest = context;
    const xr_bytes piece = {rest->data, rest->size > 0};
    *rest = (xr_bytes){rest->data + piece.size, rest->size - piece.size};
    return piece;
}

/* Whole and a byte at a time, into memory of just the right size. */
static bool unpacks_to(xr_bytes stream, xr_bytes plain)
{
    uint8_t *const out = malloc(xr_max(plain.size, 1));
    const xr_bytes made = {out, plain.size};
    const bool whole = xr_lzo_unpack((xr_lzo_input){.piece = stream}, out, plain.size) &&
                       xr_same_bytes(made, plain);
    memset(out, 0xee, plain.size);
    const xr_lzo_input slowly = {.more = one_byte, .context = &stream};
    ck_assert(whole == (xr_lzo_unpack(slowly, out, plain.size) && xr_same_bytes(made, plain)));
    free(out);
    return whole;
}

START_TEST(known_streams_unpack)
{
    uint8_t many[2106];
    memset(many, 'a', sizeof many);
    ck_assert(unpacks_to(STREAM("\x11\0\0"), STREAM("")));
    ck_assert(unpacks_to(STREAM("\x12\x61\x20\0\x0b\0\0\x11\0\0"), (xr_bytes){many, 300}));
    ck_assert(unpacks_to(STREAM("\x14\x61\x62\x63\x2d\x0a\0XY\x51\0Z\x11\0\0"),
                         STREAM("abcabcabcabcabcabcXYabcZ")));
    /* The two short matches, which the packer here never writes. */
    ck_assert(unpacks_to(STREAM("\x13xy\x05\0z\x11\0\0"), STREAM("xyxyz")));
    ck_assert(
        unpacks_to(STREAM("\x12\x61\x20\0\0\0\0\0\0\0\0\x19\0\0\x01\x61\x61\x61\x61\0\0\x11\0\0"),
                   (xr_bytes){many, sizeof many}));
}
END_TEST

START_TEST(unsound_lzo_is_refused)
{
    ck_assert(!unpacks_to(STREAM(""), STREAM("")));
    ck_assert(!unpacks_to(STREAM("\x13xy\x11\0"), STREAM("xy")));
    ck_assert(!unpacks_to(STREAM("\x13xy\x11\0\0\0"), STREAM("xy")));
    ck_assert(!unpacks_to(STREAM("\x13xy\x11\0\0"), STREAM("x")));
    ck_assert(!unpacks_to(STREAM("\x13xy\x11\0\0"), STREAM("xyz")));
    ck_assert(!unpacks_to(STREAM("\x13xy\x08\0\x11\0\0"), STREAM("xyxy")));
    ck_assert(!unpacks_to(STREAM("\0\0\0\0"), STREAM("xy")));
}
END_TEST

START_TEST(every_distance_and_length_comes_back)
{
    static const size_t distances[] = {1, 7, 8, 2048, 2049, 16384, 16385, 32768, 49151, 49152};
    static uint8_t plain[60000];
    uint64_t state = 1;
    for (size_t round = 0; round < 300; round++) {
        const size_t distance = distances[round % XR_COUNT(distances)];
        const size_t size = round < 20 ? round : distance + 1 + next_random(&state) % 4000;
        for (size_t i = 0; i < size; i++) {
            const bool is_new = i < distance || next_random(&state) % (2 + round) == 0;
            plain[i] = is_new ? (uint8_t)(i < 300 || i >= distance ? next_random(&state) : 0)
                              : plain[i - distance];
        }
        xr_buffer packed = {0};
        xr_lzo_pack((xr_bytes){plain, size}, &packed);
        ck_assert(unpacks_to(xr_contents(&packed), (xr_bytes){plain, size}));
        ck_assert(size < 16384 || packed.size < size / 2);
        xr_buffer_free(&packed);
    }
}
END_TEST

SUITE("lzo", known_streams_unpack, unsound_lzo_is_refused, every_distance_and_length_comes_back)
