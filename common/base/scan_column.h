/* Reads many lines of numbers at once, a column at a time, on processors that have AVX2. */
#ifndef XR_BASE_SCAN_COLUMN_H
#define XR_BASE_SCAN_COLUMN_H

#include "base/text.h"

/* Both the text and the head may be read up to XR_LINES_PADDING bytes past their ends. */
enum { XR_LINES_AT_ONCE = 32, XR_MOST_SCANNED_WORDS = 64, XR_LINES_PADDING = 96 };

/* Where the parts of a line end, if the first two are words with one TAB between them. */
typedef struct {
    const char *colon; /* the last in the first word, or NULL */
    const char *first_word, *second_word, *line;
} xr_line_ends;

/* Returns false for another kind of line, or without AVX2. The line must end in LF. */
bool xr_find_line_ends(const char *line, xr_line_ends *ends);

typedef struct {
    const char *text;
    size_t count;
    /* gaps[c][l] is where the blank before value c of line l is, or the end of the last value. */
    uint32_t gaps[XR_MOST_SCANNED_WORDS + 1][XR_LINES_AT_ONCE + 4];
} xr_lines;

/* Finds the words of the lines at the start of `text`, for as long as each line is `head` followed
 * by `width` words. The byte after `head` in memory is the blank or tab that separates words.
 * Returns the size of those lines in bytes, which is 0 without AVX2. */
size_t xr_split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width);

/* Both read one column of those lines. They return a bit for each line that the caller must read
 * with parse_number.h instead, because its value is long, not plainly written, or out of range. */
uint32_t xr_scan_floats(const xr_lines *lines, size_t column, uint32_t *bits);
uint32_t xr_scan_integers(const xr_lines *lines, size_t column, int32_t least, int32_t most,
                          uint32_t *values);

#endif
