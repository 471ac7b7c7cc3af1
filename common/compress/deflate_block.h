/* Writes one block of a deflate stream, by giving Huffman codes to the literal bytes and matches
 * that deflate.c has found. */
#ifndef XR_COMPRESS_DEFLATE_BLOCK_H
#define XR_COMPRESS_DEFLATE_BLOCK_H

#include "base/buffer.h"

enum {
    DEFLATE_WINDOW = 32768,
    DEFLATE_LONGEST = 258,
    DEFLATE_BLOCK = 65535, /* bytes: as many as a stored block holds */
};

/* A number of literal bytes, then a match. The last step of a block has length 0. */
typedef struct {
    uint16_t literals, length, distance;
} xr_deflate_step;

/* A block may end in the middle of a byte, so the bits that are left over are kept here. */
typedef struct {
    xr_buffer *out;
    uint64_t bits;
    uint32_t count;
} xr_deflate_stream;

/* The steps cover `plain`, which is stored as it is if that is shorter. */
void xr_deflate_block(xr_deflate_stream *stream, xr_bytes plain, const xr_deflate_step *steps,
                      bool is_last);

#endif
