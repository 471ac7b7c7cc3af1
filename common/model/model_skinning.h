/* Tidies the skin weights of a model with a skeleton, and numbers its bones as the SDK does. */
#ifndef XR_MODEL_MODEL_SKINNING_H
#define XR_MODEL_MODEL_SKINNING_H

#include "model/model.h"

/* Adds up repeated bones, keeps the `most` heaviest, sorts them heaviest first, and scales their
 * sum to 1. Unused places repeat the first bone with weight 0. Returns how many different bones had
 * a weight before, which may be more than `most`. */
size_t xr_tidy_links(xr_links *links, size_t most);

/* Whether a skinned triangle with corners in the same place can gain an area in a motion, because
 * those corners have different bones. */
bool xr_corners_can_separate(const xr_mesh *mesh, const uint32_t *corners);

/* Whether a triangle can ever be seen. `corners` points to its three indices. */
static inline bool xr_is_visible_face(const xr_mesh *mesh, const uint32_t *corners)
{
    const xr_vertex *const all = mesh->vertices;
    return xr_is_triangle(all[corners[0]].position, all[corners[1]].position,
                          all[corners[2]].position) ||
           (mesh->links && xr_corners_can_separate(mesh, corners));
}

/* Returns the SDK's number for each bone. It counts depth first, and siblings by name. */
uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model);
/* Returns the indices of the bones in that order, in which parents come before their children. */
uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model);

#endif
