/* Turns columns of numbers into text, eight numbers at a time, and joins them into lines, on
 * processors that have AVX2. */
#ifndef XR_BASE_PRINT_COLUMN_H
#define XR_BASE_PRINT_COLUMN_H

#include "base/bytes.h"

enum { XR_NUMBERS_AT_ONCE = 8 };

/* Says where the numbers are. Four bytes are read of each, and `count` is rounded up to a multiple
 * of eight. */
typedef struct {
    const uint8_t *first;
    size_t count;
    uint32_t stride;
    uint32_t shift, bits; /* which of the 32 bits hold an integer */
    bool is_signed, is_float;
} xr_column_to_print;

typedef struct {
    char text[16];
} xr_number_text;

/* Call this only if xr_has_avx2. It gives the same text as print_number.h. A length of 0 means that
 * the caller must print that number with print_number.h: it is a float that needs an exponent or is
 * 2^24 or more, or an integer of over seven digits. Returns whether there is any such. */
bool xr_print_column(const xr_column_to_print *batch, xr_number_text *texts, uint32_t *lengths);

enum { XR_LONGEST_JOINED_HEAD = 256 };

/* Columns of texts, none of which has the length 0. Cell `c` of line `l` has the index c * step +
 * l. */
typedef struct {
    const xr_number_text *texts;
    const uint32_t *lengths;
    size_t step, width, lines;
} xr_printed_columns;

/* Writes each line as `head`, its cells after TABs, and LF, and returns the end. It reads the head,
 * and writes each line, up to XR_LONGEST_JOINED_HEAD bytes from their start. Call it only if
 * xr_has_avx2. */
char *xr_join_columns(char *at, xr_bytes head, const xr_printed_columns *columns);

#endif
