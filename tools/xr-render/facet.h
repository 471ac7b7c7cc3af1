/* A triangle as a camera sees it. */
#ifndef XR_RENDER_FACET_H
#define XR_RENDER_FACET_H

#include "camera.h"

typedef struct {
    const piece *piece;
    const uint32_t *indices;
    uint32_t number;
    xr_vec3 corners[3]; /* projected */
    bool is_reversed;   /* the camera sees its back */
} facet;

/* The facet with a number. */
facet find_facet(const stage *set, const camera *eye, uint32_t number);
/* Visits those of a piece that can be drawn, while `visit` returns true. `room` is for the
 * projected vertices. */
bool each_facet(const piece *part, const camera *eye, xr_vec3 *room,
                bool (*visit)(void *context, const facet *face), void *context);

typedef struct {
    xr_vec3 position;
    xr_vec3 normal, flat_normal; /* of unit length, on the camera's side */
} spot;

/* Both are for a place on the picture. A colour is the mean over a square of side `size`. */
spot spot_at(const facet *face, float x, float y);
colour colour_at(const facet *face, float x, float y, float size);

#endif
