/* Prints rows of numbers as text. Nearly all the time of a dump is spent here. */
#ifndef XR_RECORD_PRINT_ROW_H
#define XR_RECORD_PRINT_ROW_H

#include "record/tree.h"

/* Prints a line for each row of a field or table: `head`, then each value after a TAB. */
void xr_print_rows(xr_buffer *out, xr_buffer *head, const xr_node *node);
/* Prints only the values of the first row. */
void xr_print_first_row(xr_buffer *out, const xr_node *node);
/* Prints a line for each 32 bytes: `head`, a TAB and hex digits. */
void xr_print_hex(xr_buffer *out, const xr_buffer *head, xr_bytes bytes);

#endif
