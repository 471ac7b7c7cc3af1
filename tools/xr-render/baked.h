/* Shows a level with the light that its compiler has baked, in place of the renderer's own lamps.
 */
#ifndef XR_RENDER_BAKED_H
#define XR_RENDER_BAKED_H

#include "stage.h"
#include "texture/image.h"

/* How one piece of a level is lit. Its mesh has the rest. */
struct baked_light {
    xr_vec3 toward_sun;
    /* The first map has the lamps and the sun, and the second the sky. Either may be NULL. */
    const xr_image *maps[2];
    size_t sky_channel;
    bool is_terrain; /* its one map goes by the UVs of its texture */
    /* For a tree, what the sky light of a vertex is multiplied by and what is then added, for each
     * of red, green, blue, sky and sun. */
    bool is_tree;
    float scale[5], bias[5];
};

/* Returns the colour of the light on a point of a triangle, given the weights of its corners. */
xr_vec3 baked_light_at(const piece *part, const uint32_t *corners, xr_vec3 weights, xr_vec3 normal);

#endif
