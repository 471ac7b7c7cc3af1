#include "base/print_number.h"

#include <stdio.h>

#define ZEROS 0x3030303030303030U

/* The top 64 bits of 10^-31 to 10^45, rounded up. */
static const uint64_t powers_of_ten[] = {
    0x81ceb32c4b43fcf5, 0xa2425ff75e14fc32, 0xcad2f7f5359a3b3f, 0xfd87b5f28300ca0e,
    0x9e74d1b791e07e49, 0xc612062576589ddb, 0xf79687aed3eec552, 0x9abe14cd44753b53,
    0xc16d9a0095928a28, 0xf1c90080baf72cb2, 0x971da05074da7bef, 0xbce5086492111aeb,
    0xec1e4a7db69561a6, 0x9392ee8e921d5d08, 0xb877aa3236a4b44a, 0xe69594bec44de15c,
    0x901d7cf73ab0acda, 0xb424dc35095cd810, 0xe12e13424bb40e14, 0x8cbccc096f5088cc,
    0xafebff0bcb24aaff, 0xdbe6fecebdedd5bf, 0x89705f4136b4a598, 0xabcc77118461cefd,
    0xd6bf94d5e57a42bd, 0x8637bd05af6c69b6, 0xa7c5ac471b478424, 0xd1b71758e219652c,
    0x83126e978d4fdf3c, 0xa3d70a3d70a3d70b, 0xcccccccccccccccd, 0x8000000000000000,
    0xa000000000000000, 0xc800000000000000, 0xfa00000000000000, 0x9c40000000000000,
    0xc350000000000000, 0xf424000000000000, 0x9896800000000000, 0xbebc200000000000,
    0xee6b280000000000, 0x9502f90000000000, 0xba43b74000000000, 0xe8d4a51000000000,
    0x9184e72a00000000, 0xb5e620f480000000, 0xe35fa931a0000000, 0x8e1bc9bf04000000,
    0xb1a2bc2ec5000000, 0xde0b6b3a76400000, 0x8ac7230489e80000, 0xad78ebc5ac620000,
    0xd8d726b7177a8000, 0x878678326eac9000, 0xa968163f0a57b400, 0xd3c21bcecceda100,
    0x84595161401484a0, 0xa56fa5b99019a5c8, 0xcecb8f27f4200f3a, 0x813f3978f8940985,
    0xa18f07d736b90be6, 0xc9f2c9cd04674edf, 0xfc6f7c4045812297, 0x9dc5ada82b70b59e,
    0xc5371912364ce306, 0xf684df56c3e01bc7, 0x9a130b963a6c115d, 0xc097ce7bc90715b4,
    0xf0bdc21abb48db21, 0x96769950b50d88f5, 0xbc143fa4e250eb32, 0xeb194f8e1ae525fe,
    0x92efd1b8d0cf37bf, 0xb7abc627050305ae, 0xe596b7b0c643c71a, 0x8f7e32ce7bea5c70,
    0xb35dbf821ae4f38c,
};

typedef struct {
    uint32_t digits;
    int32_t exponent;
} decimal;

/* The integer part of power * value / 2^64, made odd if a fraction was cut off. */
static uint32_t scale(uint64_t power, uint32_t value)
{
    const uint64_t product = (power >> 32) * value + ((power & 0xffffffffU) * value >> 32);
    return (uint32_t)(product >> 32) | ((uint32_t)product > 1);
}

/* Giulietti's Schubfach method: scale the float's rounding interval so that it holds at most one
 * multiple of ten. Take that if it is there, else the nearest integer. */
static decimal shortest(uint32_t magnitude)
{
    const uint32_t fraction = magnitude & 0x7fffff;
    const int32_t biased = (int32_t)(magnitude >> 23);
    const uint32_t mantissa = biased ? fraction | 0x800000 : fraction;
    const int32_t binary = (biased ? biased : 1) - 150;
    const bool lopsided = fraction == 0 && biased > 1;

    const int32_t exponent = (binary * 1262611 - (lopsided ? 524031 : 0)) >> 22;
    const int32_t shift = binary + ((-exponent * 1741647) >> 19) + 1;
    const uint64_t power = powers_of_ten[31 - exponent];
    const uint32_t odd = mantissa & 1;
    const uint32_t low = scale(power, (4 * mantissa - 2 + lopsided) << shift) + odd;
    const uint32_t exact = scale(power, 4 * mantissa << shift);
    const uint32_t high = scale(power, (4 * mantissa + 2) << shift) - odd;

    /* No branches from here on: with real data the processor could not predict them. */
    const uint32_t below = exact / 4;
    const uint32_t tens = below / 10 * 10;
    const uint32_t next_ten_fits = 4 * tens + 40 <= high;
    const uint32_t a_ten_fits = (uint32_t)(low <= 4 * tens) ^ next_ten_fits;
    const uint32_t nearer_above = (exact & 3) + (below & 1) > 2;
    const uint32_t up = (uint32_t)(4 * below + 4 <= high) & (nearer_above | (low > 4 * below));
    const uint32_t digits =
        ((tens + 10 * next_ten_fits) & -a_ten_fits) | ((below + up) & (a_ten_fits - 1));
    return (decimal){digits, exponent};
}

/* A decimal as d.dddddddd times a power of ten. */
typedef struct {
    char first;
    uint64_t rest; /* eight characters */
    int32_t length, exponent;
} spelling;

static spelling spell(decimal value)
{
    while (value.digits < 1000000) { /* only denormals have so few */
        value.digits *= 10;
        value.exponent--;
    }
    static const uint32_t widen[] = {1, 10, 100};
    const int32_t missing = (value.digits < 100000000) + (value.digits < 10000000);
    const uint32_t nine = value.digits * widen[missing];
    const uint64_t rest = xr_eight_digits(nine % 100000000);
    const int32_t length = rest ? 9 - __builtin_clzll(rest) / 8 : 1;
    return (spelling){(char)('0' + nine / 100000000), rest | ZEROS, length,
                      value.exponent + 8 - missing};
}

static void store(char *out, uint64_t characters)
{
    memcpy(out, &characters, sizeof characters);
}

static char *print_fraction(char *out, spelling value)
{
    store(out, ZEROS);
    out[1] = '.';
    out += 1 - value.exponent;
    out[0] = value.first;
    store(out + 1, value.rest);
    return out + value.length;
}

static char *print_with_whole_part(char *out, spelling value)
{
    const int32_t whole = value.exponent + 1;
    out[0] = value.first;
    store(out + 1, value.rest);
    out[9] = '0';
    if (value.length <= whole)
        return out + whole;
    out[whole] = '.';
    store(out + whole + 1, value.rest >> (8 * value.exponent & 63));
    return out + value.length + 1;
}

static char *print_with_exponent(char *out, spelling value)
{
    const int32_t exponent = value.exponent;
    value.exponent = 0;
    out = print_with_whole_part(out, value);
    *out = 'e';
    return xr_print_signed(out + 1, exponent);
}

char *xr_print_float_bits(char *out, uint32_t bits)
{
    const uint32_t magnitude = bits & 0x7fffffff;
    if (magnitude > 0x7f800000)
        return out + (bits == 0x7fc00000 ? snprintf(out, XR_NUMBER_ROOM, "nan")
                                         : snprintf(out, XR_NUMBER_ROOM, "nan(0x%08x)", bits));
    *out = '-';
    out += bits >> 31;
    if (magnitude == 0x7f800000)
        return stpcpy(out, "inf");
    if (magnitude == 0) {
        *out = '0';
        return out + 1;
    }
    const uint32_t twos = (magnitude >> 23) - 127;
    if (twos < 23 && magnitude << (9 + twos) == 0) /* a whole number, as very many are */
        return xr_print_unsigned(out, ((magnitude & 0x7fffff) | 0x800000) >> (23 - twos));
    const uint32_t billion = 0x4e6e6b28;
    const spelling value = spell(shortest(magnitude));
    if (value.exponent < -5 || magnitude > billion)
        return print_with_exponent(out, value);
    return value.exponent < 0 ? print_fraction(out, value) : print_with_whole_part(out, value);
}

char *xr_print_long(char *out, uint64_t value)
{
    out = xr_print_unsigned(out, value / 100000000);
    store(out, xr_eight_digits((uint32_t)(value % 100000000)) | ZEROS);
    return out + 8;
}

const char *xr_decimal(xr_arena *arena, uint32_t value)
{
    char *const digits = xr_alloc_unzeroed(arena, sizeof "4294967295");
    *xr_print_unsigned(digits, value) = '\0';
    return digits;
}

void xr_put_float(xr_buffer *out, float value)
{
    xr_filled(out, xr_print_float(xr_room(out, XR_NUMBER_ROOM), value));
}

void xr_put_integer(xr_buffer *out, int64_t value)
{
    xr_filled(out, xr_print_signed(xr_room(out, XR_NUMBER_ROOM), value));
}
