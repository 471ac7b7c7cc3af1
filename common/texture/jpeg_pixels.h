/* Turns the coefficients of a JPEG picture into pixels. The standard leaves rounding and the
 * enlarging of components open; both are done here as libjpeg does them, as that is what the user
 * sees in nearly every other program. */
#ifndef XR_TEXTURE_JPEG_PIXELS_H
#define XR_TEXTURE_JPEG_PIXELS_H

#include "texture/image.h"
#include "texture/jpeg_frame.h"

/* Fills in the pixels of an image whose size is set. One component is grey, three are RGB, and four
 * are CMYK. If `is_ycbcr`, the first three are stored as brightness and colour differences. */
void xr_jpeg_make_pixels(const xr_jpeg_frame *frame, bool is_ycbcr, xr_arena *arena,
                         xr_image *image);

#endif
