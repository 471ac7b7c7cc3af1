/* An image is a plain array of pixels. These functions decode one from a DDS texture (reconcile.c
 * and decode.c), and write one as a PNG file (png_write.c). */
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

/* Call this after xr_dds_parse_header to decode rare formats and faulty headers as well. It sets
 * `format` to what suits the length of the file, and puts any warning for the user in `doubt`. */
void xr_dds_reconcile(xr_dds *dds, xr_error *doubt);
/* `face` is a cubemap's face, an array's layer or a volume's slice. */
bool xr_dds_decode(const xr_dds *dds, uint32_t mip, uint32_t face, xr_arena *arena, xr_image *image,
                   xr_error *error);
/* Decodes the largest mip of a DDS file that has at most `most_pixels`, or failing that the
 * smallest mip that is there. `doubt`, which may be NULL, is passed to xr_dds_reconcile. */
bool xr_decode_texture(xr_bytes file, size_t most_pixels, xr_arena *arena, xr_image *image,
                       xr_error *doubt, xr_error *error);

/* Appends a PNG file. It has no alpha if all pixels are opaque, and no colour if all are grey. The
 * image must have 1 to XR_MOST_PIXELS pixels. */
void xr_write_png(xr_buffer *out, const xr_image *image);

#endif
