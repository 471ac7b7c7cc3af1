#include "texture/png_filter.h"

enum { NO_FILTER, SUB, UP, AVERAGE, PAETH };

/* The bytes of one pixel, which are worked on together. Lanes past the pixel's end hold rubbish,
 * which the next pixel overwrites. A comparison gives -1 in the lanes where it holds. */
typedef int16_t pixel __attribute__((vector_size(16)));
typedef uint8_t packed_pixel __attribute__((vector_size(8)));
typedef uint8_t many_bytes __attribute__((vector_size(XR_PNG_ROW_SLACK)));

static inline pixel load(const uint8_t *at)
{
    packed_pixel bytes;
    memcpy(&bytes, at, sizeof bytes);
    return __builtin_convertvector(bytes, pixel);
}

/* Stores the sum of the two, and returns it. */
static inline pixel restore(const uint8_t *difference, pixel prediction, uint8_t *to)
{
    const pixel sum = (load(difference) + prediction) & 255;
    const packed_pixel bytes = __builtin_convertvector(sum, packed_pixel);
    memcpy(to, &bytes, sizeof bytes);
    return sum;
}

static inline pixel magnitude(pixel value)
{
    return (value ^ value >> 15) - (value >> 15);
}

static inline pixel choose(pixel condition, pixel if_so, pixel if_not)
{
    return (condition & if_so) | (~condition & if_not);
}

/* Of the three neighbours, returns the nearest to left + up - corner. */
static inline pixel paeth(pixel left, pixel up, pixel corner)
{
    const pixel from_left = magnitude(up - corner), from_up = magnitude(left - corner);
    const pixel from_corner = magnitude(left + (up - corner - corner));
    return choose((from_left > from_up) | (from_left > from_corner),
                  choose(from_up > from_corner, corner, up), left);
}

bool xr_png_unfilter(const uint8_t *stored, const uint8_t *above, size_t size, size_t step,
                     uint8_t *row)
{
    pixel left = {0}, corner = {0};
    switch (*stored++) {
    case NO_FILTER:
        memcpy(row, stored, size);
        return true;
    case SUB:
        for (size_t i = 0; i < size; i += step)
            left = restore(stored + i, left, row + i);
        return true;
    case UP:
        for (size_t i = 0; i < size; i += sizeof(many_bytes)) {
            many_bytes sum, up;
            memcpy(&sum, stored + i, sizeof sum);
            memcpy(&up, above + i, sizeof up);
            sum += up;
            memcpy(row + i, &sum, sizeof sum);
        }
        return true;
    case AVERAGE:
        for (size_t i = 0; i < size; i += step)
            left = restore(stored + i, (left + load(above + i)) >> 1, row + i);
        return true;
    case PAETH:
        for (size_t i = 0; i < size; i += step) {
            const pixel up = load(above + i);
            left = restore(stored + i, paeth(left, up, corner), row + i);
            corner = up;
        }
        return true;
    default:
        return false;
    }
}
