/* The CRC-32 checksum, which archives, PNG files and some chunks carry. */
#ifndef XR_COMPRESS_CRC32_H
#define XR_COMPRESS_CRC32_H

#include "base/bytes.h"

/* Pass 0 as `crc` to start, or an earlier result to continue over more bytes. */
uint32_t xr_crc32(uint32_t crc, xr_bytes bytes);

#endif
