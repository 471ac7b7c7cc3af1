/* This parses a DDS texture file, and works out where each mip (mipmap level) of each face lies in
 * it. The file may be whole, or the head of a split texture (see split_set.h). */
#ifndef XR_TEXTURE_DDS_H
#define XR_TEXTURE_DDS_H

#include "base/error.h"
#include "texture/pixel_format.h"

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
    xr_bytes pixels, rest; /* `body` is the pixels, then the rest */
} xr_dds;

/* Parses a whole file or a head; the result points into `bytes`. An unknown pixel format is not an
 * error. A file that is cut short is, but `pixels` is still set, so its whole mips can be
 * decoded. */
bool xr_dds_parse(xr_bytes bytes, xr_dds *dds, xr_error *error);

/* xr_dds_parse is xr_dds_parse_header, then xr_dds_place_pixels with xr_dds_first_mip. */
bool xr_dds_parse_header(xr_bytes bytes, xr_dds *dds, xr_error *error);
/* Returns the mip that a file starts with, judging by that file alone. */
uint32_t xr_dds_first_mip(const xr_dds *dds);
/* Sets `first_mip`, `pixels` and `rest`. */
bool xr_dds_place_pixels(xr_dds *dds, uint32_t first_mip, xr_error *error);
/* Finds the first mip from the length of the body. Returns false if the length fits none. */
bool xr_dds_find_first_mip(const xr_dds *dds, uint32_t *first_mip);

/* Recognises the head of a split alpha texture, which is a DDS without the first four bytes. */
bool xr_dds_lacks_magic(xr_bytes bytes);

static inline uint32_t xr_mip_side(uint32_t side, uint32_t mip)
{
    return mip < 32 && side >> mip ? side >> mip : 1;
}

/* Returns the size in bytes of one row of pixels, or of 4x4 blocks. */
uint64_t xr_dds_row_size(const xr_dds *dds, uint32_t mip);
/* These return the size of one face: in one mip, and in the mips from `first` to `end` - 1. */
uint64_t xr_dds_mip_size(const xr_dds *dds, uint32_t mip);
uint64_t xr_dds_run_size(const xr_dds *dds, uint32_t first, uint32_t end);
/* Returns where a mip starts in `pixels`. It must not be below `first_mip`. */
uint64_t xr_dds_offset(const xr_dds *dds, uint32_t mip, uint32_t face);
/* Returns how many of the largest mips CryEngine would move out of the head into parts. */
uint32_t xr_dds_usual_parts(const xr_dds *dds);

/* CryEngine may put a trailer after the pixels: "CExt", tagged chunks, and "CEnd". */
typedef struct {
    xr_bytes chunks;
    uint32_t count;
    xr_bytes alpha; /* the DDS file in the first AttC chunk; its data is NULL if there is none */
} xr_dds_trailer;

enum { XR_DDS_TAG_SIZE = 4, XR_DDS_CHUNK_HEADER = 8 };

/* Returns false, and zeroes the trailer, if `rest` is not a trailer. */
bool xr_dds_parse_trailer(xr_bytes rest, xr_dds_trailer *trailer);

#endif
