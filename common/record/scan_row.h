/* The fast way to parse rows of numbers, for lines that are exactly as xr-dump prints them. These
 * functions stop at any other line, and parse_row.h then takes it or explains what is wrong. */
#ifndef XR_RECORD_SCAN_ROW_H
#define XR_RECORD_SCAN_ROW_H

#include "record/reader.h"
#include "record/shape.h"

/* Parses the values of the current line. `row` has room for xr_most_row_size bytes. */
bool xr_scan_row(const xr_reader *reader, const xr_shape *shape, uint8_t *row);
/* Appends the rows of the lines after the current one, as long as they have its path and key, and
 * returns their count. The next xr_reader_advance goes on from there. */
size_t xr_scan_rows(xr_reader *reader, const xr_shape *shape, xr_buffer *out);
/* Does the same for lines of 32 bytes in hex. */
void xr_scan_hex_rows(xr_reader *reader, xr_buffer *out);

#endif
