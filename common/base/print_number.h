/* Turns numbers into text without printf, since this is where xr-dump spends its time. */
#ifndef XR_BASE_PRINT_NUMBER_H
#define XR_BASE_PRINT_NUMBER_H

#include "base/arena.h"
#include "base/buffer.h"

/* Each xr_print_ function returns the end of its text, and may overwrite this many bytes at `out`.
 */
enum { XR_NUMBER_ROOM = 32 };

/* Returns the eight digits of a value under 10^8, one in each byte, the first in the lowest. */
static inline uint64_t xr_eight_digits(uint32_t value)
{
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007fU;
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000fU;
    return tens | (twos - tens * 10) << 8;
}

/* The part of xr_print_unsigned for values of nine digits or more. */
char *xr_print_long(char *out, uint64_t value);

static inline char *xr_print_unsigned(char *out, uint64_t value)
{
    if (value >= 100000000)
        return xr_print_long(out, value);
    const uint64_t digits = xr_eight_digits((uint32_t)value);
    const uint32_t zeros = (uint32_t)__builtin_ctzll(digits | 1ULL << 56) / 8;
    const uint64_t text = (digits | 0x3030303030303030U) >> 8 * zeros;
    memcpy(out, &text, sizeof text);
    return out + 8 - zeros;
}

static inline char *xr_print_signed(char *out, int64_t value)
{
    const uint64_t negative = (uint64_t)value >> 63;
    *out = '-';
    return xr_print_unsigned(out + negative, ((uint64_t)value ^ -negative) + negative);
}

/* Prints the shortest decimal that reads back to the same bits. It takes bits because passing a
 * signalling NaN as a float may change it. */
char *xr_print_float_bits(char *out, uint32_t bits);

static inline char *xr_print_float(char *out, float value)
{
    return xr_print_float_bits(out, xr_u32(&value));
}

/* Returns the digits as a string, much faster than xr_sprintf. */
const char *xr_decimal(xr_arena *arena, uint32_t value);
void xr_put_float(xr_buffer *out, float value);
void xr_put_integer(xr_buffer *out, int64_t value);

#endif
