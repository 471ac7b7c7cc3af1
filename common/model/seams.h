/* Mirror seams: the lines along which a texture is flipped over, as down the middle of a face. A
 * bump map needs separate vertices on either side of one, but older compilers made none. */
#ifndef XR_MODEL_SEAMS_H
#define XR_MODEL_SEAMS_H

#include "model/model.h"

/* Twice the area of a triangle in the texture; negative where the texture is mirrored. */
static inline float xr_uv_area(const xr_vertex *a, const xr_vertex *b, const xr_vertex *c)
{
    return (b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v);
}

/* If splitting a compiled model's mirror seams would give it more vertices than it has, notes in
 * the .object made from it that they are to stay closed. */
void xr_note_closed_seams(xr_arena *arena, const xr_model *compiled, xr_node *object);
/* Whether a mesh that was read from an .object has that note. */
bool xr_has_closed_seams(const xr_mesh *mesh);

#endif
