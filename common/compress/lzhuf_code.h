/* The two Huffman codes that LZHUF's packer and unpacker share: an adaptive one for bytes and match
 * lengths, and a fixed one for distances. */
#ifndef XR_COMPRESS_LZHUF_CODE_H
#define XR_COMPRESS_LZHUF_CODE_H

#include <stdint.h>

enum {
    LZ_WINDOW = 4096,
    LZ_SHORTEST = 3,
    LZ_LONGEST = 60,
    LZ_MATCH_BASE = 256 - LZ_SHORTEST, /* a match's symbol is this plus its length */
    LZ_SYMBOLS = LZ_MATCH_BASE + LZ_LONGEST + 1,
    LZ_SLOTS = 2 * LZ_SYMBOLS - 1,
    LZ_ROOT = LZ_SLOTS - 1,
};

/* The adaptive code: slots in order of weight. A slot's content is the first of its two child
 * slots, or LZ_SLOTS plus a symbol. */
typedef struct {
    uint16_t weight[LZ_SLOTS + 1];
    uint16_t content[LZ_SLOTS];
    uint16_t holder[LZ_SLOTS + LZ_SYMBOLS]; /* the slot that has each content */
} xr_lzhuf_code;

void xr_lzhuf_start(xr_lzhuf_code *code);
/* Adapts the code after a symbol has been written or read. */
void xr_lzhuf_count(xr_lzhuf_code *code, uint32_t symbol);

/* The fixed code of a distance's upper six bits: how many values have each length, from 3 bits. */
#define LZ_DISTANCE_GROUPS                                                                         \
    {                                                                                              \
        1, 3, 8, 12, 24, 16                                                                        \
    }

#endif
