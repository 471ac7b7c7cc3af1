/* A pixel format says how large the pixels of a DDS file are and how to decode them. A header gives
 * it as a DXGI number, as a FourCC (a code of four characters), or as a bit mask for each
 * channel. */
#ifndef XR_TEXTURE_PIXEL_FORMAT_H
#define XR_TEXTURE_PIXEL_FORMAT_H

#include "texture/dds_header.h"

typedef enum {
    XR_NO_DECODER,
    XR_BC1,
    XR_BC2,
    XR_BC3,
    XR_BC4,
    XR_BC5,
    XR_BC6H,
    XR_BC7,
    XR_INTEGERS, /* this and all that follow are uncompressed */
    XR_FLOATS,
    XR_SHARED_EXPONENT, /* R9G9B9E5 */
    XR_EXTENDED_RANGE,  /* R10G10B10_XR_BIAS_A2 */
    XR_PAIRS, /* two pixels share their red and blue; the second green is 16 bits higher */
    XR_PALETTE,
} xr_coding;

/* A channel is the `mask` bits of the 32 that start `offset` bytes into a pixel; 0 if absent. */
typedef struct {
    uint32_t offset, mask;
} xr_channel;

typedef struct {
    char name[32];
    xr_coding coding;
    uint32_t block_side, block_bytes; /* the side is 1 or 4 pixels; the bytes are 0 if unknown */
    bool is_signed, is_premultiplied;
    bool has_padded_rows; /* each row is padded to a multiple of four bytes */
    bool is_yuv;          /* red, green and blue hold V, Y and U */
    bool has_red_in_alpha;
    xr_channel channels[4]; /* RGBA */
    const uint8_t *palette; /* 256 RGBA entries, inside the file */
} xr_pixel_format;

/* The DXGI formats in the order of their numbers, comma-separated. */
extern const char xr_dxgi_names[];

/* The fields by which a header describes uncompressed pixels. */
typedef struct {
    uint32_t flags, bits;
    uint32_t channels[4]; /* RGBA */
} xr_masks;

/* `header` is the one in an xr_dds. */
xr_pixel_format xr_pixel_format_of(const uint8_t *header);
xr_masks xr_masks_of(const uint8_t *header);
xr_pixel_format xr_format_of_masks(xr_masks masks);
xr_pixel_format xr_format_of_dxgi(uint32_t id);
xr_pixel_format xr_format_of_four_cc(const uint8_t *four_cc);

/* Returns the format that the header's FourCC or DXGI number names, whatever its flags say. Unlike
 * the functions above, it also knows the formats of rare_formats.c. */
xr_pixel_format xr_format_of_code(const uint8_t *header);
/* Returns whether these four bytes are a code for a DXT5 with its channels in another order. */
bool xr_is_swizzle(const uint8_t *code);

#endif
