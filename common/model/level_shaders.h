/* The shaders that the games have for the geometry of levels, and what a model uses instead. */
#ifndef XR_MODEL_LEVEL_SHADERS_H
#define XR_MODEL_LEVEL_SHADERS_H

#include <stdbool.h>

typedef struct {
    const char *glob, *for_models;
    bool needs_light_map; /* the static renderer aborts on it anywhere but in a level */
} xr_level_shader;

/* NULL for any other shader. */
const xr_level_shader *xr_find_level_shader(const char *name);

#endif
