/* What a DDS header says about its pixels: their size, their name and how to decode them. */
#ifndef XR_TEXTURE_PIXEL_FORMAT_H
#define XR_TEXTURE_PIXEL_FORMAT_H

#include "base/bytes.h"

typedef enum {
    XR_NO_DECODER,
    XR_BC1,
    XR_BC2,
    XR_BC3,
    XR_BC4,
    XR_BC5,
    XR_BC6H,
    XR_BC7,
    XR_INTEGERS, /* these and the rest are uncompressed */
    XR_FLOATS,
    XR_SHARED_EXPONENT, /* R9G9B9E5 */
    XR_EXTENDED_RANGE,  /* R10G10B10_XR_BIAS_A2 */
    XR_PAIRS, /* two pixels share their red and blue; the second green is 16 bits higher */
    XR_PALETTE,
} xr_coding;

/* Some bits of the 32 that start at a byte of the pixel; none if the channel is absent. */
typedef struct {
    uint32_t offset, mask;
} xr_channel;

typedef struct {
    char name[32];
    xr_coding coding;
    uint32_t block_side, block_bytes; /* 1 or 4 pixels; 0 bytes if the format is unknown */
    bool is_signed, is_premultiplied;
    bool has_padded_rows; /* each to a multiple of four bytes */
    bool is_yuv;          /* red, green and blue hold V, Y and U */
    bool has_red_in_alpha;
    xr_channel channels[4]; /* RGBA */
    const uint8_t *palette; /* 256 times RGBA, in the file */
} xr_pixel_format;

/* The DXGI formats in the order of their numbers, comma-separated. */
extern const char xr_dxgi_names[];

/* `header` is that of an xr_dds. */
xr_pixel_format xr_pixel_format_of(const uint8_t *header);
xr_pixel_format xr_format_of_dxgi(uint32_t id);
xr_pixel_format xr_format_of_four_cc(const uint8_t *four_cc);

#endif
