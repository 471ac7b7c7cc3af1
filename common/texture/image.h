/* Pictures as plain pixels: decoded from a DDS, written as PNG. */
#ifndef XR_TEXTURE_IMAGE_H
#define XR_TEXTURE_IMAGE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "texture/dds.h"

enum { XR_MOST_PIXELS = 16384 * 16384 };

typedef struct {
    uint32_t width, height;
    uint8_t *rgba; /* four bytes a pixel, rows from the top, alpha not premultiplied */
} xr_image;

/* `face` is a cubemap's face, an array's layer or a volume's slice. */
bool xr_dds_decode(const xr_dds *dds, uint32_t mip, uint32_t face, xr_arena *arena, xr_image *image,
                   xr_error *error);
/* The largest mip of at most `most_pixels` in a DDS file, even if the file is cut short after it;
 * without one, the smallest that is there. `doubt`, which may be NULL, is as for xr_dds_reconcile.
 */
bool xr_decode_texture(xr_bytes file, size_t most_pixels, xr_arena *arena, xr_image *image,
                       xr_error *doubt, xr_error *error);

/* Appends a PNG without the channels that say nothing: no alpha if all is opaque, no colour if all
 * is grey. The image has 1 to XR_MOST_PIXELS pixels. Without memory, `out` is left `failed`. */
void xr_write_png(xr_buffer *out, const xr_image *image);

#endif
