/* The Adler-32 checksum, which ends a zlib stream. */
#ifndef XR_COMPRESS_ADLER32_H
#define XR_COMPRESS_ADLER32_H

#include "base/bytes.h"

uint32_t xr_adler32(xr_bytes bytes);

#endif
