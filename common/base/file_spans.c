#include "base/file_spans.h"

#include "base/path.h"

enum { PIECE = 120 * 1024 }; /* fits a draining buffer without making it grow */

xr_span_source xr_span_source_of(const xr_input *input, const char *path, xr_bytes bytes)
{
    return (xr_span_source){bytes, input->mapping && input->mapping == bytes.data
                                       ? xr_file_span(path, bytes.size)
                                       : xr_memory_span(bytes.data, bytes.size)};
}

void xr_add_span(xr_spans *spans, xr_span span)
{
    if (span.size > 0)
        xr_put(&spans->items, &span, sizeof span);
    spans->size += span.size;
}

void xr_add_spans(xr_spans *spans, const xr_spans *more)
{
    xr_put(&spans->items, more->items.data, more->items.size);
    spans->size += more->size;
}

void xr_spans_free(xr_spans *spans)
{
    xr_buffer_free(&spans->items);
    spans->size = 0;
}

static bool put_file_span(xr_buffer *out, xr_span span, xr_error *error)
{
    xr_input input = {0};
    xr_error cause;
    xr_clear_error(&cause);
    if (xr_input_open(&input, span.path, &cause) && input.length != span.file_size)
        xr_fail(&cause, "it changed while it was being read");
    while (span.size > 0 && !xr_failed(&cause)) {
        const size_t size = xr_min(span.size, PIECE);
        uint8_t *const room = xr_room(out, size);
        const int64_t got = xr_os_read_at(input.descriptor, span.offset, room, size);
        if (got > 0) {
            xr_filled(out, room + got);
            span = xr_slice(span, (uint64_t)got, span.size - (uint64_t)got);
        } else if (got == 0) {
            xr_fail(&cause, "it shrank while it was being read");
        } else {
            xr_fail_errno(&cause, NULL);
        }
    }
    xr_input_close(&input);
    return !xr_failed(&cause) || xr_fail(error, "%s: %s", span.path, cause.text);
}

bool xr_put_spans(xr_buffer *out, const xr_spans *spans, xr_error *error)
{
    for (size_t at = 0; at < spans->items.size; at += sizeof(xr_span)) {
        xr_span span;
        memcpy(&span, spans->items.data + at, sizeof span);
        if (!span.path)
            xr_put(out, span.data + span.offset, (size_t)span.size);
        else if (!put_file_span(out, span, error))
            return false;
    }
    return true;
}

typedef struct {
    xr_input file;
    xr_error error;
    bool differs;
} comparison;

static void compare_with_file(xr_buffer *buffer)
{
    comparison *const with = buffer->owner;
    with->file.buffer.size = 0;
    with->differs = with->differs || !xr_input_fill(&with->file, buffer->size, &with->error) ||
                    !xr_same_bytes(xr_contents(buffer), xr_contents(&with->file.buffer));
    buffer->size = 0;
}

bool xr_spans_match_file(const xr_spans *spans, const char *path, xr_error *error)
{
    const xr_status status = xr_status_of(path);
    if (!status.is_file || status.size != spans->size)
        return false;
    comparison with = {0};
    xr_buffer ours = {.drain = compare_with_file, .owner = &with};
    const bool is_read =
        xr_input_open(&with.file, path, &with.error) && xr_put_spans(&ours, spans, error);
    if (is_read && ours.size > 0)
        compare_with_file(&ours);
    if (xr_failed(&with.error))
        xr_fail(error, "%s: %s", path, with.error.text);
    xr_buffer_free(&ours);
    xr_input_free(&with.file);
    return is_read && !with.differs;
}
