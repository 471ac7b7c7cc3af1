/* For reconcile.c: the two ways in which a header can name a pixel format. */
#ifndef XR_TEXTURE_RARE_FORMATS_H
#define XR_TEXTURE_RARE_FORMATS_H

#include "texture/pixel_format.h"

typedef struct {
    uint32_t flags, bits;
    uint32_t channels[4]; /* RGBA */
} xr_masks;

xr_pixel_format xr_format_of_masks(xr_masks masks);
/* What the header's FourCC or DXGI number names, whatever its flags say. */
xr_pixel_format xr_format_of_code(const uint8_t *header);
/* Whether four bytes say that the channels of a DXT5 are stored in another order. */
bool xr_is_swizzle(const uint8_t *code);

#endif
