/* A JPEG picture between its file and its pixels. It has one to four components, such as brightness
 * and two colour differences, which may differ in resolution. Each is cut into blocks of 8x8
 * samples, and a block is stored as the 64 coefficients of its cosine transform. */
#ifndef XR_TEXTURE_JPEG_FRAME_H
#define XR_TEXTURE_JPEG_FRAME_H

#include "base/bytes.h"

enum { JPEG_SIDE = 8, JPEG_BLOCK = 64, JPEG_MOST_COMPONENTS = 4 };

typedef struct {
    uint8_t id, quantiser_number;
    /* Its resolution: the blocks that it has in one unit, which the standard calls an MCU. */
    size_t across, down;
    size_t width, height; /* in samples */
    size_t blocks_in_row; /* with those that only fill the last unit */
    /* These three are in the order of the file, a zigzag from the lowest frequency on. */
    int16_t (*blocks)[JPEG_BLOCK];
    uint16_t quantiser[JPEG_BLOCK];
    uint8_t known_bits[JPEG_BLOCK]; /* how many of a coefficient's 16 the scans so far have given */
} xr_jpeg_component;

typedef struct {
    bool is_progressive;
    size_t across, down; /* the highest of any component */
    size_t units_across, units_down;
    size_t count;
    xr_jpeg_component components[JPEG_MOST_COMPONENTS];
} xr_jpeg_frame;

/* Divides, rounding up. */
static inline size_t xr_jpeg_parts(size_t whole, size_t part)
{
    return (whole + part - 1) / part;
}

#endif
