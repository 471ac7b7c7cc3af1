/* Some of the games' shaders are meant only for the geometry of levels. This table names them, and
 * the shader that a compiler gives a model instead. */
#ifndef XR_MODEL_COMPILE_SHADERS_H
#define XR_MODEL_COMPILE_SHADERS_H

#include <stdbool.h>

typedef struct {
    const char *glob, *for_models; /* a pattern for the level's shader, and its replacement */
    bool needs_light_map;          /* if so, the static renderer aborts on it outside a level */
} xr_level_shader;

/* Returns NULL if the shader is not one that is meant for levels. */
const xr_level_shader *xr_find_level_shader(const char *name);

#endif
