/* Turns the values of a record into the bytes of one row. `row` must have room for xr_most_row_size
 * bytes. */
#ifndef XR_RECORD_PARSE_ROW_H
#define XR_RECORD_PARSE_ROW_H

#include "base/text.h"
#include "record/scan_row.h"
#include "record/shape.h"

/* Accepts numbers in any form that people type, and explains what is wrong with a bad one. */
bool xr_parse_row(const xr_shape *shape, xr_text values, uint8_t *row, xr_error *error);
/* Converts a row of another shape column by column, and fails if a value does not fit. */
bool xr_convert_row(const xr_shape *shape, uint8_t *row, const xr_shape *from,
                    const uint8_t *source, xr_error *error);
bool xr_parse_hex(xr_text values, xr_buffer *out, xr_error *error);

#endif
