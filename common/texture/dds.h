/* A DDS file in memory: its header, and where each mip of each face lies. */
#ifndef XR_TEXTURE_DDS_H
#define XR_TEXTURE_DDS_H

#include "base/error.h"
#include "texture/pixel_format.h"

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

enum {
    XR_DDS_MAGIC_SIZE = 4,
    XR_DDS_SHORT_HEADER = 128,
    XR_DDS_LONG_HEADER = 148,
    XR_DDS_LONGEST_SIDE = 65536,
    XR_DDS_MOST_MIPS = 17,
    XR_DDS_MOST_FACES = 6 * 2048,
};

/* CryEngine's image flags. */
enum {
    XR_CRY_CUBE = 0x1,
    XR_CRY_VOLUME = 0x2,
    XR_CRY_ATTACHED_ALPHA = 0x400,
    XR_CRY_XBOX_360 = 0x1200,
    XR_CRY_CONSOLE = 0x1e3200,
    XR_CRY_SPLIT = 0x200000,
};

typedef struct {
    uint32_t width, height, depth, mips;
    uint32_t faces; /* of a cubemap, or the layers of an array */
    xr_pixel_format format;
    uint32_t image_flags; /* 0 unless CryEngine signed the file */

    uint8_t header[XR_DDS_LONG_HEADER]; /* a copy, with the magic even if the file has none */
    size_t header_size;
    xr_bytes body; /* all that follows the header */

    uint32_t first_mip;    /* above 0 in the head of a split texture, which lacks the larger ones */
    xr_bytes pixels, rest; /* the two parts of the body */
} xr_dds;

/* Takes a whole file or a head. The result views `bytes`. An unknown pixel format is no error.
 * A file that is cut short is one, yet has `pixels`, and the mips that are there can be decoded. */
bool xr_dds_parse(xr_bytes bytes, xr_dds *dds, xr_error *error);

/* Its steps. The first leaves `first_mip`, `pixels` and `rest` to the last. */
bool xr_dds_parse_header(xr_bytes bytes, xr_dds *dds, xr_error *error);
/* An optional second step, for decoding: it gives `format` the reading of the header that suits the
 * body, and knows rare formats. `doubt` gets what the user should be told, if anything. */
void xr_dds_reconcile(xr_dds *dds, xr_error *doubt);
/* False unless the body is long enough for all mips, or ends just where a run of them does. */
bool xr_dds_find_first_mip(const xr_dds *dds, uint32_t *first_mip);
/* The mip that a file starts with, judged by that file alone. */
uint32_t xr_dds_first_mip(const xr_dds *dds);
bool xr_dds_place_pixels(xr_dds *dds, uint32_t first_mip, xr_error *error);

/* The head of a split alpha has no magic. */
bool xr_dds_lacks_magic(xr_bytes bytes);
bool xr_dds_is_dx10(const uint8_t *header);
bool xr_dds_is_cryengine(const uint8_t *header);

static inline uint32_t xr_mip_side(uint32_t side, uint32_t mip)
{
    return mip < 32 && side >> mip ? side >> mip : 1;
}

/* The bytes of one row of pixels, or of blocks. */
uint64_t xr_dds_row_size(const xr_dds *dds, uint32_t mip);
/* The bytes of one face: in one mip, and in the mips from `first` up to but not including `end`. */
uint64_t xr_dds_mip_size(const xr_dds *dds, uint32_t mip);
uint64_t xr_dds_run_size(const xr_dds *dds, uint32_t first, uint32_t end);
/* Where a mip that the file holds starts in `pixels`. */
uint64_t xr_dds_offset(const xr_dds *dds, uint32_t mip, uint32_t face);
/* How many of the largest mips CryEngine moves out of the head. */
uint32_t xr_dds_usual_parts(const xr_dds *dds);

/* CryEngine's trailer, which may be the `rest`: CExt, tagged chunks, CEnd. */
typedef struct {
    xr_bytes chunks;
    uint32_t count;
    xr_bytes alpha; /* the payload of the first AttC, a DDS; its data is NULL without one */
} xr_dds_trailer;

enum { XR_DDS_TAG_SIZE = 4, XR_DDS_CHUNK_HEADER = 8 };

/* False, with the trailer zeroed, if `rest` is anything else. */
bool xr_dds_parse_trailer(xr_bytes rest, xr_dds_trailer *trailer);

#endif
