/* Colours, and textures with their mips. */
#ifndef XR_RENDER_TEXTURE_H
#define XR_RENDER_TEXTURE_H

#include "model/maths.h"
#include "texture/image.h"

/* In linear light, taken as the square of what a file or screen holds. Not premultiplied. */
typedef struct {
    xr_vec3 rgb;
    float alpha;
} colour;

/* From 0xRRGGBB. */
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

/* What a surface does with the alpha of its texture. A glow has none: its black is clear. */
typedef enum { SOLID, CUT_OUT, BLENDED, GLOWING, FINISHES } finish;

enum { MOST_MIPS = 32 };

typedef struct {
    xr_image mips[MOST_MIPS];
    size_t count;
} texture;

typedef struct {
    float u, v;
} uv;

/* Keeps the mips of at most `most_texels`. It spoils `image`. NULL without memory. */
const texture *make_texture(xr_arena *arena, xr_image image, finish use, size_t most_texels);
/* The mean over the patch around `at` whose sides are `across` and `down`. Textures repeat. */
colour sample_texture(const texture *from, uv at, uv across, uv down);

#endif
