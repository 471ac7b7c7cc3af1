#include "compress/lzhuf.h"
#include "compress/crc32.h"
#include "unit.h"

#include <stdlib.h>

#define BYTES(literal) ((xr_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void check_round_trip(xr_bytes plain, const xr_bytes *expected)
{
    xr_buffer packed = {0};
    xr_lzhuf_pack(plain, &packed);
    ck_assert(!expected || xr_same_bytes(xr_contents(&packed), *expected));
    size_t size = 0;
    ck_assert(xr_lzhuf_size(xr_contents(&packed), &size));
    uint8_t *const again = malloc(size + 1);
    ck_assert(xr_lzhuf_unpack(xr_contents(&packed), again));
    ck_assert(xr_same_bytes((xr_bytes){again, size}, plain));
    free(again);
    xr_buffer_free(&packed);
}

START_TEST(the_engines_own_streams_are_reproduced)
{
    static const uint8_t zeros[100];
    check_round_trip(BYTES(""), &BYTES("\0\0\0\0"));
    check_round_trip(BYTES("A"), &BYTES("\1\0\0\0\xe6\x80"));
    check_round_trip(BYTES("abcabcabcabc"), &BYTES("\x0c\0\0\0\xf6\xfb\xbd\xf2\x40\x20"));
    check_round_trip(BYTES("          "), &BYTES("\x0a\0\0\0\x93\0\0"));
    check_round_trip((xr_bytes){zeros, 100}, &BYTES("\x64\0\0\0\xc6\x63\0\x16\0\0"));
}
END_TEST

START_TEST(the_code_survives_being_rescaled)
{
    static uint8_t plain[200000];
    uint64_t state = 1;
    for (size_t i = 0; i < sizeof plain; i++)
        plain[i] = (uint8_t)(next_random(&state) % (i % 4096 < 2048 ? 3 : 256));
    check_round_trip((xr_bytes){plain, sizeof plain}, NULL);
}
END_TEST

START_TEST(unsound_streams_are_refused)
{
    size_t size = 0;
    uint8_t plain[12];
    ck_assert(!xr_lzhuf_size(BYTES("\0\0\0\1ab"), &size));
    ck_assert(!xr_lzhuf_unpack(BYTES("\x0c\0\0\0\xf6\xfb"), plain));
}
END_TEST

START_TEST(crc_has_the_standard_check_value)
{
    ck_assert_uint_eq(xr_crc32(0, BYTES("123456789")), 0xcbf43926);
    ck_assert_uint_eq(xr_crc32(xr_crc32(0, BYTES("1234")), BYTES("56789")), 0xcbf43926);
}
END_TEST

SUITE("lzhuf", the_engines_own_streams_are_reproduced, the_code_survives_being_rescaled,
      unsound_streams_are_refused, crc_has_the_standard_check_value)
