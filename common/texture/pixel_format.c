#include "texture/pixel_format.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

const char xr_dxgi_names[] =
    "UNKNOWN,R32G32B32A32_TYPELESS,R32G32B32A32_FLOAT,R32G32B32A32_UINT,R32G32B32A32_SINT,"
    "R32G32B32_TYPELESS,R32G32B32_FLOAT,R32G32B32_UINT,R32G32B32_SINT,R16G16B16A16_TYPELESS,"
    "R16G16B16A16_FLOAT,R16G16B16A16_UNORM,R16G16B16A16_UINT,R16G16B16A16_SNORM,"
    "R16G16B16A16_SINT,R32G32_TYPELESS,R32G32_FLOAT,R32G32_UINT,R32G32_SINT,R32G8X24_TYPELESS,"
    "D32_FLOAT_S8X24_UINT,R32_FLOAT_X8X24_TYPELESS,X32_TYPELESS_G8X24_UINT,R10G10B10A2_TYPELESS,"
    "R10G10B10A2_UNORM,R10G10B10A2_UINT,R11G11B10_FLOAT,R8G8B8A8_TYPELESS,R8G8B8A8_UNORM,"
    "R8G8B8A8_UNORM_SRGB,R8G8B8A8_UINT,R8G8B8A8_SNORM,R8G8B8A8_SINT,R16G16_TYPELESS,R16G16_FLOAT,"
    "R16G16_UNORM,R16G16_UINT,R16G16_SNORM,R16G16_SINT,R32_TYPELESS,D32_FLOAT,R32_FLOAT,R32_UINT,"
    "R32_SINT,R24G8_TYPELESS,D24_UNORM_S8_UINT,R24_UNORM_X8_TYPELESS,X24_TYPELESS_G8_UINT,"
    "R8G8_TYPELESS,R8G8_UNORM,R8G8_UINT,R8G8_SNORM,R8G8_SINT,R16_TYPELESS,R16_FLOAT,D16_UNORM,"
    "R16_UNORM,R16_UINT,R16_SNORM,R16_SINT,R8_TYPELESS,R8_UNORM,R8_UINT,R8_SNORM,R8_SINT,A8_UNORM,"
    "R1_UNORM,R9G9B9E5_SHAREDEXP,R8G8_B8G8_UNORM,G8R8_G8B8_UNORM,BC1_TYPELESS,BC1_UNORM,"
    "BC1_UNORM_SRGB,BC2_TYPELESS,BC2_UNORM,BC2_UNORM_SRGB,BC3_TYPELESS,BC3_UNORM,BC3_UNORM_SRGB,"
    "BC4_TYPELESS,BC4_UNORM,BC4_SNORM,BC5_TYPELESS,BC5_UNORM,BC5_SNORM,B5G6R5_UNORM,"
    "B5G5R5A1_UNORM,B8G8R8A8_UNORM,B8G8R8X8_UNORM,R10G10B10_XR_BIAS_A2_UNORM,B8G8R8A8_TYPELESS,"
    "B8G8R8A8_UNORM_SRGB,B8G8R8X8_TYPELESS,B8G8R8X8_UNORM_SRGB,BC6H_TYPELESS,BC6H_UF16,BC6H_SF16,"
    "BC7_TYPELESS,BC7_UNORM,BC7_UNORM_SRGB,AYUV,Y410,Y416,NV12,P010,P016,420_OPAQUE,YUY2,Y210,"
    "Y216,NV11,AI44,IA44,P8,A8P8,B4G4R4A4_UNORM";

static uint32_t dxgi_block_bytes(uint32_t id)
{
    static const struct {
        uint8_t last, bytes;
    } runs[] = {{0, 0},  {4, 16}, {8, 12},  {22, 8},  {47, 4},  {59, 2}, {65, 1},
                {66, 0}, {67, 4}, {69, 0},  {72, 8},  {78, 16}, {81, 8}, {84, 16},
                {86, 2}, {93, 4}, {99, 16}, {114, 0}, {115, 2}};
    for (size_t i = 0; i < XR_COUNT(runs); i++)
        if (id <= runs[i].last)
            return runs[i].bytes;
    return 0;
}

static void show_as_grey(xr_pixel_format *format)
{
    format->channels[1] = format->channels[2] = format->channels[0];
}

/* A name such as B5G6R5_UNORM lists the channels from the lowest bit. */
static void read_channels_from_name(xr_pixel_format *format)
{
    static const char letters[] = "RGBAX";
    uint32_t bit = 0;
    for (char *at = format->name; *at && strchr(letters, *at);) {
        const size_t channel = (size_t)(strchr(letters, *at) - letters);
        const uint32_t bits = (uint32_t)strtoul(at + 1, &at, 10);
        if (channel < 4)
            format->channels[channel] =
                (xr_channel){bit / 32 * 4, (uint32_t)((1ULL << bits) - 1) << bit % 32};
        bit += bits;
    }
    if (bit == 8 * format->block_bytes)
        format->coding = strstr(format->name, "FLOAT") ? XR_FLOATS : XR_INTEGERS;
    if (!format->channels[1].mask)
        show_as_grey(format);
}

xr_pixel_format xr_format_of_dxgi(uint32_t id)
{
    xr_pixel_format format = {.block_side = 1, .block_bytes = dxgi_block_bytes(id)};
    const xr_text name = xr_word_at(xr_dxgi_names, id);
    if (id > 0 && name.size > 0)
        memcpy(format.name, name.data, name.size);
    else
        snprintf(format.name, sizeof format.name, "DXGI %u", id);
    format.is_signed =
        strstr(format.name, "SNORM") || strstr(format.name, "SINT") || strstr(format.name, "SF16");
    if (strncmp(format.name, "BC", 2) == 0) {
        format.coding = (xr_coding)(XR_BC1 + format.name[2] - '1');
        format.block_side = 4;
    } else if (format.block_bytes > 0) {
        read_channels_from_name(&format);
    }
    return format;
}

static bool is_printable(const uint8_t *four_cc)
{
    for (size_t i = 0; i < 4; i++)
        if (four_cc[i] < ' ' || four_cc[i] > '~')
            return false;
    return true;
}

xr_pixel_format xr_format_of_four_cc(const uint8_t *four_cc)
{
    /* A code may also be a Direct3D 9 format number. Formats without a DXGI id give their size. */
    static const struct {
        char code[5];
        uint8_t dxgi, bytes;
    } known[] = {
        {"DXT1", 71, 0}, {"DXT2", 74, 0}, {"DXT3", 74, 0}, {"DXT4", 77, 0}, {"DXT5", 77, 0},
        {"ATI1", 80, 0}, {"BC4U", 80, 0}, {"BC4S", 81, 0}, {"ATI2", 83, 0}, {"BC5U", 83, 0},
        {"BC5S", 84, 0}, {"CTX1", 0, 8},  {"ET2 ", 0, 8},  {"EAR ", 0, 8},  {"ET2A", 0, 16},
        {"EARG", 0, 16}, {{36}, 11, 0},   {{110}, 13, 0},  {{111}, 54, 0},  {{112}, 34, 0},
        {{113}, 10, 0},  {{114}, 41, 0},  {{115}, 16, 0},  {{116}, 2, 0},
    };
    xr_pixel_format format = {.block_side = 4};
    snprintf(format.name, sizeof format.name, "FourCC %u", xr_u32(four_cc));
    for (size_t i = 0; i < XR_COUNT(known); i++) {
        if (memcmp(four_cc, known[i].code, 4) != 0)
            continue;
        format.block_bytes = known[i].bytes;
        if (known[i].dxgi)
            format = xr_format_of_dxgi(known[i].dxgi);
    }
    if (is_printable(four_cc))
        snprintf(format.name, sizeof format.name, "%.4s", (const char *)four_cc);
    format.is_premultiplied = strcmp(format.name, "DXT2") == 0 || strcmp(format.name, "DXT4") == 0;
    return format;
}

/* Names the channels from the highest bit down, as Direct3D 9 does: A8R8G8B8. */
static void name_by_masks(xr_pixel_format *format, const char *letters)
{
    size_t size = 0;
    uint32_t run = 0;
    char letter = 0;
    for (int32_t bit = 8 * (int32_t)format->block_bytes - 1; bit >= -1; bit--, run++) {
        char owner = bit < 0 ? 0 : 'X';
        for (size_t i = 0; i < 4 && bit >= 0; i++)
            if (format->channels[i].mask >> bit & 1)
                owner = letters[i];
        if (owner == letter)
            continue;
        if (letter && size + 4 <= sizeof format->name)
            size += (size_t)snprintf(format->name + size, 4, "%c%u", letter, run % 100);
        letter = owner;
        run = 0;
    }
}

/* Programs write wrong masks for grey and alpha formats, but their layout is never in doubt. */
static void mend_masks(xr_pixel_format *format, uint32_t flags)
{
    const uint32_t all = UINT32_MAX >> (32 - 8 * format->block_bytes);
    uint32_t *const grey = &format->channels[0].mask, *const alpha = &format->channels[3].mask;
    if (!(flags & XR_DDS_LUMINANCE)) {
        *grey = 0;
        *alpha = *alpha & all ? *alpha & all : all;
    } else if (!*grey || (*grey | *alpha) & ~all || *grey & *alpha) {
        *grey = 0xff;
        *alpha = flags & XR_DDS_HAS_ALPHA ? 0xff00 & all : 0;
    }
    show_as_grey(format);
}

xr_masks xr_masks_of(const uint8_t *header)
{
    xr_masks masks = {xr_u32(header + XR_DDS_PIXEL_FLAGS), xr_u32(header + XR_DDS_BITS), {0}};
    memcpy(masks.channels, header + XR_DDS_MASKS, sizeof masks.channels);
    return masks;
}

xr_pixel_format xr_format_of_masks(xr_masks masks)
{
    const uint32_t flags = masks.flags;
    uint32_t bits = masks.bits;
    xr_pixel_format format = {.block_side = 1, .is_signed = (flags & XR_DDS_SIGNED) != 0};
    xr_channel *const channels = format.channels;
    for (size_t i = 0;
         i < (flags & (XR_DDS_HAS_ALPHA | XR_DDS_ALPHA_ONLY | XR_DDS_SIGNED) ? 4U : 3U); i++)
        channels[i].mask = masks.channels[i];
    /* CryEngine declares 8 bits for A8L8 and G8R8. */
    if (bits == 8 &&
        ((flags == (XR_DDS_LUMINANCE | XR_DDS_HAS_ALPHA) && channels[0].mask == channels[3].mask) ||
         (flags == XR_DDS_RGB && channels[1].mask == 0xff00)))
        bits = 16;
    format.block_bytes = bits % 8 == 0 && bits <= 128 ? bits / 8 : 0;
    if (!format.block_bytes || bits > 32 || flags & (XR_DDS_PALETTE | XR_DDS_YUV) ||
        !(flags &
          (XR_DDS_HAS_ALPHA | XR_DDS_ALPHA_ONLY | XR_DDS_RGB | XR_DDS_LUMINANCE | XR_DDS_SIGNED))) {
        snprintf(format.name, sizeof format.name, "%u-bit %s", bits,
                 flags & XR_DDS_PALETTE ? "palette"
                 : flags & XR_DDS_YUV   ? "YUV"
                                        : "masks");
        return format;
    }
    if (flags & XR_DDS_LUMINANCE || !(flags & (XR_DDS_RGB | XR_DDS_SIGNED)))
        mend_masks(&format, flags);
    format.coding = XR_INTEGERS;
    name_by_masks(&format, flags & XR_DDS_LUMINANCE ? "LLLA" : format.is_signed ? "UVWQ" : "RGBA");
    return format;
}

xr_pixel_format xr_pixel_format_of(const uint8_t *header)
{
    if (xr_dds_is_dx10(header))
        return xr_format_of_dxgi(xr_u32(header + XR_DDS_DXGI));
    if (xr_u32(header + XR_DDS_PIXEL_FLAGS) & XR_DDS_HAS_FOUR_CC)
        return xr_format_of_four_cc(header + XR_DDS_FOUR_CC);
    return xr_format_of_masks(xr_masks_of(header));
}
