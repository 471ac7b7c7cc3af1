/* One block of deflate: the literals and matches that were found, and their Huffman coding. */
#ifndef XR_COMPRESS_DEFLATE_BLOCK_H
#define XR_COMPRESS_DEFLATE_BLOCK_H

#include "base/buffer.h"

enum {
    DEFLATE_WINDOW = 32768,
    DEFLATE_LONGEST = 258,
    DEFLATE_BLOCK = 65535, /* bytes: as many as a stored block holds */
};

/* Some literals, then a match; the last of a block has length 0. */
typedef struct {
    uint16_t literals, length, distance;
} xr_deflate_step;

/* Blocks do not end on a byte. */
typedef struct {
    xr_buffer *out;
    uint64_t bits;
    uint32_t count;
} xr_deflate_stream;

/* The steps cover `plain`, which is stored as it is if that is shorter. */
void xr_deflate_block(xr_deflate_stream *stream, xr_bytes plain, const xr_deflate_step *steps,
                      bool is_last);

#endif
