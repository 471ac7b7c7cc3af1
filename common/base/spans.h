/* A file described as pieces of other files and of memory, so that it is never held whole. */
#ifndef XR_BASE_SPANS_H
#define XR_BASE_SPANS_H

#include "base/input.h"

typedef struct {
    const uint8_t *data; /* either this, or the next two */
    const char *path;
    uint64_t file_size; /* if it has another when it is read, it has changed, and is refused */
    uint64_t offset, size;
} xr_span;

/* A zeroed list is ready for use. */
typedef struct {
    xr_buffer items;
    uint64_t size;
} xr_spans;

static inline xr_span xr_memory_span(const void *data, size_t size)
{
    return (xr_span){.data = data, .size = size};
}

static inline xr_span xr_file_span(const char *path, uint64_t size)
{
    return (xr_span){.path = path, .file_size = size, .size = size};
}

static inline xr_span xr_slice(xr_span span, uint64_t offset, uint64_t size)
{
    span.offset += offset;
    span.size = size;
    return span;
}

/* An input that was read whole, to take slices of by their place in memory. */
typedef struct {
    xr_bytes bytes;
    xr_span span;
} xr_sliced;

/* A mapped file is read again by name, since each page of it that is touched stays in memory. */
xr_sliced xr_sliced_input(const xr_input *input, const char *path, xr_bytes bytes);

static inline xr_span xr_slice_at(const xr_sliced *whole, const uint8_t *start, uint64_t size)
{
    return xr_slice(whole->span, (uint64_t)(start - whole->bytes.data), size);
}

void xr_add_span(xr_spans *spans, xr_span span);
void xr_add_spans(xr_spans *spans, const xr_spans *more);
void xr_spans_free(xr_spans *spans);

/* Fails if a file cannot be read. It stops early if `out` fails, which is left to the caller. */
bool xr_put_spans(xr_buffer *out, const xr_spans *spans, xr_error *error);
/* False also after an error. */
bool xr_spans_match_file(const xr_spans *spans, const char *path, xr_error *error);

#endif
