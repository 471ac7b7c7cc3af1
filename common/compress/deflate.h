/* Compresses with deflate, as PNG files need. inflate.h unpacks it. */
#ifndef XR_COMPRESS_DEFLATE_H
#define XR_COMPRESS_DEFLATE_H

#include "base/buffer.h"

/* Appends a zlib stream (RFC 1950 and 1951). `plain` is under 4 GiB and does not lie in `out`. */
void xr_zlib_pack(xr_bytes plain, xr_buffer *out);

#endif
