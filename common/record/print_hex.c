/* Prints raw bytes as lines of hex digits. */
#include "record/print_row.h"

static inline char hex_digit(uint8_t value)
{
    return (char)(value + (value < 10 ? '0' : 'a' - 10));
}

/* Compilers make vector code of this when the size is a constant. */
static inline char *print_pairs(char *restrict at, const uint8_t *restrict bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        at[2 * i] = hex_digit(bytes[i] >> 4);
        at[2 * i + 1] = hex_digit(bytes[i] & 15);
    }
    return at + 2 * size;
}

void xr_print_hex(xr_buffer *out, const xr_buffer *head, xr_bytes bytes)
{
    for (size_t done = 0; done < bytes.size; done += XR_BYTES_A_LINE) {
        char *at = xr_room(out, head->size + (size_t)2 * XR_BYTES_A_LINE + 2);
        at = xr_copy_on(at, head->data, head->size);
        *at++ = '\t';
        at = bytes.size - done >= XR_BYTES_A_LINE
                 ? print_pairs(at, bytes.data + done, XR_BYTES_A_LINE)
                 : print_pairs(at, bytes.data + done, bytes.size - done);
        *at++ = '\n';
        xr_filled(out, at);
    }
}
