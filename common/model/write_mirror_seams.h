/* A mirror seam is a line along which a texture is flipped over, as down the middle of a face. A
 * bump map needs separate vertices on either side of it, so xr-object2ogf splits such seams. Older
 * compilers did not, and a model of theirs should not gain vertices by being decompiled and
 * compiled again. So xr-ogf2object leaves a note in the .object to keep its seams closed. */
#ifndef XR_MODEL_WRITE_MIRROR_SEAMS_H
#define XR_MODEL_WRITE_MIRROR_SEAMS_H

#include "model/model.h"

/* Returns twice the area of a triangle in the texture; it is negative where that is mirrored. */
static inline float xr_uv_area(const xr_vertex *a, const xr_vertex *b, const xr_vertex *c)
{
    return (b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v);
}

/* Puts that note in `object` if splitting the seams would add vertices to the `compiled` model. */
void xr_note_closed_seams(xr_arena *arena, const xr_model *compiled, xr_node *object);
/* Whether a mesh that was read from an .object has that note. */
bool xr_has_closed_seams(const xr_mesh *mesh);

#endif
