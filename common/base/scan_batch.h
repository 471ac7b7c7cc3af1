/* Lines of numbers read a column at a time, on processors that have AVX2. */
#ifndef XR_BASE_SCAN_BATCH_H
#define XR_BASE_SCAN_BATCH_H

#include "base/text.h"

/* The text is read up to XR_BATCH_PADDING bytes past its end, and so is the head. */
enum { XR_BATCH_LINES = 32, XR_BATCH_WIDTH = 64, XR_BATCH_PADDING = 96 };

typedef struct {
    const char *text;
    size_t count;
    /* gaps[c][l] is where the blank before value c of line l is, or the end of the last value. */
    uint32_t gaps[XR_BATCH_WIDTH + 1][XR_BATCH_LINES + 4];
} xr_lines;

/* Takes the first of these whole lines, while each is `head` and then `width` words, each after
 * the blank that follows `head` in memory. Returns their size in bytes; 0 without AVX2. */
size_t xr_split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width);

/* Both fill XR_BATCH_LINES values at most, and return a bit for each line that they leave to
 * parse_number.h: one whose value is long, not plain, or out of range. */
uint32_t xr_scan_floats(const xr_lines *lines, size_t column, uint32_t *bits);
uint32_t xr_scan_integers(const xr_lines *lines, size_t column, int32_t least, int32_t most,
                          uint32_t *values);

#endif
