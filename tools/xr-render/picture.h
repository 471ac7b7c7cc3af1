/* From a stage to pixels, and from pixels to a terminal. */
#ifndef XR_RENDER_PICTURE_H
#define XR_RENDER_PICTURE_H

#include "camera.h"

enum { USUAL_SIDE = 512, LONGEST_SIDE = 4096 };

typedef struct {
    uint32_t width, height;
    view from;
    colour background; /* clear or opaque */
} shot;

/* `box` is the stage's extent, and not empty. */
bool take_picture(const stage *set, xr_extent box, const shot *wanted, xr_arena *arena,
                  xr_image *image, xr_error *error);

/* As UTF-8 and colour codes, two pixels to a character. A pixel is either clear or not. */
void print_picture(xr_buffer *out, const xr_image *image, bool has_true_colour);

#endif
