#include "base/parse_number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { LONGEST = 400 };

static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
static const uint32_t whole_tens[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};

static const char *scan_with_libc(const char *start, uint32_t *bits)
{
    char *end = NULL;
    const float value = strtof(start, &end);
    *bits = xr_u32(&value);
    return isinf(value) ? NULL : end;
}

/* Digits and power are exact as doubles, so one operation rounds correctly. Rounding that again,
 * to a float, can only go wrong when the double lies exactly between two floats. */
const char *xr_scan_float(const char *at, uint32_t *bits)
{
    const char *const start = at;
    const uint32_t negative = *at == '-';
    at += negative;
    uint64_t digits = (uint8_t)(*at - '0');
    if (digits > 9)
        return NULL;
    uint32_t count = (uint8_t)(at[1] - '0') > 9 ? 1 : xr_scan_digits(at, &digits);
    at += count;

    int64_t exponent = 0;
    if (*at == '.') {
        uint64_t first = 0, second = 0;
        const uint32_t head = xr_scan_digits(at + 1, &first);
        const uint32_t tail = xr_scan_digits(at + 1 + head, &second);
        digits = (digits * whole_tens[head] + first) * whole_tens[tail] + second;
        exponent = -(int64_t)(head + tail);
        count += head + tail;
        at += 1 + head + tail;
    }
    if (*at == 'e') {
        int64_t written = 0;
        at = xr_scan_integer(at + 1, &written);
        if (!at)
            return NULL;
        exponent += written;
    }
    if (count > 15 || exponent < -22 || exponent > 22)
        return scan_with_libc(start, bits);
    const double exact = (double)(int64_t)digits;
    const double wide = exponent > 0 ? exact * tens[exponent] : exact / tens[-exponent];
    if ((xr_u64(&wide) & 0x1fffffff) == 0x10000000)
        return scan_with_libc(start, bits);
    const float value = (float)wide;
    *bits = xr_u32(&value) | negative << 31;
    return at;
}

/* Copies the text for strtod, changing a decimal comma to a point. */
static bool copy_with_point(xr_text text, char copy[LONGEST])
{
    if (text.size == 0 || text.size >= LONGEST || isspace((uint8_t)text.data[0]))
        return false;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    return true;
}

static xr_parsed parse_nan(xr_text payload, uint32_t *bits)
{
    int64_t value = 0;
    const xr_parsed parsed = xr_parse_integer(payload, 0, UINT32_MAX, &value);
    *bits = (uint32_t)value;
    return parsed == XR_PARSED && (*bits & 0x7fffffff) > 0x7f800000 ? XR_PARSED : XR_NOT_A_NUMBER;
}

xr_parsed xr_parse_float_bits(xr_text text, uint32_t *bits)
{
    char copy[LONGEST];
    if (!copy_with_point(text, copy))
        return XR_NOT_A_NUMBER;
    if (text.size > 5 && strncasecmp(copy, "nan(", 4) == 0 && copy[text.size - 1] == ')')
        return parse_nan((xr_text){copy + 4, text.size - 5}, bits);
    char *end = NULL;
    errno = 0;
    const float value = strtof(copy, &end);
    *bits = xr_u32(&value);
    if (end != copy + text.size)
        return XR_NOT_A_NUMBER;
    return errno == ERANGE && isinf(value) ? XR_OUT_OF_RANGE : XR_PARSED;
}

xr_parsed xr_parse_double(xr_text text, double *value)
{
    char copy[LONGEST];
    if (!copy_with_point(text, copy))
        return XR_NOT_A_NUMBER;
    char *end = NULL;
    errno = 0;
    *value = strtod(copy, &end);
    if (end != copy + text.size)
        return XR_NOT_A_NUMBER;
    return errno == ERANGE && isinf(*value) ? XR_OUT_OF_RANGE : XR_PARSED;
}

int32_t xr_hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* An integer's digits may be followed only by a point and zeros. */
static xr_parsed judge_ending(xr_text text, const char *at)
{
    const char *const end = text.data + text.size;
    if (at < end && (*at == '.' || *at == ','))
        for (at++; at < end && *at == '0';)
            at++;
    if (at == end)
        return XR_PARSED;
    double ignored = 0;
    if (xr_parse_double(text, &ignored) == XR_NOT_A_NUMBER)
        return XR_NOT_A_NUMBER;
    return memchr(text.data, 'e', text.size) || memchr(text.data, 'E', text.size) ? XR_EXPONENT
                                                                                  : XR_FRACTION;
}

xr_parsed xr_parse_integer(xr_text text, int64_t least, uint64_t most, int64_t *value)
{
    if (text.size == 0)
        return XR_NOT_A_NUMBER;
    const char *at = text.data;
    const char *const end = at + text.size;
    const bool negative = *at == '-';
    at += negative || *at == '+';
    const bool hex = end - at > 2 && at[0] == '0' && (at[1] | 0x20) == 'x';
    const uint32_t base = hex ? 16 : 10;
    at += hex ? 2 : 0;

    const char *const first = at;
    uint64_t magnitude = 0;
    for (; at < end && (uint32_t)xr_hex_digit(*at) < base; at++)
        if (__builtin_mul_overflow(magnitude, base, &magnitude) ||
            __builtin_add_overflow(magnitude, (uint32_t)xr_hex_digit(*at), &magnitude))
            return XR_OUT_OF_RANGE;
    const xr_parsed ending = at == first ? XR_NOT_A_NUMBER : judge_ending(text, at);
    if (ending != XR_PARSED)
        return ending;
    *value = (int64_t)(negative ? -magnitude : magnitude);
    if (negative && magnitude > 0)
        return least < 0 && magnitude <= -(uint64_t)least ? XR_PARSED : XR_OUT_OF_RANGE;
    return magnitude <= most && (least < 0 || magnitude >= (uint64_t)least) ? XR_PARSED
                                                                            : XR_OUT_OF_RANGE;
}
