/* A PNG file stores each byte of a row as its difference from a prediction, which a filter makes
 * from the pixels to the left and above. This undoes that. */
#ifndef XR_TEXTURE_PNG_FILTER_H
#define XR_TEXTURE_PNG_FILTER_H

#include "base/bytes.h"

/* Each of the three rows must have this many bytes to spare after it. */
enum { XR_PNG_ROW_SLACK = 16 };

/* `stored` is the number of a filter and then `size` bytes. `step` is the size of a pixel, from 1
 * to 8 bytes. Returns false if there is no such filter. */
bool xr_png_unfilter(const uint8_t *stored, const uint8_t *above, size_t size, size_t step,
                     uint8_t *row);

#endif
