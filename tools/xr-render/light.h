/* A studio's light, which turns with the camera: a sun that casts shadows, a lamp and the sky. */
#ifndef XR_RENDER_LIGHT_H
#define XR_RENDER_LIGHT_H

#include "canvas.h"

enum { RINGS = 16 };

typedef struct {
    canvas sun;
    xr_vec3 lamp, halfway; /* directions; the second is between the sun and the eye */
    struct {
        int32_t x, y;
        float length;
    } around[RINGS]; /* where to look for what keeps the sky off a sample */
} lighting;

/* False without memory. */
bool start_lighting(lighting *light, xr_arena *arena, const canvas *sheet, xr_extent box, view from,
                    uint32_t shadow_side);
/* From 1 in the open, down towards 0 in a crease. */
float openness_at(const lighting *light, const canvas *sheet, uint32_t x, uint32_t y);
/* What the camera sees of a facet, over a square of side `size`. */
colour shade(const lighting *light, const facet *face, float x, float y, float size,
             float openness);

#endif
