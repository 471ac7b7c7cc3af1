/* The values of a record as a row of bytes. `row` has room for xr_most_row_size bytes. */
#ifndef XR_RECORD_PARSE_ROW_H
#define XR_RECORD_PARSE_ROW_H

#include "base/text.h"
#include "record/scan_row.h"
#include "record/shape.h"

/* Takes all that people type, and explains what it cannot take. */
bool xr_parse_row(const xr_shape *shape, xr_text values, uint8_t *row, xr_error *error);
/* Column by column, from a row of another shape. */
bool xr_convert_row(const xr_shape *shape, uint8_t *row, const xr_shape *from,
                    const uint8_t *source, xr_error *error);
bool xr_parse_hex(xr_text values, xr_buffer *out, xr_error *error);

#endif
