#include "compress/lzhuf.h"
#include "compress/crc32.h"
#include "compress/lzhuf_match.h"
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
    bool is_as_packed = false;
    ck_assert(xr_lzhuf_unpack_and_compare(xr_contents(&packed), again, &is_as_packed));
    ck_assert(is_as_packed);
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

static void note_token(void *tokens, uint32_t length, uint32_t distance)
{
    xr_put_u32(tokens, length << 16 | distance);
}

/* Few letters and many repeats make for many equally long matches. The window starts as spaces. */
START_TEST(ranks_choose_the_matches_that_trees_choose)
{
    static const uint8_t letters[] = {' ', 0, 0xff, 'a', 1};
    static uint8_t plain[80000];
    uint64_t state = 1;
    for (size_t round = 0; round < 60; round++) {
        const size_t size = 1 + next_random(&state) % (round % 2 ? sizeof plain : 150);
        const uint32_t choices = 1 + (uint32_t)round % 6, period = 1 + next_random(&state) % 70;
        for (size_t i = 0; i < size; i++) {
            const uint32_t random = next_random(&state);
            const bool repeats = i >= period && random % 256 >= 1U << round % 9;
            plain[i] = repeats                    ? plain[i - period]
                       : choices > sizeof letters ? (uint8_t)(random >> 8)
                                                  : letters[(random >> 8) % choices];
        }
        xr_buffer by_trees = {0}, by_ranks = {0};
        xr_lz_match_by_trees((xr_bytes){plain, size}, note_token, &by_trees);
        xr_lz_match_by_ranks((xr_bytes){plain, size}, note_token, &by_ranks);
        ck_assert_msg(xr_same_bytes(xr_contents(&by_trees), xr_contents(&by_ranks)), "round %zu",
                      round);
        xr_buffer_free(&by_trees);
        xr_buffer_free(&by_ranks);
    }
}
END_TEST

/* They have a stray bit, a byte too many, and a match from further back than the engine's. */
START_TEST(other_streams_of_the_same_bytes_are_told_apart)
{
    const xr_bytes streams[] = {BYTES("\x0a\0\0\0\x93\0\1"), BYTES("\x0a\0\0\0\x93\0\0\0"),
                                BYTES("\x0a\0\0\0\x93\0\x80")};
    for (size_t i = 0; i < XR_COUNT(streams); i++) {
        uint8_t plain[10];
        bool is_as_packed = true;
        ck_assert(xr_lzhuf_unpack_and_compare(streams[i], plain, &is_as_packed));
        ck_assert_mem_eq(plain, "          ", sizeof plain);
        ck_assert(!is_as_packed);
    }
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
      ranks_choose_the_matches_that_trees_choose, other_streams_of_the_same_bytes_are_told_apart,
      unsound_streams_are_refused, crc_has_the_standard_check_value)
