/* These are rare pixel formats that can be decoded to a picture. xr-dump and the tools for split
 * textures do not use this file, and treat most of them as having an unknown size. */
#include "texture/pixel_format.h"

#include "base/text.h"

#include <stdio.h>

/* The codes of programs that store a normal map's channels in another order in DXT5. */
#define SWIZZLES "xGBR,RxBG,RBxG,xRBG,RGxB,xGxR,A2D5,CCxY"

enum { DXGI_BC3 = 77, DXGI_A4B4G4R4 = 191 };

static xr_pixel_format named(xr_pixel_format format, const char *name)
{
    snprintf(format.name, sizeof format.name, "%s", name);
    return format;
}

/* Two pixels share four bytes, in which each has a green of its own. Y counts as green. */
static xr_pixel_format paired(const char *name, uint32_t red, uint32_t green, uint32_t blue)
{
    return named((xr_pixel_format){.coding = XR_PAIRS,
                                   .block_side = 1,
                                   .block_bytes = 2,
                                   .has_padded_rows = true,
                                   .is_yuv = strchr(name, 'Y') != NULL,
                                   .channels = {{0, red}, {0, green}, {0, blue}}},
                 name);
}

static xr_pixel_format rare_dxgi(uint32_t id)
{
    xr_pixel_format format = xr_format_of_dxgi(id);
    const xr_text name = xr_text_of(format.name);
    if (xr_is(name, "D32_FLOAT") ||
        xr_is(name, "D16_UNORM")) /* the matching R format has the next id */
        return xr_format_of_dxgi(id + 1);
    if (xr_is(name, "R8G8_B8G8_UNORM"))
        return paired(format.name, 0xff, 0xff00, 0xff0000);
    if (xr_is(name, "G8R8_G8B8_UNORM"))
        return paired(format.name, 0xff00, 0xff, 0xff000000);
    if (xr_is(name, "YUY2"))
        return paired(format.name, 0xff000000, 0xff, 0xff00);
    if (id == DXGI_A4B4G4R4)
        return xr_format_of_masks(
            (xr_masks){XR_DDS_RGB | XR_DDS_HAS_ALPHA, 16, {0xf000, 0xf00, 0xf0, 0xf}});
    if (xr_is(name, "AYUV")) {
        format =
            named(xr_format_of_masks((xr_masks){
                      XR_DDS_RGB | XR_DDS_HAS_ALPHA, 32, {0xff, 0xff0000, 0xff00, 0xff000000}}),
                  "AYUV");
        format.is_yuv = true;
    } else if (xr_is(name, "R9G9B9E5_SHAREDEXP")) {
        format.coding = XR_SHARED_EXPONENT;
    } else if (xr_is(name, "R10G10B10_XR_BIAS_A2_UNORM")) {
        format.coding = XR_EXTENDED_RANGE;
    }
    return format;
}

/* Direct3D 9's number of an uncompressed format may stand in place of a FourCC. */
static xr_pixel_format numbered_by_direct3d_9(uint32_t number)
{
    enum { RGB = XR_DDS_RGB, RGBA = RGB | XR_DDS_HAS_ALPHA, GREY = XR_DDS_LUMINANCE };
    static const xr_masks formats[] = {
        [20] = {RGB, 24, {0xff0000, 0xff00, 0xff}},
        [21] = {RGBA, 32, {0xff0000, 0xff00, 0xff, 0xff000000}},
        [22] = {RGB, 32, {0xff0000, 0xff00, 0xff}},
        [23] = {RGB, 16, {0xf800, 0x7e0, 0x1f}},
        [24] = {RGB, 16, {0x7c00, 0x3e0, 0x1f}},
        [25] = {RGBA, 16, {0x7c00, 0x3e0, 0x1f, 0x8000}},
        [26] = {RGBA, 16, {0xf00, 0xf0, 0xf, 0xf000}},
        [28] = {XR_DDS_ALPHA_ONLY, 8, {0, 0, 0, 0xff}},
        [31] = {RGBA, 32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
        [32] = {RGBA, 32, {0xff, 0xff00, 0xff0000, 0xff000000}},
        [33] = {RGB, 32, {0xff, 0xff00, 0xff0000}},
        [34] = {RGB, 32, {0xffff, 0xffff0000}},
        [35] = {RGBA, 32, {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}},
        [50] = {GREY, 8, {0xff}},
        [51] = {GREY | XR_DDS_HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}},
        [60] = {XR_DDS_SIGNED, 16, {0xff, 0xff00}},
        [63] = {XR_DDS_SIGNED, 32, {0xff, 0xff00, 0xff0000, 0xff000000}},
        [64] = {XR_DDS_SIGNED, 32, {0xffff, 0xffff0000}},
        [81] = {GREY, 16, {0xffff}},
        [117] = {XR_DDS_SIGNED, 16, {0xff, 0xff00}},
    };
    return xr_format_of_masks(number < XR_COUNT(formats) ? formats[number] : (xr_masks){0});
}

static xr_pixel_format rare_four_cc(const uint8_t *four_cc)
{
    static const struct {
        char code[5];
        uint8_t dxgi;
    } aliases[] = {{"RGBG", 68}, {"GRGB", 69}, {"YUY2", 107}, {"AYUV", 100}, {"A2XY", 83},
                   {"BC6H", 95}, {"BC7L", 98}, {"BC7", 98},   {"BC7 ", 98}};
    for (size_t i = 0; i < XR_COUNT(aliases); i++)
        if (memcmp(four_cc, aliases[i].code, 4) == 0)
            return rare_dxgi(aliases[i].dxgi);
    if (memcmp(four_cc, "UYVY", 4) == 0)
        return paired("UYVY", 0xff0000, 0xff00, 0xff);
    if (memcmp(four_cc, "RXGB", 4) != 0 && !xr_is_swizzle(four_cc))
        return numbered_by_direct3d_9(xr_u32(four_cc));
    xr_pixel_format format = named(xr_format_of_dxgi(DXGI_BC3), "DXT5");
    format.has_red_in_alpha = !xr_is_swizzle(four_cc);
    return format;
}

bool xr_is_swizzle(const uint8_t *code)
{
    return xr_word_index(SWIZZLES, (xr_text){(const char *)code, 4}) >= 0;
}

xr_pixel_format xr_format_of_code(const uint8_t *header)
{
    const uint8_t *const four_cc = header + XR_DDS_FOUR_CC;
    if (xr_dds_is_dx10(header))
        return rare_dxgi(xr_u32(header + XR_DDS_DXGI));
    const xr_pixel_format usual = xr_format_of_four_cc(four_cc);
    if (usual.block_bytes > 0)
        return usual;
    const xr_pixel_format rare = rare_four_cc(four_cc);
    return rare.coding != XR_NO_DECODER ? rare : usual;
}
