/* Weights, and the numbering of bones. */
#ifndef XR_MODEL_SKINNING_H
#define XR_MODEL_SKINNING_H

#include "model/model.h"

/* Adds up repeated bones and keeps the `most` heaviest, heaviest first, with a sum of 1. Spare
 * places repeat the first bone with no weight. Returns how many bones had any. */
size_t xr_tidy_links(xr_links *links, size_t most);

/* Whether the corners of a triangle that are in one place have different bones, so may part. */
bool xr_can_open(const xr_mesh *mesh, const uint32_t *corners);

/* Whether a triangle can ever be seen. */
static inline bool xr_is_visible_face(const xr_mesh *mesh, const uint32_t *corners)
{
    const xr_vertex *const all = mesh->vertices;
    return xr_is_triangle(all[corners[0]].position, all[corners[1]].position,
                          all[corners[2]].position) ||
           (mesh->links && xr_can_open(mesh, corners));
}

/* The SDK's number for each bone: depth first, and siblings by name. NULL without memory. */
uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model);
/* The other way round: the bone for each of those numbers. Parents come before their children. */
uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model);

#endif
