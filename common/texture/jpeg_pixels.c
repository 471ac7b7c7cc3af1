#include "texture/jpeg_pixels.h"

/* The place in a block, row by row, of each coefficient in the order of the file. */
static const uint8_t zigzag[JPEG_BLOCK] = {
    0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,  12, 19, 26, 33, 40, 48,
    41, 34, 27, 20, 13, 6,  7,  14, 21, 28, 35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23,
    30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

/* waves[f][x] is 8192 sqrt(2) cos((2x + 1) f pi / 16), and 8192 for f = 0. Some are off by one, so
 * that they equal what the steps of libjpeg's transform add up to. */
static const int16_t waves[JPEG_SIDE][JPEG_SIDE] = {
    {8192, 8192, 8192, 8192, 8192, 8192, 8192, 8192},
    {11363, 9633, 6437, 2260, -2260, -6437, -9633, -11363},
    {10703, 4433, -4433, -10703, -10703, -4433, 4433, 10703},
    {9633, -2259, -11362, -6436, 6436, 11362, 2259, -9633},
    {8192, -8192, -8192, 8192, 8192, -8192, -8192, 8192},
    {6437, -11362, 2261, 9633, -9633, -2261, 11362, -6437},
    {4433, -10704, 10704, -4433, -4433, 10704, -10704, 4433},
    {2260, -6436, 9633, -11363, 11363, -9633, 6436, -2260},
};

static inline uint8_t to_byte(int32_t value)
{
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

/* The sums are unsigned so that those of a damaged file wrap round. */
static inline void add_wave(uint32_t *sums, size_t frequency, int16_t height)
{
    for (size_t i = 0; i < JPEG_SIDE; i++)
        sums[i] += (uint32_t)(waves[frequency][i] * height);
}

/* Divides by 2 to the power of `bits`, to the nearest whole number. */
static inline int32_t scale_down(uint32_t sum, uint32_t bits)
{
    return (int32_t)(sum + (1U << (bits - 1))) >> bits;
}

/* Adds up the waves down each column, keeping two bits of the fraction, and then along each row. */
static void transform_block(const int16_t *block, const uint16_t *quantiser, uint8_t *to,
                            size_t stride)
{
    uint32_t columns[JPEG_SIDE][JPEG_SIDE] = {0}, rows[JPEG_SIDE][JPEG_SIDE] = {0};
    size_t used_columns = 0;
    for (size_t i = 0; i < JPEG_BLOCK; i++) {
        if (block[i] == 0)
            continue;
        const size_t column = zigzag[i] % JPEG_SIDE;
        add_wave(columns[column], zigzag[i] / JPEG_SIDE, (int16_t)(block[i] * quantiser[i]));
        used_columns = xr_max(used_columns, column + 1);
    }
    for (size_t column = 0; column < used_columns; column++)
        for (size_t y = 0; y < JPEG_SIDE; y++)
            add_wave(rows[y], column, (int16_t)scale_down(columns[column][y], 11));
    for (size_t y = 0; y < JPEG_SIDE; y++)
        for (size_t x = 0; x < JPEG_SIDE; x++)
            to[y * stride + x] = to_byte(128 + scale_down(rows[y][x], 18));
}

static const uint8_t *make_samples(const xr_jpeg_component *component, xr_arena *arena)
{
    const size_t across = component->blocks_in_row, stride = across * JPEG_SIDE;
    const size_t down = xr_jpeg_parts(component->height, JPEG_SIDE);
    uint8_t *const samples = xr_alloc(arena, across * down, JPEG_BLOCK);
    for (size_t y = 0; y < down; y++)
        for (size_t x = 0; x < across; x++)
            transform_block(component->blocks[y * across + x], component->quantiser,
                            samples + (y * stride + x) * JPEG_SIDE, stride);
    return samples;
}

/* Of the samples at half resolution, returns the second nearest to a pixel. */
static inline size_t second_nearest(size_t pixel, size_t samples)
{
    return pixel % 2 ? xr_min(pixel / 2 + 1, samples - 1) : xr_max(pixel / 2, 1) - 1;
}

/* Returns a component's value for each pixel of row `y`, for which `room` has space. At half the
 * resolution, a pixel is three parts of the nearest sample and one of the next, and is rounded up
 * and down in turn. At any other ratio it is the nearest sample. */
static const uint8_t *enlarge_row(const xr_jpeg_frame *frame, const xr_jpeg_component *component,
                                  const uint8_t *samples, size_t y, size_t width, uint8_t *room)
{
    const size_t stride = component->blocks_in_row * JPEG_SIDE;
    const bool has_all_columns = component->across == frame->across;
    const bool has_all_rows = component->down == frame->down;
    const bool has_half_columns = 2 * component->across == frame->across && component->width > 2;
    const bool has_half_rows = 2 * component->down == frame->down;
    const uint8_t *const near = samples + y * component->down / frame->down * stride;
    const uint8_t *const far =
        has_half_rows ? samples + second_nearest(y, component->height) * stride : near;
    if (has_all_columns && has_all_rows)
        return near;
    if (has_all_columns && has_half_rows) {
        for (size_t x = 0; x < width; x++)
            room[x] = (uint8_t)((3U * near[x] + far[x] + 1 + y % 2) / 4);
    } else if (has_half_columns && (has_all_rows || has_half_rows)) {
        const uint32_t rounding[] = {has_half_rows ? 8 : 4, has_half_rows ? 7 : 8};
        for (size_t x = 0; x < width; x++) {
            const size_t next = second_nearest(x, component->width);
            const uint32_t sum = 9U * near[x / 2] + 3U * far[x / 2] + 3U * near[next] + far[next];
            room[x] = (uint8_t)((sum + rounding[x % 2]) / 16);
        }
    } else {
        for (size_t x = 0; x < width; x++)
            room[x] = near[x * component->across / frame->across];
    }
    return room;
}

/* The factors are those of JFIF, such as 1.402, times 65536. */
static void convert_ycbcr(const uint8_t *const *rows, size_t width, uint8_t *to)
{
    for (size_t x = 0; x < width; x++, to += 4) {
        const int32_t brightness = rows[0][x] << 16 | 0x8000;
        const int32_t blue = rows[1][x] - 128, red = rows[2][x] - 128;
        to[0] = to_byte((brightness + 91881 * red) >> 16);
        to[1] = to_byte((brightness - 22554 * blue - 46802 * red) >> 16);
        to[2] = to_byte((brightness + 116130 * blue) >> 16);
        to[3] = 255;
    }
}

static void copy_rgb(const uint8_t *const *rows, size_t width, uint8_t *to)
{
    for (size_t x = 0; x < width; x++, to += 4) {
        for (size_t i = 0; i < 3; i++)
            to[i] = rows[i][x];
        to[3] = 255;
    }
}

/* As Photoshop stores inks, 255 is none of one. Only the three that went through YCbCr are the
 * other way round. */
static void add_black(const uint8_t *black, bool is_ycbcr, size_t width, uint8_t *to)
{
    for (size_t x = 0; x < width; x++, to += 4)
        for (size_t i = 0; i < 3; i++)
            to[i] = (uint8_t)(((is_ycbcr ? 255 - to[i] : to[i]) * black[x] + 127) / 255);
}

void xr_jpeg_make_pixels(const xr_jpeg_frame *frame, bool is_ycbcr, xr_arena *arena,
                         xr_image *image)
{
    const size_t width = image->width, count = frame->count;
    const uint8_t *samples[JPEG_MOST_COMPONENTS] = {0};
    for (size_t i = 0; i < count; i++)
        samples[i] = make_samples(&frame->components[i], arena);
    uint8_t *const room = xr_alloc(arena, count, width);
    image->rgba = xr_alloc(arena, width * image->height, 4);
    for (size_t y = 0; y < image->height; y++) {
        uint8_t *const to = image->rgba + 4 * width * y;
        const uint8_t *rows[JPEG_MOST_COMPONENTS] = {room, room, room, room};
        for (size_t i = 0; i < count; i++)
            rows[i] =
                enlarge_row(frame, &frame->components[i], samples[i], y, width, room + i * width);
        if (count == 1)
            rows[1] = rows[2] = rows[0];
        if (is_ycbcr)
            convert_ycbcr(rows, width, to);
        else
            copy_rgb(rows, width, to);
        if (count == 4)
            add_black(rows[3], is_ycbcr, width, to);
    }
}
