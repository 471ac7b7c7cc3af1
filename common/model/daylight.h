/* Measures how much of the sky and of the sun a point of a level sees, in the way of the SDK's
 * level compiler. The game multiplies these two numbers by the colours of the current weather. */
#ifndef XR_MODEL_DAYLIGHT_H
#define XR_MODEL_DAYLIGHT_H

#include "model/model.h"
#include "model/rays.h"

/* The way that the light of the level editor's default sun travels. */
#define XR_USUAL_SUN ((xr_vec3){0.84031385F, -0.42261827F, 0.33950904F})

/* Returns a tree of all that casts a shadow in a model and its placements. Textures are not looked
 * at: an alpha-tested surface passes half the light, and a blended one all. */
const xr_ray_tree *xr_shadow_casters(xr_arena *arena, const xr_model *model);

typedef struct {
    xr_vec3 position, normal; /* the normal has length 1 */
    /* The results, as a level stores them. `sky`, which X-Ray calls hemi, is the share of the sky
     * that is open, about 0.85 on level ground. `sun` is half the share of the sun that is. */
    float sky, sun;
    bool skips_sky, skips_sun; /* for a caller that needs only one of the two */
} xr_light_sample;

typedef struct {
    const xr_ray_tree *casters;
    xr_vec3 sun_direction; /* the way that its light travels */
    bool is_draft;         /* casts 66 rays for a sample, and not 245 */
    size_t threads;        /* the results do not depend on this */
    /* Optional. It is called now and then, on one thread at a time, and last with all done. */
    void (*show_progress)(void *context, size_t done, size_t count);
    void *context;
} xr_daylight;

void xr_measure_daylight(const xr_daylight *day, xr_light_sample *samples, size_t count);

#endif
