/* Reads a picture as image editors save it: PNG, TGA or JPEG. The format is told by the contents.
 */
#ifndef XR_TEXTURE_PICTURE_H
#define XR_TEXTURE_PICTURE_H

#include "texture/image.h"

#define XR_PICTURE_EXTENSIONS ".png,.tga,.jpg,.jpeg"

enum { XR_LONGEST_PICTURE_SIDE = 16384 };

typedef struct {
    xr_image image;
    /* If the file has 16 bits a channel, the same pixels at that depth; otherwise NULL. */
    const uint16_t *deep;
    /* NULL, or a warning for the user about something that the reader had to guess. */
    const char *doubt;
} xr_picture;

/* Decodes the whole file into the arena. A file that is damaged, cut short or of another format is
 * an error, whose message does not include the file's name. The pixels are as the file stores them:
 * gamma, colour profiles and EXIF orientation are not applied. */
bool xr_read_picture(xr_bytes file, xr_arena *arena, xr_picture *picture, xr_error *error);

#endif
