/* These are the pixel formats that xr can decode to a picture, but whose size xr-dump and the tools
 * for split textures mostly do not know. reconcile.c uses them. */
#ifndef XR_TEXTURE_RARE_FORMATS_H
#define XR_TEXTURE_RARE_FORMATS_H

#include "texture/pixel_format.h"

/* Returns the format that the header's FourCC or DXGI number names, whatever its flags say. */
xr_pixel_format xr_format_of_code(const uint8_t *header);
/* Returns whether these four bytes are a code for a DXT5 with its channels in another order. */
bool xr_is_swizzle(const uint8_t *code);

#endif
