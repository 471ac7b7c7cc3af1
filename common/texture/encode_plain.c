/* This compiles the block encoders for any processor. */
#include "texture/encode_blocks.h"

void xr_encode_blocks_plainly(const xr_pixel_format *format, const xr_image *image, size_t first,
                              size_t count, uint8_t *out)
{
    encode_blocks(format, image, first, count, out);
}
