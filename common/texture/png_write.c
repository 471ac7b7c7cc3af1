/* This writes an image as a PNG file. */
#include "base/memory.h"
#include "compress/crc32.h"
#include "compress/deflate.h"
#include "texture/image.h"

#include <stdlib.h>

enum { NO_FILTER, SUB, UP, AVERAGE, PAETH };
enum {
    LANES = 16, /* loops of this fixed length become vector instructions */
    LARGEST_CHUNK = 1 << 20,
    SAMPLE_ROWS = 8,
    SAMPLE_PERIOD = 128,
};

typedef struct {
    const xr_image *image;
    size_t channels, row_size;
    uint8_t *row, *above; /* each with LANES zeros before it and LANES to spare after it */
} row_filter;

/* Returns 1 for grey, 2 for grey and alpha, 3 for colour, and 4 for colour and alpha. */
static size_t count_channels(const xr_image *image)
{
    uint32_t common = UINT32_MAX, differences = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint32_t pixel = xr_u32(image->rgba + 4 * i);
        common &= pixel;
        differences |= pixel ^ pixel >> 8;
    }
    return (differences & 0xffff ? 3U : 1U) + (common >> 24 != 255);
}

static void pack_row(const row_filter *filter, size_t y, uint8_t *to)
{
    const size_t width = filter->image->width, channels = filter->channels;
    const uint8_t *from = filter->image->rgba + 4 * width * y;
    for (size_t x = 0; x < width; x++, from += 4, to += channels)
        xr_set_u32(to, channels == 2 ? from[0] | (uint32_t)from[3] << 8 : xr_u32(from));
}

static int16_t magnitude(int32_t value)
{
    return (int16_t)((int16_t)value < 0 ? -value : value);
}

static void subtract_paeth(const uint8_t *restrict row, const uint8_t *restrict above,
                           size_t channels, uint8_t *restrict to)
{
    const uint8_t *const left = row - channels, *const corner = above - channels;
    for (size_t i = 0; i < LANES; i++) {
        const uint8_t a = left[i], b = above[i], c = corner[i];
        const int16_t from_a = magnitude(b - c), from_b = magnitude(a - c);
        const int16_t from_c = magnitude(a + b - 2 * c);
        const uint8_t other = from_b <= from_c ? b : c;
        to[i] = (uint8_t)(row[i] - (((from_a <= from_b) & (from_a <= from_c)) ? a : other));
    }
}

static void subtract(const uint8_t *restrict row, const uint8_t *restrict other,
                     uint8_t *restrict to)
{
    for (size_t i = 0; i < LANES; i++)
        to[i] = (uint8_t)(row[i] - other[i]);
}

static void put_rows(xr_buffer *out, row_filter *filter, uint8_t type, size_t first, size_t end)
{
    for (size_t y = first; y < end; y++) {
        uint8_t *to = xr_room(out, 1 + filter->row_size + LANES);
        *to++ = type;
        uint8_t *const row = filter->above, *const above = filter->row;
        pack_row(filter, y, type == NO_FILTER ? to : row);
        for (size_t i = 0; type == SUB && i < filter->row_size; i += LANES)
            subtract(row + i, row + i - filter->channels, to + i);
        for (size_t i = 0; type == PAETH && i < filter->row_size; i += LANES)
            subtract_paeth(row + i, above + i, filter->channels, to + i);
        filter->row = row;
        filter->above = above;
        xr_filled(out, to + filter->row_size);
    }
}

/* Pictures from block compression repeat a few colours and pack best unfiltered, while smooth ones
 * need a filter. Nothing simple tells them apart, so each filter is tried on some bands of rows. */
static uint8_t choose_filter(row_filter *filter, xr_buffer *rows, xr_buffer *packed)
{
    static const uint8_t types[] = {NO_FILTER, SUB, PAETH};
    const size_t height = filter->image->height;
    const size_t start = xr_min(height, SAMPLE_PERIOD) / 2 / SAMPLE_ROWS * SAMPLE_ROWS;
    uint8_t best = NO_FILTER;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < XR_COUNT(types); i++) {
        for (size_t y = start; y < height; y += SAMPLE_PERIOD)
            put_rows(rows, filter, types[i], y, xr_min(y + SAMPLE_ROWS, height));
        xr_zlib_pack(xr_contents(rows), packed);
        if (packed->size < least) {
            least = packed->size;
            best = types[i];
        }
        rows->size = packed->size = 0;
    }
    return best;
}

static void pack_pixels(const xr_image *image, size_t channels, xr_buffer *packed)
{
    const size_t row_size = channels * image->width, stride = LANES + row_size + LANES;
    uint8_t *const two_rows = xr_allocated(calloc(2, stride));
    row_filter filter = {image, channels, row_size, two_rows + LANES, two_rows + stride + LANES};
    xr_buffer rows = {0};
    xr_room(&rows, (row_size + 1) * image->height + LANES);
    const uint8_t type = choose_filter(&filter, &rows, packed);
    memset(two_rows, 0, 2 * stride);
    put_rows(&rows, &filter, type, 0, image->height);
    xr_zlib_pack(xr_contents(&rows), packed);
    xr_buffer_free(&rows);
    free(two_rows);
}

static void put_chunk(xr_buffer *out, const char *tag, xr_bytes payload)
{
    const xr_bytes name = {(const uint8_t *)tag, 4};
    xr_put_u32(out, __builtin_bswap32((uint32_t)payload.size));
    xr_put(out, name.data, name.size);
    xr_put(out, payload.data, payload.size);
    xr_put_u32(out, __builtin_bswap32(xr_crc32(xr_crc32(0, name), payload)));
}

void xr_write_png(xr_buffer *out, const xr_image *image)
{
    static const uint8_t colour_types[] = {[1] = 0, [2] = 4, [3] = 2, [4] = 6};
    const size_t channels = count_channels(image);
    uint8_t header[13] = {[8] = 8, [9] = colour_types[channels]};
    xr_set_u32(header, __builtin_bswap32(image->width));
    xr_set_u32(header + 4, __builtin_bswap32(image->height));

    xr_buffer packed = {0};
    pack_pixels(image, channels, &packed);
    xr_puts(out, "\x89PNG\r\n\x1a\n");
    put_chunk(out, "IHDR", (xr_bytes){header, sizeof header});
    for (size_t at = 0; at < packed.size; at += LARGEST_CHUNK)
        put_chunk(out, "IDAT",
                  (xr_bytes){packed.data + at, xr_min(packed.size - at, LARGEST_CHUNK)});
    put_chunk(out, "IEND", (xr_bytes){0});
    xr_buffer_free(&packed);
}
