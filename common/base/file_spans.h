/* Describes a file as a list of spans, each a run of bytes from another file or from memory. Large
 * textures are merged and split in this way without ever being held in memory whole. */
#ifndef XR_BASE_FILE_SPANS_H
#define XR_BASE_FILE_SPANS_H

#include "base/input.h"

typedef struct {
    const uint8_t *data; /* for a span of memory; NULL for a span of the file at `path` */
    const char *path;
    uint64_t file_size; /* a file that has another size when it is read is refused */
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

/* An input that was read whole. xr_slice_at turns a pointer into its bytes into a span. */
typedef struct {
    xr_bytes bytes;
    xr_span span;
} xr_span_source;

/* The spans of a mapped file refer to its path, since each mapped page that is read would stay in
 * memory. */
xr_span_source xr_span_source_of(const xr_input *input, const char *path, xr_bytes bytes);

static inline xr_span xr_slice_at(const xr_span_source *whole, const uint8_t *start, uint64_t size)
{
    return xr_slice(whole->span, (uint64_t)(start - whole->bytes.data), size);
}

void xr_add_span(xr_spans *spans, xr_span span);
void xr_add_spans(xr_spans *spans, const xr_spans *more);
void xr_spans_free(xr_spans *spans);

/* Appends the bytes of all the spans. Fails if a file cannot be read. */
bool xr_put_spans(xr_buffer *out, const xr_spans *spans, xr_error *error);
/* Returns whether the file at `path` has exactly these bytes; false also after an error. */
bool xr_spans_match_file(const xr_spans *spans, const char *path, xr_error *error);

#endif
