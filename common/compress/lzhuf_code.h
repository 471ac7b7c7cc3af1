/* The two Huffman codes of LZHUF: an adaptive one for bytes and the lengths of matches, and a fixed
 * one for their distances. */
#ifndef XR_COMPRESS_LZHUF_CODE_H
#define XR_COMPRESS_LZHUF_CODE_H

#include "compress/lzhuf_match.h"

enum {
    XR_LZ_MATCH_BASE = 256 - XR_LZ_SHORTEST, /* a match's symbol is this plus its length */
    XR_LZ_SYMBOLS = XR_LZ_MATCH_BASE + XR_LZ_LONGEST + 1,
    XR_LZ_SLOTS = 2 * XR_LZ_SYMBOLS - 1,
    XR_LZ_ROOT = XR_LZ_SLOTS - 1,
};

/* The adaptive code: slots in order of weight. A slot's content is the first of its two child
 * slots, or XR_LZ_SLOTS plus a symbol. */
typedef struct {
    uint16_t weight[XR_LZ_SLOTS + 1];
    uint16_t content[XR_LZ_SLOTS];
    uint16_t holder[XR_LZ_SLOTS + XR_LZ_SYMBOLS]; /* the slot that has each content */
} xr_lz_code;

void xr_lz_start_code(xr_lz_code *code);
/* Adapts the code after a symbol has been written or read. */
void xr_lz_count_symbol(xr_lz_code *code, uint32_t symbol);

static inline size_t xr_lz_parent(const xr_lz_code *code, size_t slot)
{
    return code->holder[slot & ~(size_t)1];
}

/* The fixed code is for a distance's upper six bits. This gives the number of bits in the code that
 * starts a byte, and the value that it stands for. */
typedef struct {
    uint8_t bits[256], value[256];
    uint8_t first_byte[64]; /* by value, the lowest byte that starts with its code */
} xr_lz_distance_code;

void xr_lz_start_distance_code(xr_lz_distance_code *code);

#endif
