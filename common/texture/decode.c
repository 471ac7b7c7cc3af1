/* This decodes one mip of a DDS texture to an image, using the decoders of blocks.h. */
#include "texture/blocks.h"
#include "texture/image.h"

typedef void block_decoder(const xr_pixel_format *format, const uint8_t *block,
                           uint32_t pixels[16]);

static void decode_blocks(const xr_pixel_format *format, const uint8_t *block,
                          const xr_image *image)
{
    block_decoder *const decode = format->coding == XR_BC7    ? xr_decode_bc7
                                  : format->coding == XR_BC6H ? xr_decode_bc6h
                                                              : xr_decode_bc1_to_5;
    const size_t width = image->width, height = image->height;
    for (size_t y = 0; y < height; y += 4) {
        for (size_t x = 0; x < width; x += 4, block += format->block_bytes) {
            uint32_t pixels[16];
            decode(format, block, pixels);
            for (size_t row = 0; row < xr_min(4, height - y); row++) {
                uint8_t *const to = image->rgba + 4 * ((y + row) * width + x);
                if (x + 4 <= width) /* a copy of constant size is one instruction */
                    memcpy(to, pixels + 4 * row, 16);
                else
                    memcpy(to, pixels + 4 * row, 4 * (width - x));
            }
        }
    }
}

static void divide_by_alpha(uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4)
        for (size_t i = 0; i < 3 && rgba[3] > 0; i++)
            rgba[i] = (uint8_t)xr_min(rgba[i] * 255U / rgba[3], 255);
}

static void decode_rows(const xr_dds *dds, uint32_t mip, const uint8_t *stored,
                        const xr_image *image)
{
    const size_t width = image->width, row_size = (size_t)xr_dds_row_size(dds, mip);
    if (!dds->format.has_padded_rows)
        xr_decode_uncompressed(&dds->format, stored, width * image->height, image->rgba);
    for (size_t y = 0; dds->format.has_padded_rows && y < image->height; y++)
        xr_decode_uncompressed(&dds->format, stored + y * row_size, width,
                               image->rgba + 4 * y * width);
}

static void take_red_from_alpha(uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4) {
        rgba[0] = rgba[3];
        rgba[3] = 255;
    }
}

static bool can_decode(const xr_dds *dds, uint32_t mip, uint32_t face, xr_error *error)
{
    const uint32_t faces = dds->faces * xr_mip_side(dds->depth, mip);
    if (dds->format.coding == XR_NO_DECODER)
        return xr_fail(
            error,
            "the pixel format %s cannot be decoded; save the texture as DXT1, DXT5 or uncompressed",
            dds->format.name);
    if (mip >= dds->mips)
        return xr_fail(error, "there is no mip %u: the last is %u", mip, dds->mips - 1);
    if (face >= faces)
        return xr_fail(error, "there is no face %u: the last is %u", face, faces - 1);
    if (mip < dds->first_mip)
        return xr_fail(
            error,
            "this is the head of a split texture: its mips start at %u; join it with xr-merge-dds",
            dds->first_mip);
    if (xr_dds_offset(dds, mip, dds->depth > 1 ? 0 : face) + xr_dds_mip_size(dds, mip) >
        dds->pixels.size)
        return xr_fail(error, "cut short: mip %u is not all there; get a whole copy of the file",
                       mip);
    return true;
}

bool xr_dds_decode(const xr_dds *dds, uint32_t mip, uint32_t face, xr_arena *arena, xr_image *image,
                   xr_error *error)
{
    if (!can_decode(dds, mip, face, error))
        return false;
    *image = (xr_image){xr_mip_side(dds->width, mip), xr_mip_side(dds->height, mip), NULL};
    if ((uint64_t)image->width * image->height > XR_MOST_PIXELS)
        return xr_fail(error,
                       "the picture, %ux%u, is past the limit of %d pixels; take a smaller mip",
                       image->width, image->height, XR_MOST_PIXELS);
    const size_t count = (size_t)image->width * image->height;
    image->rgba = xr_alloc(arena, count, 4);

    const uint32_t slices = xr_mip_side(dds->depth, mip);
    const size_t size = (size_t)(xr_dds_mip_size(dds, mip) / slices);
    const uint8_t *const stored =
        dds->pixels.data + xr_dds_offset(dds, mip, face / slices) + face % slices * size;
    if (dds->format.block_side == 1)
        decode_rows(dds, mip, stored, image);
    else
        decode_blocks(&dds->format, stored, image);
    if (dds->format.has_red_in_alpha)
        take_red_from_alpha(image->rgba, count);
    if (dds->format.is_premultiplied)
        divide_by_alpha(image->rgba, count);
    return true;
}

bool xr_decode_texture(xr_bytes file, size_t most_pixels, xr_arena *arena, xr_image *image,
                       xr_error *doubt, xr_error *error)
{
    xr_dds dds;
    xr_error ignored = {0};
    if (!xr_dds_parse_header(file, &dds, error))
        return false;
    xr_dds_reconcile(&dds, doubt ? doubt : &ignored);
    xr_dds_place_pixels(&dds, xr_dds_first_mip(&dds), &ignored);
    uint32_t mip = dds.first_mip;
    while ((uint64_t)xr_mip_side(dds.width, mip) * xr_mip_side(dds.height, mip) > most_pixels &&
           can_decode(&dds, mip + 1, 0, &ignored))
        mip++;
    return xr_dds_decode(&dds, mip, 0, arena, image, error);
}
