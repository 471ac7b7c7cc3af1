/* These functions draw a stage as an image (picture.c), and print an image on a terminal
 * (print.c). */
#ifndef XR_RENDER_PICTURE_H
#define XR_RENDER_PICTURE_H

#include "camera.h"

enum { USUAL_SIDE = 512, LONGEST_SIDE = 4096 };

typedef struct {
    uint32_t width, height;
    view from;
    colour background; /* clear or opaque */
} shot;

/* `box` comes from measure_stage, and must not be empty. */
bool take_picture(const stage *set, xr_extent box, const shot *wanted, xr_image *image,
                  xr_error *error);

/* Prints two pixels a character, as UTF-8 half blocks with colour codes. Alpha is only on or
 * off. */
void print_picture(xr_buffer *out, const xr_image *image, bool has_true_colour);

#endif
