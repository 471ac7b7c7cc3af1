#include "texture.h"

enum { MOST_TAPS = 4 };

/* A weighted sum of texels. Colours count by their alpha, so hidden ones do not bleed into
 * edges. */
typedef struct {
    xr_vec3 rgb;
    float alpha, weight;
} texel_sum;

static inline void add_texel(texel_sum *sum, const uint8_t *texel, float weight)
{
    const xr_vec3 stored = {texel[0], texel[1], texel[2]};
    const float alpha = weight * (float)texel[3];
    sum->rgb = xr_add(sum->rgb, xr_scale(filter_rgb(stored, stored), alpha));
    sum->alpha += alpha;
    sum->weight += weight;
}

static colour mean_of(texel_sum sum)
{
    if (sum.alpha <= 0)
        return (colour){0};
    return (colour){xr_scale(sum.rgb, 1 / (255 * 255 * sum.alpha)), sum.alpha / (255 * sum.weight)};
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(int32_t)(clamp(value, 0, 1) * 255 + 0.5F);
}

void store_colour(uint8_t rgba[4], colour value)
{
    rgba[0] = to_byte(sqrtf(value.rgb.x));
    rgba[1] = to_byte(sqrtf(value.rgb.y));
    rgba[2] = to_byte(sqrtf(value.rgb.z));
    rgba[3] = to_byte(value.alpha);
}

/* The alpha test comes before the mips are built, or else distant leaves would vanish. */
static void apply_alpha_mode(const xr_image *image, alpha_mode use)
{
    uint8_t *const end = image->rgba + (size_t)4 * image->width * image->height;
    for (uint8_t *texel = image->rgba; texel < end && use != BLENDED; texel += 4) {
        if (use != GLOWING) {
            texel[3] = use == SOLID || texel[3] >= 128 ? 255 : 0;
            continue;
        }
        const size_t peak = xr_max(xr_max(texel[0], texel[1]), xr_max(texel[2], 1));
        for (size_t i = 0; i < 3; i++)
            texel[i] = (uint8_t)(texel[i] * (size_t)255 / peak);
        texel[3] = (uint8_t)(texel[3] * peak / 255);
    }
}

/* This works in place, since no texel is written before those at its address have been read. */
static void halve(xr_image *image)
{
    const size_t width = image->width, height = image->height;
    image->width = xr_mip_side(image->width, 1);
    image->height = xr_mip_side(image->height, 1);
    uint8_t *to = image->rgba;
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *upper = image->rgba + 8 * y * width;
        for (size_t x = 0; x < image->width; x++, upper += 8, to += 4) {
            const uint8_t *const lower = height > 1 ? upper + 4 * width : upper;
            texel_sum sum = {0};
            add_texel(&sum, upper, 1);
            add_texel(&sum, lower, 1);
            add_texel(&sum, width > 1 ? upper + 4 : upper, 1);
            add_texel(&sum, width > 1 ? lower + 4 : lower, 1);
            store_colour(to, mean_of(sum));
        }
    }
}

const texture *make_texture(xr_arena *arena, xr_image image, alpha_mode use, size_t most_texels)
{
    texture *const made = XR_NEW(arena, texture, 1);
    apply_alpha_mode(&image, use);
    for (;; halve(&image)) {
        const size_t texels = (size_t)image.width * image.height;
        if (texels > xr_max(most_texels, 1))
            continue;
        xr_image *const mip = &made->mips[made->count++];
        *mip = image;
        mip->rgba = (uint8_t *)xr_copy(arena, image.rgba, 4 * texels);
        if (texels == 1)
            return made;
    }
}

/* Finds the two texels around a coordinate, and returns the weight of the second. */
static float neighbours(float coordinate, uint32_t side, size_t both[2])
{
    const float part = clamp(coordinate - floorf(coordinate), 0, 1);
    const float place = part * (float)side + 0.5F;
    const uint32_t second = (uint32_t)place;
    both[0] = second > 0 && second <= side ? second - 1 : side - 1;
    both[1] = second < side ? second : 0;
    return place - (float)second;
}

static void add_bilinear(texel_sum *sum, const xr_image *mip, uv at, float weight)
{
    size_t x[2], y[2];
    const float right = neighbours(at.u, mip->width, x), low = neighbours(at.v, mip->height, y);
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *const row = mip->rgba + 4 * y[i] * mip->width;
        const float share = weight * (i ? low : 1 - low);
        add_texel(sum, row + 4 * x[0], share * (1 - right));
        add_texel(sum, row + 4 * x[1], share * right);
    }
}

static float length_in_texels(const xr_image *image, uv side)
{
    const float x = side.u * (float)image->width, y = side.v * (float)image->height;
    return clamp(sqrtf(x * x + y * y), 1, 1e9F);
}

/* Anisotropic filtering: a patch seen at a slant is long and thin, so it takes several taps. */
colour sample_texture(const texture *from, uv at, uv across, uv down)
{
    const float wide = length_in_texels(from->mips, across);
    const float tall = length_in_texels(from->mips, down);
    const uv along = wide > tall ? across : down;
    const float length = wide > tall ? wide : tall, breadth = wide > tall ? tall : wide;
    const uint32_t taps = (uint32_t)clamp(length / breadth + 0.8F, 1, MOST_TAPS);
    const float level = clamp(xr_log2(length / (float)taps) - 0.5F, 0, (float)(from->count - 1));
    const uint32_t finer = (uint32_t)level;
    const float coarser = level - (float)finer;
    texel_sum sum = {0};
    for (uint32_t i = 0; i < taps; i++) {
        const float offset = ((float)i + 0.5F) / (float)taps - 0.5F;
        const uv tap = taps > 1 ? (uv){at.u + offset * along.u, at.v + offset * along.v} : at;
        add_bilinear(&sum, &from->mips[finer], tap, 1 - coarser);
        if (coarser > 0)
            add_bilinear(&sum, &from->mips[finer + 1], tap, coarser);
    }
    return mean_of(sum);
}
