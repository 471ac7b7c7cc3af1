/* Turns text into numbers. The xr_scan_ functions are quick and take what the tools print. The
 * xr_parse_ functions are lenient and take what people type. */
#ifndef XR_BASE_PARSE_NUMBER_H
#define XR_BASE_PARSE_NUMBER_H

#include "base/text.h"

/* The scanners may read this many bytes past the end of a number, so the text needs padding. */
enum { XR_SCAN_PADDING = 16 };

/* Takes up to eight digits at once. Returns how many there were. */
static inline uint32_t xr_scan_digits(const char *at, uint64_t *value)
{
    const uint64_t digits = xr_u64(at) ^ 0x3030303030303030U;
    const uint64_t others = ((digits + 0x7676767676767676U) | digits) & 0x8080808080808080U;
    const uint32_t count = others ? (uint32_t)__builtin_ctzll(others) / 8 : 8;
    const uint32_t half_shift = 32 - 4 * count;
    uint64_t sum = digits << half_shift << half_shift;
    sum = (sum * 2561 >> 8) & 0x00ff00ff00ff00ffU;
    sum = (sum * 6553601 >> 16) & 0x0000ffff0000ffffU;
    *value = sum * 42949672960001U >> 32;
    return count;
}

/* This and xr_scan_float return the end of a plainly written number, or NULL if the text needs one
 * of the parsers below. The caller checks that a separator follows. */
static inline const char *xr_scan_integer(const char *at, int64_t *value)
{
    const uint64_t negative = *at == '-';
    uint64_t magnitude = 0;
    uint32_t count = xr_scan_digits(at + negative, &magnitude);
    for (uint8_t digit; count - 8 < 10 && (digit = (uint8_t)(at[negative + count] - '0')) < 10;
         count++)
        magnitude = 10 * magnitude + digit;
    *value = (int64_t)((magnitude ^ -negative) + negative);
    return count ? at + negative + count : NULL;
}
const char *xr_scan_float(const char *at, uint32_t *bits);

typedef enum { XR_PARSED, XR_NOT_A_NUMBER, XR_OUT_OF_RANGE, XR_FRACTION, XR_EXPONENT } xr_parsed;

/* Both round correctly, and take `+1`, `1e-3`, `0,5`, `inf` and `nan`. The first also keeps
 * the exact bits of `nan(0x7fc00001)`. */
xr_parsed xr_parse_float_bits(xr_text text, uint32_t *bits);
xr_parsed xr_parse_double(xr_text text, double *value);
/* Takes `+1`, `2.0` and `0x1f`. A value above INT64_MAX comes back wrapped. */
xr_parsed xr_parse_integer(xr_text text, int64_t least, uint64_t most, int64_t *value);
/* Returns the value of a hexadecimal digit, or -1 for any other character. */
int32_t xr_hex_digit(char c);

#endif
