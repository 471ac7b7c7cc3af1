#include "record/gaps.h"

enum { SMALLEST_GAP = 1024 };

typedef struct {
    size_t start, end;
} gap;

size_t xr_leave_gap(xr_io *io, const xr_shape *shape)
{
    xr_encoder *const encoder = io->encoder;
    const xr_node *const table = io->source->node;
    if (!encoder->original.data || io->out != &encoder->out || table->kind != XR_TABLE ||
        xr_is_ragged(shape) || !xr_same_shape(table->shape, shape))
        return 0;
    if (table->next &&
        strcmp(table->next->key, table->key) == 0) /* as text, the two would be one table */
        return 0;
    const gap left = {io->out->size, io->out->size + (size_t)table->count * shape->size};
    if (left.end - left.start < SMALLEST_GAP || left.end > encoder->original.size ||
        table->data != encoder->original.data + left.start)
        return 0;
    xr_room(io->out, left.end - left.start);
    io->out->size = left.end;
    xr_put(&encoder->gaps, &left, sizeof left);
    xr_source_skip(io->source);
    return table->count;
}

void xr_fill_gaps(const xr_io *io, size_t start)
{
    xr_encoder *const encoder = io->encoder;
    const gap *const gaps = (const void *)encoder->gaps.data;
    size_t count = encoder->gaps.size / sizeof(gap);
    for (; io->out == &encoder->out && count > 0 && gaps[count - 1].end > start; count--) {
        const gap last = gaps[count - 1];
        memcpy(io->out->data + last.start, encoder->original.data + last.start,
               last.end - last.start);
    }
    encoder->gaps.size = count * sizeof(gap);
}

static bool is_same_between(const xr_encoder *encoder, size_t start, size_t end)
{
    return start == end ||
           (start < end &&
            memcmp(encoder->out.data + start, encoder->original.data + start, end - start) == 0);
}

bool xr_gave_original(const xr_encoder *encoder)
{
    const gap *const gaps = (const void *)encoder->gaps.data;
    bool is_same = encoder->out.size == encoder->original.size;
    size_t done = 0;
    for (size_t i = 0; i < encoder->gaps.size / sizeof(gap); done = gaps[i++].end)
        is_same = is_same && is_same_between(encoder, done, gaps[i].start);
    return is_same && is_same_between(encoder, done, encoder->out.size);
}
