/* This has the colours of the renderer, and textures that can be sampled at any scale. */
#ifndef XR_RENDER_TEXTURE_H
#define XR_RENDER_TEXTURE_H

#include "model/maths.h"
#include "texture/image.h"

/* A colour in linear light, taken to be the square of the stored value. It is not premultiplied. */
typedef struct {
    xr_vec3 rgb;
    float alpha;
} colour;

/* Converts 0xRRGGBB to linear light. */
static inline xr_vec3 linear_rgb(uint32_t hex)
{
    const xr_vec3 c = {(float)(hex >> 16 & 255), (float)(hex >> 8 & 255), (float)(hex & 255)};
    return xr_scale((xr_vec3){c.x * c.x, c.y * c.y, c.z * c.z}, 1.0F / (255 * 255));
}

static inline xr_vec3 filter_rgb(xr_vec3 a, xr_vec3 b)
{
    return (xr_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* NaN gives `low`. */
static inline float clamp(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

void store_colour(uint8_t rgba[4], colour value);

/* How a surface uses its texture's alpha. GLOWING is for added light, where black is
 * transparent. */
typedef enum { SOLID, CUT_OUT, BLENDED, GLOWING, ALPHA_MODES } alpha_mode;

enum { MOST_MIPS = 32 };

typedef struct {
    xr_image mips[MOST_MIPS];
    size_t count;
} texture;

typedef struct {
    float u, v;
} uv;

/* Builds the mips that have at most `most_texels`, overwriting `image` as it does so. */
const texture *make_texture(xr_arena *arena, xr_image image, alpha_mode use, size_t most_texels);
/* Returns the mean colour of the patch around `at` with sides `across` and `down`. Textures
 * tile. */
colour sample_texture(const texture *from, uv at, uv across, uv down);

#endif
