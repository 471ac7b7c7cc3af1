/* What must hold of every 32-bit float, with the C library as the judge. */
#ifndef XR_TESTS_FLOAT_PROOF_H
#define XR_TESTS_FLOAT_PROOF_H

#include "base/avx2.h"
#include "base/parse_number.h"
#include "base/print_column.h"
#include "base/print_number.h"
#include "base/scan_column.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROVED_AT_ONCE = XR_LINES_AT_ONCE, LEAST_POWER = -60, POWERS = 120 };

typedef struct {
    double tens[POWERS];
} judge;

static inline judge new_judge(void)
{
    judge made;
    for (int32_t i = 0; i < POWERS; i++) {
        char text[XR_NUMBER_ROOM];
        snprintf(text, sizeof text, "1e%d", LEAST_POWER + i);
        made.tens[i] = strtod(text, NULL);
    }
    return made;
}

static inline bool reads_as(const char *text, uint32_t bits)
{
    const float value = strtof(text, NULL);
    return xr_u32(&value) == bits;
}

/* The product is within 2^-52 of the truth. So if all that is within 2^-48 of it rounds to one
 * float, that is the answer, and strtof has to settle only the rest. */
static inline bool rounds_to(const judge *by, uint64_t digits, int64_t exponent, uint32_t bits)
{
    const double near = (double)(int64_t)digits * by->tens[exponent - LEAST_POWER];
    const float low = (float)(near * (1 - 0x1p-48)), high = (float)(near * (1 + 0x1p-48));
    if (xr_u32(&low) == xr_u32(&high))
        return xr_u32(&low) == bits;
    char text[2 * XR_NUMBER_ROOM];
    snprintf(text, sizeof text, "%llue%lld", (unsigned long long)digits, (long long)exponent);
    return reads_as(text, bits);
}

/* If neither neighbour with one digit fewer reads back, nothing shorter does. */
static inline bool is_shortest(const judge *by, const char *text, uint32_t bits)
{
    uint64_t digits = 0;
    int64_t exponent = 0;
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
    return digits < 10 || (!rounds_to(by, digits / 10, exponent + 1, bits & INT32_MAX) &&
                           !rounds_to(by, digits / 10 + 1, exponent + 1, bits & INT32_MAX));
}

/* These return NULL, or what is wrong. The parser is strtof, but for the spelling of a NaN. */
static inline const char *text_fault(const judge *by, xr_text text, uint32_t bits)
{
    uint32_t parsed = ~bits, scanned = ~bits;
    if (xr_parse_float_bits(text, &parsed) != XR_PARSED || parsed != bits)
        return "the parser reads another value";
    if (xr_scan_float(text.data, &scanned) == text.data + text.size && scanned != bits)
        return "the scanner reads another value";
    if (isfinite(xr_f32(&bits)) && !is_shortest(by, text.data, bits))
        return "a shorter text reads back";
    return NULL;
}

static inline const char *batch_fault(const uint32_t *bits, const xr_text *texts, xr_text all)
{
    xr_number_text printed[PROVED_AT_ONCE];
    uint32_t lengths[PROVED_AT_ONCE], scanned[PROVED_AT_ONCE];
    xr_print_column(&(xr_column_to_print){.first = (const uint8_t *)bits,
                                          .count = PROVED_AT_ONCE,
                                          .stride = sizeof *bits,
                                          .is_float = true},
                    printed, lengths);
    xr_lines lines;
    if (xr_split_lines(&lines, all, (xr_text){all.data, 0}, 1) != all.size)
        return "the lines are not split";
    const uint32_t left = xr_scan_floats(&lines, 0, scanned);
    for (size_t i = 0; i < PROVED_AT_ONCE; i++) {
        const uint32_t magnitude = bits[i] & INT32_MAX;
        if (!lengths[i] && magnitude >= 0x3727c5ac && magnitude < 0x4b800000)
            return "a batch leaves out a float between 1e-5 and 2^24";
        if (lengths[i] && (lengths[i] != texts[i].size ||
                           memcmp(printed[i].text, texts[i].data, lengths[i]) != 0))
            return "a batch prints another text";
        if (!(left >> i & 1) && scanned[i] != bits[i])
            return "a batch reads another value";
    }
    return NULL;
}

/* Of any of PROVED_AT_ONCE floats. */
static inline const char *floats_fault(const judge *by, const uint32_t *bits)
{
    char all[PROVED_AT_ONCE * XR_NUMBER_ROOM + XR_LINES_PADDING] = {0};
    xr_text texts[PROVED_AT_ONCE];
    char *end = all;
    for (size_t i = 0; i < PROVED_AT_ONCE; i++) {
        *end = '\t';
        char *const start = end + 1;
        end = xr_print_float_bits(start, bits[i]);
        *end = '\0';
        texts[i] = xr_between(start, end);
        const char *const fault = text_fault(by, texts[i], bits[i]);
        if (fault)
            return fault;
        *end++ = '\n';
    }
    return xr_has_avx2() ? batch_fault(bits, texts, xr_between(all, end)) : NULL;
}

#endif
