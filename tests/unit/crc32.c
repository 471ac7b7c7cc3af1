#include "compress/crc32.h"
#include "unit.h"

START_TEST(the_check_value_is_that_of_zlib)
{
    ck_assert_uint_eq(xr_crc32(0, (xr_bytes){(const uint8_t *)"123456789", 9}), 0xcbf43926);
}
END_TEST

START_TEST(every_length_agrees_with_division_bit_by_bit)
{
    uint64_t state = 1;
    uint8_t bytes[600];
    uint32_t remainder = UINT32_MAX;
    for (size_t size = 1; size <= sizeof bytes; size++) {
        bytes[size - 1] = (uint8_t)next_random(&state);
        remainder ^= bytes[size - 1];
        for (size_t bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
        const size_t cut = next_random(&state) % size;
        const uint32_t first = xr_crc32(0, (xr_bytes){bytes, cut});
        ck_assert_uint_eq(xr_crc32(first, (xr_bytes){bytes + cut, size - cut}), ~remainder);
    }
}
END_TEST

SUITE("crc32", the_check_value_is_that_of_zlib, every_length_agrees_with_division_bit_by_bit)
