/* Unpacks what was compressed with deflate, as the pixels of a PNG file are. */
#ifndef XR_COMPRESS_INFLATE_H
#define XR_COMPRESS_INFLATE_H

#include "base/bytes.h"

/* No stream gives more bytes than this for each of its own: 258 for every two bits. */
enum { XR_INFLATE_MOST_GROWTH = 1032 };

/* Returns true if `packed` starts with a sound zlib stream (RFC 1950 and 1951) that gives exactly
 * `size` bytes, and has the right checksum for them. */
bool xr_zlib_unpack(xr_bytes packed, uint8_t *plain, size_t size);

#endif
