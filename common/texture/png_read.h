/* Reads a PNG file of any colour type and depth. Chunks about gamma and colour spaces are ignored,
 * since the game too works on the stored values. */
#ifndef XR_TEXTURE_PNG_READ_H
#define XR_TEXTURE_PNG_READ_H

#include "texture/picture_reader.h"

/* The file must start with the signature of PNG. */
bool xr_read_png(const xr_picture_reader *reader);

#endif
