#ifndef XR_COMPRESS_CRC32_H
#define XR_COMPRESS_CRC32_H

#include "base/bytes.h"

/* The CRC-32 of zlib and PNG. Start from 0, or go on from an earlier result. */
uint32_t xr_crc32(uint32_t crc, xr_bytes bytes);

#endif
