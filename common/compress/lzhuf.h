/* X-Ray's LZHUF: a 32-bit size, then LZSS tokens in an adaptive Huffman code. */
#ifndef XR_COMPRESS_LZHUF_H
#define XR_COMPRESS_LZHUF_H

#include "base/buffer.h"

/* The size that `packed` claims to unpack to; false if no stream of its length could. */
bool xr_lzhuf_size(xr_bytes packed, size_t *size);
/* Fills `out`, which has that size; false if the stream is not sound. */
bool xr_lzhuf_unpack(xr_bytes packed, uint8_t *out);
/* Appends the very bytes that the engine's encoder makes. `plain` must not lie in `out`. */
void xr_lzhuf_pack(xr_bytes plain, xr_buffer *out);

#endif
