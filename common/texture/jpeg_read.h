/* Reads a baseline or progressive JPEG file with 8 bits a channel. This part follows the markers of
 * the file; jpeg_scan.c unpacks the coefficients, and jpeg_pixels.c turns them into pixels. */
#ifndef XR_TEXTURE_JPEG_READ_H
#define XR_TEXTURE_JPEG_READ_H

#include "texture/picture_reader.h"

/* The file must start with the marker SOI. */
bool xr_read_jpeg(const xr_picture_reader *reader);

#endif
