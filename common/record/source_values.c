/* Turns the values of the next record into bytes. */
#include "record/parse_row.h"
#include "record/source.h"

static bool is_text(const xr_source *source)
{
    return source->reader || source->node->kind == XR_WORDS;
}

static inline void finish(xr_source *source, const xr_error *cause, const xr_buffer *out)
{
    if (xr_failed(cause))
        xr_source_fail(source, "%s", cause->text);
    else if (out->size > XR_LARGEST_FILE)
        xr_source_fail(
            source,
            "the file grows past the limit of 2 GiB; share its items out among several files");
    xr_source_skip(source);
}

static void parse_string(const xr_source *source, xr_spelling spelling, xr_buffer *out,
                         xr_error *cause)
{
    xr_text value = xr_source_words(source);
    if (spelling != XR_AS_TEXT) {
        value = xr_trim(value);
        if (source->reader && !source->reader->line.tabbed && memchr(value.data, ' ', value.size))
            xr_fail(cause, "surplus values: expected one string; write a space in it as %%20");
    }
    if (source->reader && memchr(value.data, '\t', value.size))
        xr_fail(cause, "surplus values: expected one string; sed and awk make a TAB of \\t, so "
                       "write / in an asset name");
    xr_unescape(out, value, spelling, cause);
}

void xr_source_string(xr_source *source, xr_spelling spelling, xr_buffer *out)
{
    xr_error cause;
    xr_clear_error(&cause);
    if (is_text(source))
        parse_string(source, spelling, out, &cause);
    else if (source->node->kind >= XR_STRING)
        xr_puts(out, source->node->text);
    else
        xr_fail(&cause, "expected a string");
    finish(source, &cause, out);
}

void xr_source_bytes(xr_source *source, xr_buffer *out)
{
    xr_error cause;
    xr_clear_error(&cause);
    if (is_text(source))
        xr_parse_hex(xr_source_words(source), out, &cause);
    else if (source->node->kind == XR_RAW)
        xr_put(out, source->node->data, source->node->count);
    else
        xr_fail(&cause, "expected bytes");
    if (source->reader && !xr_failed(&cause))
        xr_scan_hex_rows(source->reader, out);
    finish(source, &cause, out);
}

static size_t copy_rows(const xr_node *node, const xr_shape *shape, xr_buffer *out, xr_error *cause)
{
    if (node->kind != XR_FIELD && node->kind != XR_TABLE)
        return xr_fail(cause, "expected numbers");
    if (xr_same_shape(node->shape, shape)) {
        xr_put(out, node->data, xr_size_of_rows(shape, node->data, node->count));
        return node->count;
    }
    const uint8_t *from = node->data;
    for (size_t i = 0; i < node->count; i++, from += xr_row_size(node->shape, from)) {
        uint8_t *const row = xr_room(out, shape->size);
        if (!xr_convert_row(shape, row, node->shape, from, cause))
            return 0;
        out->size += xr_row_size(shape, row);
    }
    return node->count;
}

static inline bool parse_row(xr_source *source, const xr_shape *shape, xr_buffer *out,
                             xr_error *cause)
{
    uint8_t *const row = xr_room(out, xr_most_row_size(shape));
    if (!(source->reader && xr_scan_row(source->reader, shape, row)) &&
        !xr_parse_row(shape, xr_source_words(source), row, cause))
        return false;
    out->size += xr_row_size(shape, row);
    return true;
}

bool xr_source_row(xr_source *source, const xr_shape *shape, xr_buffer *out)
{
    xr_error cause;
    xr_clear_error(&cause);
    const xr_node *const node = source->node;
    if (is_text(source))
        parse_row(source, shape, out, &cause);
    else if (node->kind == XR_FIELD && node->shape == shape)
        xr_put(out, node->data, shape->size);
    else if (copy_rows(node, shape, out, &cause) > 1)
        xr_fail(&cause, "expected one row, found %u", node->count);
    finish(source, &cause, out);
    return !xr_failed(&cause);
}

size_t xr_source_rows(xr_source *source, const char *key, const xr_shape *shape, xr_buffer *out)
{
    size_t count = 0;
    xr_error cause;
    xr_clear_error(&cause);
    do {
        if (!is_text(source))
            count += copy_rows(source->node, shape, out, &cause);
        else if (parse_row(source, shape, out, &cause))
            count += 1 + (source->reader ? xr_scan_rows(source->reader, shape, out) : 0);
        finish(source, &cause, out);
    } while (xr_at_record(source, key));
    return count;
}
