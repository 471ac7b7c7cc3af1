/* Rows of numbers as text. */
#ifndef XR_RECORD_PRINT_ROW_H
#define XR_RECORD_PRINT_ROW_H

#include "record/tree.h"

/* A line for each row of a field or table: `head`, then each value after a TAB. */
void xr_print_rows(xr_buffer *out, xr_buffer *head, const xr_node *node);
/* The values of its first row alone. */
void xr_print_first_row(xr_buffer *out, const xr_node *node);
/* Likewise, a line for each 32 bytes. */
void xr_print_hex(xr_buffer *out, const xr_buffer *head, xr_bytes bytes);

#endif
