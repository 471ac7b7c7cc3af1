/* Prints rows of numbers as text. Nearly all the time of a dump is spent here. */
#ifndef XR_RECORD_PRINT_ROW_H
#define XR_RECORD_PRINT_ROW_H

#include "record/tree.h"

enum { XR_BYTES_A_LINE = 32 };

/* Rows `first` to `end` of a table, without the latter. `data` points to the first of them. */
typedef struct {
    const xr_shape *shape;
    const uint8_t *data;
    size_t first, end;
} xr_rows;

/* Prints a line for each row: `head`, then each value after a TAB. */
void xr_print_rows(xr_buffer *out, xr_buffer *head, xr_rows all);
/* Prints `head` and then the key. */
void xr_start_line(xr_buffer *out, xr_buffer *head, const char *key);
/* Prints only the values of the first row. */
void xr_print_first_row(xr_buffer *out, const xr_node *node);
/* Prints a line for each 32 bytes: `head`, a TAB and hex digits. */
void xr_print_hex(xr_buffer *out, const xr_buffer *head, xr_bytes bytes);

#endif
