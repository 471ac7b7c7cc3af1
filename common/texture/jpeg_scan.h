/* Unpacks the Huffman codes of one scan of a JPEG file into the blocks of its components. A
 * baseline scan has all coefficients of its components. A progressive one has only a range of them,
 * and either their upper bits or one more bit. */
#ifndef XR_TEXTURE_JPEG_SCAN_H
#define XR_TEXTURE_JPEG_SCAN_H

#include "texture/jpeg_frame.h"

enum { JPEG_WIDEST_CODE = 16, JPEG_QUICK_BITS = 9 };

typedef struct {
    const uint8_t *with_width; /* how many codes have 1 to 16 bits; NULL if it is not defined */
    const uint8_t *symbols;    /* in the order of their codes */
    /* For each value of the next bits, a code's width above its symbol, or 0 if it is wider. */
    uint16_t quick[1 << JPEG_QUICK_BITS];
} xr_jpeg_code;

typedef struct {
    xr_jpeg_component *component;
    const xr_jpeg_code *dc, *ac; /* for coefficient 0, and for the others */
} xr_jpeg_scan_part;

typedef struct {
    const xr_jpeg_frame *frame;
    size_t count;
    xr_jpeg_scan_part parts[JPEG_MOST_COMPONENTS];
    uint32_t first, last, lowest_bit;
    bool is_refinement;
} xr_jpeg_scan;

/* Makes a code from the 16 counts at the start of `table` and the symbols after them, which it goes
 * on pointing to. Returns the bytes that these take, or 0 if they are not there or make no code. */
size_t xr_jpeg_build_code(xr_bytes table, xr_jpeg_code *code);

size_t xr_jpeg_count_units(const xr_jpeg_scan *scan);
/* Unpacks the units from `first` to before `end` out of `data`, which holds no marker. Returns
 * false if it is damaged or ends too soon. `has_spare` tells whether any bytes were left over. */
bool xr_jpeg_unpack(const xr_jpeg_scan *scan, size_t first, size_t end, xr_bytes data,
                    bool *has_spare);

#endif
