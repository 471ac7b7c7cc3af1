/* These are the positions and flags of the fields in the header of a DDS file; see xr-dds(5). */
#ifndef XR_TEXTURE_DDS_HEADER_H
#define XR_TEXTURE_DDS_HEADER_H

#include "base/bytes.h"

/* Offsets in the header. */
enum {
    XR_DDS_FLAGS = 8,
    XR_DDS_HEIGHT = 12,
    XR_DDS_WIDTH = 16,
    XR_DDS_PITCH = 20,
    XR_DDS_DEPTH = 24,
    XR_DDS_MIPS = 28,
    XR_DDS_IMAGE_FLAGS = 36,
    XR_DDS_PIXEL_FLAGS = 80,
    XR_DDS_FOUR_CC = 84,
    XR_DDS_BITS = 88,
    XR_DDS_MASKS = 92,
    XR_DDS_CAPS2 = 112,
    XR_DDS_PERSISTENT_MIPS = 116,
    XR_DDS_SIGNATURE = 124,
    XR_DDS_DXGI = 128,
    XR_DDS_DIMENSION = 132,
    XR_DDS_MISC = 136,
    XR_DDS_ARRAY_SIZE = 140,
    XR_DDS_ALPHA_MODE = 144,
};

/* The flags of the pixel format. */
enum {
    XR_DDS_HAS_ALPHA = 0x1,
    XR_DDS_ALPHA_ONLY = 0x2,
    XR_DDS_HAS_FOUR_CC = 0x4,
    XR_DDS_PALETTE = 0x20,
    XR_DDS_RGB = 0x40,
    XR_DDS_YUV = 0x200,
    XR_DDS_LUMINANCE = 0x20000,
    XR_DDS_SIGNED = 0x80000,
};

/* A DX10 header is the long one, which names its pixel format by a DXGI number. */
static inline bool xr_dds_is_dx10(const uint8_t *header)
{
    return memcmp(header + XR_DDS_FOUR_CC, "DX10", 4) == 0;
}

static inline bool xr_dds_is_cryengine(const uint8_t *header)
{
    return memcmp(header + XR_DDS_SIGNATURE, "FYRC", 4) == 0;
}

#endif
