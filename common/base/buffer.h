/* A growing array of bytes. A zeroed buffer is ready for use. Appending to one cannot fail:
 * memory.h says what happens when memory runs out. */
#ifndef XR_BASE_BUFFER_H
#define XR_BASE_BUFFER_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct xr_buffer xr_buffer;
struct xr_buffer {
    uint8_t *data;
    size_t size, capacity;
    /* If this is set, it is called when the buffer is full, and may write the contents elsewhere
     * and set `size` to 0. It keeps any error of that writing in `owner`. */
    void (*drain)(xr_buffer *buffer);
    void *owner;
};

void *xr_make_room(xr_buffer *buffer, size_t size);

/* Returns space for `size` more bytes. After writing there, pass the end to xr_filled. */
static inline void *xr_room(xr_buffer *buffer, size_t size)
{
    if (buffer->capacity - buffer->size > size)
        return buffer->data + buffer->size;
    return xr_make_room(buffer, size);
}

static inline void xr_filled(xr_buffer *buffer, const void *end)
{
    buffer->size = (size_t)((const uint8_t *)end - buffer->data);
}

static inline xr_bytes xr_contents(const xr_buffer *buffer)
{
    return (xr_bytes){buffer->data, buffer->size};
}

void xr_put_in_pieces(xr_buffer *buffer, const void *data, size_t size);

static inline void xr_put(xr_buffer *buffer, const void *data, size_t size)
{
    if (size > 0 && buffer->capacity - buffer->size > size) {
        memcpy(buffer->data + buffer->size, data, size);
        buffer->size += size;
    } else {
        xr_put_in_pieces(buffer, data, size);
    }
}

static inline void xr_put_byte(xr_buffer *buffer, uint8_t byte)
{
    xr_room(buffer, 1);
    buffer->data[buffer->size++] = byte;
}

static inline void xr_put_u32(xr_buffer *buffer, uint32_t value)
{
    xr_put(buffer, &value, sizeof value);
}

static inline void xr_puts(xr_buffer *buffer, const char *text)
{
    xr_put(buffer, text, strlen(text));
}

void xr_putf(xr_buffer *buffer, const char *format, ...) XR_PRINTF(2, 3);

/* Returns the contents as a C string, valid until the next write. */
const char *xr_buffer_string(xr_buffer *buffer);
void xr_buffer_free(xr_buffer *buffer);

#endif
