/* Packs and unpacks LZHUF, with which X-Ray compresses chunks and archive tables. A stream is the
 * unpacked size in 32 bits, followed by LZSS tokens in an adaptive Huffman code. */
#ifndef XR_COMPRESS_LZHUF_H
#define XR_COMPRESS_LZHUF_H

#include "base/buffer.h"

/* Gives the size that `packed` claims to unpack to. Fails if it is too short for that size. */
bool xr_lzhuf_size(xr_bytes packed, size_t *size);
/* Fills `out`, which must have that size. Fails if the stream is damaged. */
bool xr_lzhuf_unpack(xr_bytes packed, uint8_t *out);
/* Also tells whether xr_lzhuf_pack would make this very stream again. */
bool xr_lzhuf_unpack_and_compare(xr_bytes packed, uint8_t *out, bool *is_as_packed);
/* Appends exactly the bytes that the engine's encoder makes. `plain` must not lie in `out`. */
void xr_lzhuf_pack(xr_bytes plain, xr_buffer *out);

#endif
