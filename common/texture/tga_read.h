/* Reads a TGA file: colour, grey or with a palette, and plain or packed in runs. */
#ifndef XR_TEXTURE_TGA_READ_H
#define XR_TEXTURE_TGA_READ_H

#include "texture/picture_reader.h"

/* TGA has no signature, so this tells whether the header makes sense. */
bool xr_looks_like_tga(xr_bytes file);
/* The file must look like TGA. */
bool xr_read_tga(const xr_picture_reader *reader);

#endif
