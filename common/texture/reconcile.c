/* A DDS header states its pixel format in up to four ways: by flags, FourCC, bit count and masks.
 * Many programs write headers in which these disagree. This file lists the possible readings of
 * such a header, and chooses the one that fits the length of the file. */
#include "texture/image.h"

#include <inttypes.h>

enum {
    READINGS = 4,
    PALETTE_SIZE = 256 * 4,
    PREMULTIPLIED = 2,
    BUMP_LUMINANCE = 0x40000,
    HAS_MIP_COUNT = 0x20000
};

typedef struct {
    xr_pixel_format format;
    const char *fault; /* what is wrong with the header if this reading is right; may be NULL */
} reading;

static uint32_t colour_bits(xr_masks masks)
{
    return masks.channels[0] | masks.channels[1] | masks.channels[2];
}

/* Returns the number of bits that a mask needs, rounded up to whole bytes. */
static uint32_t bits_to_hold(uint32_t mask)
{
    return mask ? (uint32_t)(39 - __builtin_clz(mask)) / 8 * 8 : 0;
}

static bool has_three_colours(xr_masks masks)
{
    const uint32_t *const rgb = masks.channels;
    return rgb[0] && rgb[1] && rgb[2] && (uint64_t)rgb[0] + rgb[1] + rgb[2] == colour_bits(masks);
}

/* Returns Direct3D 9's usual format for this bit count. */
static xr_masks usual_masks(xr_masks masks)
{
    const uint32_t alpha = masks.flags & XR_DDS_HAS_ALPHA, bits = masks.bits;
    if (bits == 8 && (alpha || masks.channels[3]))
        return (xr_masks){XR_DDS_ALPHA_ONLY, bits, {0, 0, 0, 0xff}};
    if (bits == 8)
        return (xr_masks){XR_DDS_LUMINANCE, bits, {0xff}};
    if (bits == 16)
        return alpha ? (xr_masks){XR_DDS_RGB | alpha, bits, {0x7c00, 0x3e0, 0x1f, 0x8000}}
                     : (xr_masks){XR_DDS_RGB, bits, {0xf800, 0x7e0, 0x1f}};
    return (xr_masks){
        XR_DDS_RGB | (bits == 32 ? alpha : 0), bits, {0xff0000, 0xff00, 0xff, 0xff000000}};
}

/* Makes the flags say what kind of pixels the masks describe. Returns what was wrong, or NULL. */
static const char *mend_flags(xr_masks *masks)
{
    const uint32_t flags = masks->flags;
    const uint32_t alpha = flags & (XR_DDS_HAS_ALPHA | XR_DDS_ALPHA_ONLY) ? XR_DDS_HAS_ALPHA : 0;
    const bool says_grey = flags & XR_DDS_LUMINANCE;
    const bool says_colour = !says_grey && flags & (XR_DDS_RGB | XR_DDS_SIGNED);
    if (!says_colour && has_three_colours(*masks) && masks->bits >= (says_grey ? 24 : 16) &&
        bits_to_hold(colour_bits(*masks)) <= masks->bits) {
        masks->flags = XR_DDS_RGB | alpha;
        return "the masks are those of colours, but the flags do not say so";
    }
    if (!says_colour && !says_grey && !alpha && (colour_bits(*masks) || masks->channels[3])) {
        masks->flags = (colour_bits(*masks) ? XR_DDS_LUMINANCE : 0) |
                       (masks->channels[3] ? XR_DDS_HAS_ALPHA : 0);
        return "the flags name no kind of pixel";
    }
    if (says_colour && !(flags & XR_DDS_SIGNED) && !colour_bits(*masks)) {
        *masks = usual_masks(*masks);
        return "the flags say RGB, but the colour masks are 0";
    }
    if (says_colour && !masks->channels[1] && !masks->channels[2] && !(flags & XR_DDS_SIGNED))
        masks->flags = XR_DDS_LUMINANCE | alpha; /* red alone is grey, as in DXGI formats */
    return NULL;
}

static reading read_masks(xr_masks masks)
{
    if (masks.flags & (XR_DDS_YUV | BUMP_LUMINANCE))
        return (reading){xr_format_of_masks(masks), NULL};
    if (masks.flags & XR_DDS_PALETTE && masks.bits != 16)
        return (reading){{"8-bit palette", XR_PALETTE, .block_side = 1, .block_bytes = 1}, NULL};
    const char *fault = mend_flags(&masks);
    xr_pixel_format format = xr_format_of_masks(masks);
    const uint32_t *const rgba = masks.channels;
    if (format.coding == XR_NO_DECODER || !(masks.flags & XR_DDS_RGB))
        return (reading){format, fault};
    if (bits_to_hold(format.channels[3].mask) > 8 * format.block_bytes) {
        masks.channels[3] = 0;
        format = xr_format_of_masks(masks);
        fault = "the alpha mask lies outside the bit count";
    }
    if (bits_to_hold(colour_bits(masks)) > 8 * format.block_bytes)
        return (reading){xr_format_of_masks(usual_masks(masks)),
                         "the colour masks lie outside the bit count"};
    const bool is_grey = rgba[0] == rgba[1] && rgba[0] == rgba[2];
    if (!is_grey && ((rgba[0] & rgba[1]) | ((rgba[0] | rgba[1]) & rgba[2])))
        fault = "the colour masks overlap";
    return (reading){format, fault};
}

/* The first reading is the one to take if none fits the length of the file. */
static void list_readings(const uint8_t *header, reading all[READINGS])
{
    xr_masks masks = xr_masks_of(header);
    const bool says_code = masks.flags & XR_DDS_HAS_FOUR_CC;
    masks.flags &= ~(uint32_t)XR_DDS_HAS_FOUR_CC;
    const reading by_code = {xr_format_of_code(header),
                             says_code ? NULL : "it has a FourCC, but not the flag for one"};
    reading by_masks = read_masks(masks);
    masks.bits = bits_to_hold(colour_bits(masks) | masks.channels[3]);
    const reading by_span = {read_masks(masks).format, "the bit count does not suit the masks"};
    if (by_masks.format.block_bytes == 0 && by_span.format.coding != XR_NO_DECODER)
        by_masks = by_span;
    if (says_code)
        by_masks.fault = "the flags promise a FourCC, but the masks describe the pixels";
    const bool has_masks = by_masks.format.coding != XR_NO_DECODER;
    const bool is_code_first =
        says_code ? xr_u32(header + XR_DDS_FOUR_CC) != 0 || !has_masks
                  : by_code.format.block_bytes > 0 && (!has_masks || by_masks.fault);
    all[!is_code_first] = by_code;
    all[is_code_first] = by_masks;
    all[2] = by_span;
    all[3] = by_masks;
    all[3].format.has_padded_rows = true;
}

static uint64_t size_as(xr_dds dds, xr_pixel_format format)
{
    dds.format = format;
    return (format.coding == XR_PALETTE ? PALETTE_SIZE : 0) +
           dds.faces * xr_dds_run_size(&dds, 0, dds.mips);
}

static reading choose_reading(const xr_dds *dds)
{
    reading all[READINGS];
    if (xr_dds_is_dx10(dds->header))
        return (reading){xr_format_of_code(dds->header), NULL};
    list_readings(dds->header, all);
    for (size_t i = 0; i < READINGS; i++)
        if (all[i].format.coding != XR_NO_DECODER && size_as(*dds, all[i].format) == dds->body.size)
            return all[i];
    return all[0];
}

/* A mip count whose flag is not set is ignored if the file has room for exactly one mip. */
static void drop_unflagged_mips(xr_dds *dds, xr_pixel_format format)
{
    xr_dds largest = *dds;
    largest.mips = 1;
    if (!(xr_u32(dds->header + XR_DDS_FLAGS) & HAS_MIP_COUNT) &&
        size_as(largest, format) == dds->body.size)
        dds->mips = 1;
}

/* Some bytes may follow the pixels, but far more than all mips would need suggests a wrong
 * format. */
static bool has_surplus(const xr_dds *dds, uint64_t size)
{
    xr_dds full = *dds;
    full.mips = 32 - (uint32_t)__builtin_clz(dds->width | dds->height | dds->depth);
    xr_dds_trailer trailer;
    return size > 0 && dds->body.size > size_as(full, dds->format) &&
           dds->body.size > size + size / 4 &&
           !xr_dds_parse_trailer((xr_bytes){dds->body.data + size, dds->body.size - (size_t)size},
                                 &trailer);
}

void xr_dds_reconcile(xr_dds *dds, xr_error *doubt)
{
    const reading chosen = choose_reading(dds);
    drop_unflagged_mips(dds, chosen.format);
    const uint8_t *const four_cc = dds->header + XR_DDS_FOUR_CC, *const bits = four_cc + 4;
    const uint64_t size = size_as(*dds, chosen.format);
    dds->format = chosen.format;
    dds->format.is_premultiplied |= (xr_u32(dds->header + XR_DDS_ALPHA_MODE) & 7) == PREMULTIPLIED;
    if (chosen.format.coding == XR_NO_DECODER)
        return;
    if (chosen.fault)
        xr_fail(doubt,
                "the header contradicts itself: %s. The pixels are read as %s; check the picture, "
                "and save the texture again, since the game may read it otherwise",
                chosen.fault, chosen.format.name);
    else if (has_surplus(dds, size))
        xr_fail(doubt,
                "the header accounts for %" PRIu64 " of the %zu bytes after it, so its size or its "
                "format, %s, may be wrong; check the picture",
                size, dds->body.size, chosen.format.name);
    else if (chosen.format.coding == XR_BC3 && (xr_is_swizzle(four_cc) || xr_is_swizzle(bits)))
        xr_fail(doubt, "its channels are stored in the order %.4s, and are shown as stored",
                (const char *)(xr_is_swizzle(bits) ? bits : four_cc));
    if (chosen.format.coding == XR_PALETTE) {
        const size_t palette = xr_min(PALETTE_SIZE, dds->body.size);
        dds->format.palette = dds->body.data;
        dds->body = (xr_bytes){dds->body.data + palette, dds->body.size - palette};
    }
}
