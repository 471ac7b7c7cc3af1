#include "texture/build.h"

#include "texture/encode.h"
#include "texture/resample.h"

#include <math.h>

enum { HEADER_SIZE_FIELD = 4, PIXEL_FORMAT_SIZE_FIELD = 76, CAPS_FIELD = 108 };
enum { USUAL_FLAGS = 0x1007, HAS_PITCH = 0x8, HAS_MIP_COUNT = 0x20000, HAS_LINEAR_SIZE = 0x80000 };
enum { CAPS_COMPLEX = 0x8, CAPS_TEXTURE = 0x1000, CAPS_MIPMAPS = 0x400000, CAPS2_CUBE = 0xfe00 };
enum { DXGI_BC7 = 98, TWO_DIMENSIONS = 3, MISC_CUBE = 0x4, HALF_OPAQUE = 128 };

uint32_t xr_full_mip_count(uint32_t width, uint32_t height)
{
    uint32_t count = 1;
    while ((width | height) >> count)
        count++;
    return count;
}

static void set_bits(uint8_t *field, uint32_t bits, bool wanted)
{
    xr_set_u32(field, (xr_u32(field) & ~bits) | (wanted ? bits : 0));
}

void xr_reshape_dds(xr_dds *dds, uint32_t width, uint32_t height, uint32_t mips)
{
    uint8_t *const header = dds->header;
    if ((mips > 1) != (dds->mips > 1)) {
        set_bits(header + XR_DDS_FLAGS, HAS_MIP_COUNT, mips > 1);
        set_bits(header + CAPS_FIELD, CAPS_MIPMAPS, mips > 1);
        set_bits(header + CAPS_FIELD, CAPS_COMPLEX, mips > 1 || dds->faces > 1);
    }
    if (mips != dds->mips) /* one mipmap may be counted as 0 or as 1 */
        xr_set_u32(header + XR_DDS_MIPS, mips);
    dds->mips = mips;
    if (width == dds->width && height == dds->height)
        return;
    dds->width = width;
    dds->height = height;
    xr_set_u32(header + XR_DDS_WIDTH, width);
    xr_set_u32(header + XR_DDS_HEIGHT, height);
    const bool has_pitch = xr_u32(header + XR_DDS_FLAGS) & HAS_PITCH;
    if (xr_u32(header + XR_DDS_PITCH) != 0)
        xr_set_u32(header + XR_DDS_PITCH,
                   (uint32_t)(has_pitch ? xr_dds_row_size(dds, 0) : xr_dds_mip_size(dds, 0)));
}

static void set_pixel_format(uint8_t *header, xr_target target)
{
    enum { RGBA = XR_DDS_RGB | XR_DDS_HAS_ALPHA };
    static const struct {
        char four_cc[5];
        xr_masks masks;
    } formats[] = {
        [XR_TO_DXT1] = {"DXT1", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_DXT3] = {"DXT3", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_DXT5] = {"DXT5", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_BC4] = {"ATI1", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_BC5] = {"ATI2", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_BC7] = {"DX10", {.flags = XR_DDS_HAS_FOUR_CC}},
        [XR_TO_RGBA] = {"", {RGBA, 32, {0xff0000, 0xff00, 0xff, 0xff000000}}},
        [XR_TO_RGB] = {"", {XR_DDS_RGB, 24, {0xff0000, 0xff00, 0xff}}},
        [XR_TO_ARGB4444] = {"", {RGBA, 16, {0xf00, 0xf0, 0xf, 0xf000}}},
        [XR_TO_ARGB1555] = {"", {RGBA, 16, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
        [XR_TO_RGB565] = {"", {XR_DDS_RGB, 16, {0xf800, 0x7e0, 0x1f}}},
        [XR_TO_A8] = {"", {XR_DDS_ALPHA_ONLY, 8, {0, 0, 0, 0xff}}},
        [XR_TO_L8] = {"", {XR_DDS_LUMINANCE, 8, {0xff}}},
        [XR_TO_A8L8] = {"", {XR_DDS_LUMINANCE | XR_DDS_HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}}},
    };
    const xr_masks *const masks = &formats[target].masks;
    xr_set_u32(header + PIXEL_FORMAT_SIZE_FIELD, 32);
    xr_set_u32(header + XR_DDS_PIXEL_FLAGS, masks->flags);
    memcpy(header + XR_DDS_FOUR_CC, formats[target].four_cc, 4);
    xr_set_u32(header + XR_DDS_BITS, masks->bits);
    memcpy(header + XR_DDS_MASKS, masks->channels, sizeof masks->channels);
}

xr_dds xr_new_dds(xr_target target, uint32_t width, uint32_t height, uint32_t mips, uint32_t faces)
{
    xr_dds dds = {.depth = 1, .mips = 1, .faces = faces, .header = "DDS "};
    uint8_t *const header = dds.header;
    dds.header_size = target == XR_TO_BC7 ? XR_DDS_LONG_HEADER : XR_DDS_SHORT_HEADER;
    xr_set_u32(header + HEADER_SIZE_FIELD, XR_DDS_SHORT_HEADER - XR_DDS_MAGIC_SIZE);
    xr_set_u32(header + XR_DDS_FLAGS,
               USUAL_FLAGS | (target < XR_TO_RGBA ? HAS_LINEAR_SIZE : HAS_PITCH));
    xr_set_u32(header + XR_DDS_PITCH, 1); /* xr_reshape_dds works out any but 0 */
    xr_set_u32(header + CAPS_FIELD, CAPS_TEXTURE | (faces > 1 ? CAPS_COMPLEX : 0));
    xr_set_u32(header + XR_DDS_CAPS2, faces > 1 ? CAPS2_CUBE : 0);
    set_pixel_format(header, target);
    if (target == XR_TO_BC7) {
        xr_set_u32(header + XR_DDS_DXGI, DXGI_BC7);
        xr_set_u32(header + XR_DDS_DIMENSION, TWO_DIMENSIONS);
        xr_set_u32(header + XR_DDS_MISC, faces > 1 ? MISC_CUBE : 0);
        xr_set_u32(header + XR_DDS_ARRAY_SIZE, 1);
    }
    dds.format = xr_pixel_format_of(header);
    xr_reshape_dds(&dds, width, height, mips);
    return dds;
}

static size_t pixels_of(const xr_image *image)
{
    return (size_t)image->width * image->height;
}

/* Sets `counts[n]` to the number of pixels whose alpha is n or more. */
static void count_alphas(const xr_image *image, size_t counts[256])
{
    memset(counts, 0, 256 * sizeof *counts);
    for (size_t i = 0; i < pixels_of(image); i++)
        counts[image->rgba[4 * i + 3]]++;
    for (size_t alpha = UINT8_MAX; alpha > 0; alpha--)
        counts[alpha - 1] += counts[alpha];
}

/* Returns a copy in which alpha is multiplied by `to` / `from`. If `from` is 0, the copy is opaque.
 */
static xr_image with_scaled_alpha(xr_arena *arena, const xr_image *image, uint32_t from,
                                  uint32_t to)
{
    const xr_image copy = xr_new_image(arena, image->width, image->height);
    memcpy(copy.rgba, image->rgba, 4 * pixels_of(image));
    for (uint8_t *alpha = copy.rgba + 3; alpha < copy.rgba + 4 * pixels_of(image); alpha += 4)
        *alpha = from == 0 ? UINT8_MAX : (uint8_t)xr_min(*alpha * to / from, UINT8_MAX);
    return copy;
}

/* Returns the mipmap with its alpha scaled so that about `share` of it reaches `threshold`. */
static xr_image with_coverage(xr_arena *arena, const xr_image *mip, double share,
                              uint32_t threshold)
{
    size_t counts[256];
    count_alphas(mip, counts);
    const double wanted = share * (double)pixels_of(mip);
    uint32_t lowest_shown = threshold;
    for (uint32_t alpha = 1; alpha <= UINT8_MAX; alpha++) {
        const double miss = fabs((double)counts[alpha] - wanted);
        const double best_miss = fabs((double)counts[lowest_shown] - wanted);
        /* Of equally good values, the nearest to the threshold changes the alpha least. */
        if (miss < best_miss || (miss == best_miss && alpha <= threshold && alpha > lowest_shown))
            lowest_shown = alpha;
    }
    return with_scaled_alpha(arena, mip, lowest_shown, threshold);
}

static void encode_face(xr_arena *arena, const xr_dds *dds, xr_image image,
                        xr_build_options options, uint8_t *out)
{
    const bool is_dxt1 = dds->format.coding == XR_BC1;
    const uint32_t threshold = is_dxt1 ? HALF_OPAQUE : XR_ALPHA_TEST;
    if (is_dxt1 && !options.has_one_bit_alpha && !xr_is_opaque(&image))
        image = with_scaled_alpha(arena, &image, 0, 0);
    size_t counts[256] = {0};
    if (options.is_cutout)
        count_alphas(&image, counts);
    const double share = (double)counts[threshold] / (double)pixels_of(&image);
    for (uint32_t mip = 0; mip < dds->mips; out += xr_dds_mip_size(dds, mip++)) {
        if (mip > 0)
            image = xr_halve_image(arena, &image);
        const xr_image stored =
            mip > 0 && share > 0 ? with_coverage(arena, &image, share, threshold) : image;
        xr_encode_pixels(&dds->format, &stored, options.threads, out);
    }
}

xr_bytes xr_build_dds(xr_arena *arena, const xr_dds *dds, const xr_image *faces,
                      xr_build_options options)
{
    const size_t face_size = (size_t)xr_dds_run_size(dds, 0, dds->mips);
    const size_t size = dds->header_size + dds->faces * face_size;
    uint8_t *const file = memcpy(xr_alloc(arena, size, 1), dds->header, dds->header_size);
    for (size_t face = 0; face < dds->faces; face++)
        encode_face(arena, dds, faces[face], options, file + dds->header_size + face * face_size);
    return (xr_bytes){file, size};
}
