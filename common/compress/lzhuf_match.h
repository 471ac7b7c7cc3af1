/* Cuts bytes into the tokens of LZHUF: single bytes, and matches with earlier ones. Which of
 * several equally long matches the engine takes depends on the shape of its search trees. Both
 * functions here choose as it does: the first by keeping such trees, the second in a quicker way.
 */
#ifndef XR_COMPRESS_LZHUF_MATCH_H
#define XR_COMPRESS_LZHUF_MATCH_H

#include "base/bytes.h"

enum {
    XR_LZ_WINDOW = 4096,
    XR_LZ_SHORTEST = 3,
    XR_LZ_LONGEST = 60,
    XR_LZ_FIRST = XR_LZ_WINDOW - XR_LZ_LONGEST, /* where in the ring the input starts */
};

/* A length of 1 stands for the next byte itself, and has the distance 0. */
typedef void xr_lz_token_action(void *context, uint32_t length, uint32_t distance);

void xr_lz_match_by_trees(xr_bytes plain, xr_lz_token_action *take, void *context);
void xr_lz_match_by_ranks(xr_bytes plain, xr_lz_token_action *take, void *context);

/* The last bytes of the input and the next 60. The key of a position is the 60 bytes from there.
 * The start of the ring is repeated at its end, so that no key wraps. */
typedef struct {
    uint8_t bytes[XR_LZ_WINDOW + XR_LZ_LONGEST + 8];
} xr_lz_ring;

static inline void xr_lz_start_ring(xr_lz_ring *ring, xr_bytes plain)
{
    memset(ring->bytes, 0, sizeof ring->bytes);
    memset(ring->bytes, ' ', XR_LZ_FIRST);
    memcpy(ring->bytes + XR_LZ_FIRST, plain.data, xr_min(plain.size, XR_LZ_LONGEST));
}

/* Puts the next byte in place of the oldest, after `done` bytes of input have become tokens. */
static inline void xr_lz_turn_ring(xr_lz_ring *ring, xr_bytes plain, size_t done)
{
    const size_t oldest = done % XR_LZ_WINDOW;
    if (done + XR_LZ_LONGEST < plain.size) {
        ring->bytes[oldest] = plain.data[done + XR_LZ_LONGEST];
        if (oldest < XR_LZ_LONGEST)
            ring->bytes[XR_LZ_WINDOW + oldest] = ring->bytes[oldest];
    }
}

#endif
