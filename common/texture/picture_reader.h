/* What the readers of PNG, TGA and JPEG files share: where the result goes, and the messages that
 * all of them need. Other code calls xr_read_picture in picture.h. */
#ifndef XR_TEXTURE_PICTURE_READER_H
#define XR_TEXTURE_PICTURE_READER_H

#include "texture/picture.h"

typedef struct {
    const char *format; /* its name, for messages */
    xr_bytes file;
    xr_arena *arena;
    xr_picture *picture;
    xr_error *error;
} xr_picture_reader;

/* Sets the image's width and height, or fails if one is 0 or too large. It allocates nothing. */
bool xr_set_picture_size(const xr_picture_reader *reader, uint32_t width, uint32_t height);
/* These three set the error and return false. */
bool xr_picture_is_cut_short(const xr_picture_reader *reader);
bool xr_picture_claims_too_many_pixels(const xr_picture_reader *reader);
bool xr_picture_is_damaged(const xr_picture_reader *reader, const char *format, ...)
    XR_PRINTF(2, 3);
/* Adds a warning to any that the picture has. */
void xr_doubt_picture(const xr_picture_reader *reader, const char *doubt);
/* Warns if the EXIF data asks viewers to turn or mirror the picture. That is not done to a texture:
 * the UVs of a model refer to the pixels as they are stored. */
void xr_doubt_exif_orientation(const xr_picture_reader *reader, xr_bytes exif);

static inline uint32_t xr_big_u16(const uint8_t *at)
{
    return __builtin_bswap16(xr_u16(at));
}

static inline uint32_t xr_big_u32(const uint8_t *at)
{
    return __builtin_bswap32(xr_u32(at));
}

/* Returns the four bytes of a pixel as one number, for xr_set_u32. */
static inline uint32_t xr_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return red | green << 8 | blue << 16 | alpha << 24;
}

#endif
