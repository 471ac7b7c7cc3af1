#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 256, DRAINED_CAPACITY = 128 * 1024 };

void *xr_make_room(xr_buffer *buffer, size_t size)
{
    if (size > SIZE_MAX / 4)
        xr_out_of_memory();
    if (buffer->drain && buffer->size > 0)
        buffer->drain(buffer);
    if (buffer->capacity - buffer->size <= size) {
        const size_t least = buffer->drain ? DRAINED_CAPACITY : FIRST_CAPACITY;
        const size_t capacity =
            xr_max(xr_max(least, buffer->size + size + 1), buffer->capacity / 2 * 3);
        buffer->data = xr_allocated(realloc(buffer->data, capacity));
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void xr_put_in_pieces(xr_buffer *buffer, const void *data, size_t size)
{
    const uint8_t *next = data;
    while (size > 0) {
        const size_t piece = buffer->drain ? xr_min(size, DRAINED_CAPACITY - 1) : size;
        memcpy(xr_room(buffer, piece), next, piece);
        buffer->size += piece;
        next += piece;
        size -= piece;
    }
}

void xr_putf(xr_buffer *buffer, const char *format, ...)
{
    for (size_t space = 128;;) {
        char *room = xr_room(buffer, space);
        va_list arguments;
        va_start(arguments, format);
        const size_t size = (size_t)vsnprintf(room, space, format, arguments);
        va_end(arguments);
        if (size < space) {
            buffer->size += size;
            return;
        }
        space = xr_max(size + 1, space);
    }
}

const char *xr_buffer_string(xr_buffer *buffer)
{
    *(char *)xr_room(buffer, 1) = '\0';
    return (const char *)buffer->data;
}

void xr_buffer_free(xr_buffer *buffer)
{
    free(buffer->data);
    *buffer = (xr_buffer){0};
}
