/* Weights, and the numbering of bones. */
#ifndef XR_MODEL_SKINNING_H
#define XR_MODEL_SKINNING_H

#include "model/model.h"

/* Adds up repeated bones and keeps the `most` heaviest, heaviest first, with a sum of 1. Spare
 * places repeat the first bone with no weight. Returns how many bones had any. */
size_t xr_tidy_links(xr_links *links, size_t most);

/* Whether a triangle can ever be seen. Two corners in one place may part when their bones move. */
bool xr_is_visible_face(const xr_mesh *mesh, const uint32_t *corners);

/* The SDK's number for each bone: depth first, and siblings by name. NULL without memory. */
uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model);
/* The other way round: the bone for each of those numbers. Parents come before their children. */
uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model);

#endif
