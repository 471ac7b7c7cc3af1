/* This compiles the block encoders for processors that have the AVX2 vector instructions. */
#include "texture/encoders.h"

#ifdef XR_AVX2
#define XR_AVX2_LANES
#include "texture/encode_blocks.h"

void xr_encode_blocks_with_avx2(const xr_pixel_format *format, const xr_image *image, size_t first,
                                size_t count, uint8_t *out)
{
    encode_blocks(format, image, first, count, out);
}
#endif
