/* The stage is lit by a sun that casts shadows, a softer lamp, and the sky. The sun and the lamp
 * turn with the camera, as in a studio. */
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
    } around[RINGS]; /* the offsets at which openness_at looks around a sample */
} lighting;

void start_lighting(lighting *light, xr_arena *arena, const canvas *target, xr_extent box,
                    view from, uint32_t shadow_side);
/* Ambient occlusion: returns 1 for a sample in the open, and less for one in a crease. */
float openness_at(const lighting *light, const canvas *target, uint32_t x, uint32_t y);
/* Returns the lit colour of a facet, averaged over a square of `size` samples a side. */
colour shade(const lighting *light, const facet *face, float x, float y, float size,
             float openness);

#endif
