/* What must hold of every 32-bit float, with the C library as the judge. */
#ifndef XR_TESTS_FLOAT_PROOF_H
#define XR_TESTS_FLOAT_PROOF_H

#include "base/parse_number.h"
#include "base/print_number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline bool reads_as(const char *text, uint32_t bits)
{
    const float value = strtof(text, NULL);
    return xr_u32(&value) == bits;
}

/* If neither neighbour with one digit fewer reads back, nothing shorter does. */
static inline bool is_shortest(const char *text, uint32_t bits)
{
    uint64_t digits = 0;
    long exponent = 0;
    bool after_point = false;
    for (text += *text == '-'; *text && *text != 'e'; text++) {
        if (*text != '.')
            digits = 10 * digits + (uint64_t)(*text - '0');
        exponent -= after_point;
        after_point |= *text == '.';
    }
    exponent += *text ? strtol(text + 1, NULL, 10) : 0;
    for (; digits > 0 && digits % 10 == 0; digits /= 10)
        exponent++;
    for (uint64_t shorter = digits / 10; digits >= 10 && shorter <= digits / 10 + 1; shorter++) {
        char candidate[3 * XR_NUMBER_ROOM];
        char *const end = xr_print_unsigned(candidate, shorter);
        *end = 'e';
        *xr_print_signed(end + 1, exponent + 1) = '\0';
        if (reads_as(candidate, bits & INT32_MAX))
            return false;
    }
    return true;
}

/* NULL, or what is wrong. */
static inline const char *float_fault(uint32_t bits)
{
    char text[XR_NUMBER_ROOM + XR_SCAN_PADDING] = {0};
    char *const end = xr_print_float_bits(text, bits);
    *end = '\0';
    uint32_t parsed = ~bits, scanned = ~bits;
    if (xr_parse_float_bits(xr_between(text, end), &parsed) != XR_PARSED || parsed != bits)
        return "the parser reads another value";
    const char *const scanned_to = xr_scan_float(text, &scanned);
    if (scanned_to == end && scanned != bits)
        return "the scanner reads another value";
    if (!isfinite(xr_f32(&bits)))
        return NULL;
    if (!reads_as(text, bits))
        return "strtof reads another value";
    return is_shortest(text, bits) ? NULL : "a shorter text reads back";
}

#endif
