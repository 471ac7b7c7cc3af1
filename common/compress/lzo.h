/* Packs and unpacks LZO1X streams without a header, as the entries of game archives hold them. */
#ifndef XR_COMPRESS_LZO_H
#define XR_COMPRESS_LZO_H

#include "base/buffer.h"

/* No stream unpacks to more than this many times its size. */
enum { XR_LZO_BEST_RATIO = 255 };

/* A stream that may come in pieces, so that it need not be in memory beside its output. */
typedef struct {
    xr_bytes piece;
    xr_bytes (*more)(void *context); /* may be NULL; an empty piece is the end */
    void *context;
} xr_lzo_input;

/* Fails unless the stream is valid, ends where the input does, and gives exactly `size` bytes. */
bool xr_lzo_unpack(xr_lzo_input input, uint8_t *out, size_t size);
/* Appends a stream. `plain` must be under 4 GiB and not lie in `out`. */
void xr_lzo_pack(xr_bytes plain, xr_buffer *out);

#endif
