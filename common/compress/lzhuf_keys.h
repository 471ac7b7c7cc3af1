/* Sorts the keys of a block of text, which are the 60 bytes from each position. The time does not
 * depend on how alike they are, which matters in the flat parts of a picture. */
#ifndef XR_COMPRESS_LZHUF_KEYS_H
#define XR_COMPRESS_LZHUF_KEYS_H

#include "compress/lzhuf_match.h"

enum { XR_LZ_BLOCK = 37 * 1024 };

typedef struct {
    uint8_t text[XR_LZ_BLOCK];
    size_t size; /* at least 60 */
    size_t place_count;
    /* The rest belongs to the sort. */
    uint16_t places[XR_LZ_LONGEST + XR_LZ_BLOCK];
    uint16_t order[2][XR_LZ_BLOCK];
    uint16_t first_with[XR_LZ_BLOCK + 1], free_slots[2][XR_LZ_BLOCK];
} xr_lz_keys;

void xr_lz_sort_keys(xr_lz_keys *keys);

/* Returns a number below `place_count` that sorts as the key does, and is equal for equal keys. */
static inline size_t xr_lz_place_of(const xr_lz_keys *keys, size_t position)
{
    return keys->places[XR_LZ_LONGEST + position + XR_LZ_LONGEST - 1];
}

#endif
