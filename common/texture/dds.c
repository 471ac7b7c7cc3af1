#include "texture/dds.h"

#include <inttypes.h>

enum {
    HAS_DEPTH = 0x800000,
    CAPS_CUBE = 0x200,
    CAPS_FACES = 0xfc00,
    CAPS_VOLUME = 0x200000,
    MISC_CUBE = 0x4,
    THREE_DIMENSIONS = 4,
    LEAST_HEAD_MIPS = 3,
};

bool xr_dds_lacks_magic(xr_bytes bytes)
{
    return bytes.size >= 124 && xr_u32(bytes.data) == 124 && xr_u32(bytes.data + 72) == 32;
}

static uint32_t at_least_one(const xr_dds *dds, size_t offset)
{
    return (uint32_t)xr_max(xr_u32(dds->header + offset), 1);
}

static bool is_volume(const xr_dds *dds)
{
    return xr_u32(dds->header + XR_DDS_FLAGS) & HAS_DEPTH ||
           xr_u32(dds->header + XR_DDS_CAPS2) & CAPS_VOLUME ||
           xr_u32(dds->header + XR_DDS_DIMENSION) == THREE_DIMENSIONS ||
           dds->image_flags & XR_CRY_VOLUME;
}

static uint64_t count_faces(const xr_dds *dds)
{
    const uint32_t caps = xr_u32(dds->header + XR_DDS_CAPS2);
    const uint64_t layers = at_least_one(dds, XR_DDS_ARRAY_SIZE);
    if (!(caps & CAPS_CUBE || dds->image_flags & XR_CRY_CUBE ||
          xr_u32(dds->header + XR_DDS_MISC) & MISC_CUBE))
        return layers;
    if (xr_dds_is_dx10(dds->header)) /* CryEngine counts a cube's faces as layers */
        return xr_dds_is_cryengine(dds->header) && layers == 6 ? 6 : 6 * layers;
    if (dds->image_flags & XR_CRY_CUBE || !(caps & CAPS_FACES))
        return 6;
    return (uint64_t)__builtin_popcount(caps & CAPS_FACES);
}

static bool copy_header(xr_bytes bytes, xr_dds *dds, xr_error *error)
{
    const size_t missing = xr_dds_lacks_magic(bytes) ? XR_DDS_MAGIC_SIZE : 0;
    memcpy(dds->header, "DDS ", XR_DDS_MAGIC_SIZE);
    if (!missing && (bytes.size < 4 || xr_u32(bytes.data) != xr_u32(dds->header)))
        return xr_fail(error, "not a DDS file: %s",
                       bytes.size ? "it does not start with `DDS `" : "it is empty");
    memcpy(dds->header + missing, bytes.data, xr_min(bytes.size, XR_DDS_SHORT_HEADER - missing));
    dds->header_size = xr_dds_is_dx10(dds->header) ? XR_DDS_LONG_HEADER : XR_DDS_SHORT_HEADER;
    const size_t size = dds->header_size - missing;
    if (bytes.size < size)
        return xr_fail(error,
                       "cut short: the header needs %zu bytes, and there are %zu; get a whole copy "
                       "of the file",
                       size, bytes.size);
    memcpy(dds->header + missing, bytes.data, size);
    dds->body = (xr_bytes){bytes.data + size, bytes.size - size};
    return true;
}

bool xr_dds_parse_header(xr_bytes bytes, xr_dds *dds, xr_error *error)
{
    *dds = (xr_dds){0};
    if (!copy_header(bytes, dds, error))
        return false;
    if (xr_dds_is_cryengine(dds->header))
        dds->image_flags = xr_u32(dds->header + XR_DDS_IMAGE_FLAGS);
    dds->format = xr_pixel_format_of(dds->header);
    dds->width = xr_u32(dds->header + XR_DDS_WIDTH);
    dds->height = xr_u32(dds->header + XR_DDS_HEIGHT);
    dds->depth = is_volume(dds) ? at_least_one(dds, XR_DDS_DEPTH) : 1;
    dds->mips = at_least_one(dds, XR_DDS_MIPS);

    const uint64_t faces = dds->depth > 1 ? 1 : count_faces(dds);
    const size_t longest = xr_max(xr_max(dds->width, dds->height), dds->depth);
    if (dds->width == 0 || dds->height == 0)
        return xr_fail(error,
                       "the header gives a size of %ux%u, so it is damaged; save the texture again",
                       dds->width, dds->height);
    if (longest > XR_DDS_LONGEST_SIDE)
        return xr_fail(error,
                       "the header gives a side of %zu pixels, which is past the limit of %d; it "
                       "is probably damaged, so save the texture again",
                       longest, XR_DDS_LONGEST_SIDE);
    if (faces > XR_DDS_MOST_FACES)
        return xr_fail(error,
                       "the header gives %" PRIu64 " faces, which is past the limit of %d; it is "
                       "probably damaged, so save the texture again",
                       faces, XR_DDS_MOST_FACES);
    if (dds->mips > XR_DDS_MOST_MIPS || longest >> (dds->mips - 1) == 0)
        return xr_fail(error,
                       "%u mips are more than a size of %ux%u allows; correct the mip count in the "
                       "header, or save the texture again",
                       dds->mips, dds->width, dds->height);
    dds->faces = (uint32_t)faces;
    return true;
}

uint64_t xr_dds_row_size(const xr_dds *dds, uint32_t mip)
{
    const uint64_t side = dds->format.block_side;
    const uint64_t size =
        (xr_mip_side(dds->width, mip) + side - 1) / side * dds->format.block_bytes;
    return dds->format.has_padded_rows ? (size + 3) / 4 * 4 : size;
}

uint64_t xr_dds_mip_size(const xr_dds *dds, uint32_t mip)
{
    const uint64_t side = dds->format.block_side;
    return xr_dds_row_size(dds, mip) * ((xr_mip_side(dds->height, mip) + side - 1) / side) *
           xr_mip_side(dds->depth, mip);
}

uint64_t xr_dds_run_size(const xr_dds *dds, uint32_t first, uint32_t end)
{
    uint64_t size = 0;
    for (uint32_t mip = first; mip < end; mip++)
        size += xr_dds_mip_size(dds, mip);
    return size;
}

uint64_t xr_dds_offset(const xr_dds *dds, uint32_t mip, uint32_t face)
{
    return face * xr_dds_run_size(dds, dds->first_mip, dds->mips) +
           xr_dds_run_size(dds, dds->first_mip, mip);
}

uint32_t xr_dds_usual_parts(const xr_dds *dds)
{
    const size_t asked = xr_dds_is_cryengine(dds->header) ? dds->header[XR_DDS_PERSISTENT_MIPS] : 0;
    return dds->mips - (uint32_t)xr_min(dds->mips, xr_max(asked, LEAST_HEAD_MIPS));
}

static uint64_t size_from(const xr_dds *dds, uint32_t first_mip)
{
    return dds->faces * xr_dds_run_size(dds, first_mip, dds->mips);
}

bool xr_dds_find_first_mip(const xr_dds *dds, uint32_t *first_mip)
{
    const xr_bytes body = dds->body;
    for (uint32_t mip = 0; mip < dds->mips; mip++) {
        const uint64_t size = size_from(dds, mip);
        if (size == body.size || (size < body.size && mip == 0) ||
            (size + XR_DDS_TAG_SIZE <= body.size && memcmp(body.data + size, "CExt", 4) == 0)) {
            *first_mip = mip;
            return true;
        }
    }
    return false;
}

bool xr_dds_place_pixels(xr_dds *dds, uint32_t first_mip, xr_error *error)
{
    const xr_bytes body = dds->body;
    const uint64_t size = dds->format.block_bytes ? size_from(dds, first_mip) : body.size;
    dds->first_mip = first_mip;
    dds->pixels = (xr_bytes){body.data, xr_min(size, body.size)};
    dds->rest = (xr_bytes){body.data + dds->pixels.size, body.size - dds->pixels.size};
    return size <= body.size || xr_fail(error,
                                        "cut short: its mips need %" PRIu64
                                        " bytes, and there are %zu; get a whole copy of the file, "
                                        "or if its header names the wrong format, save it again",
                                        size, body.size);
}

uint32_t xr_dds_first_mip(const xr_dds *dds)
{
    uint32_t first_mip = dds->image_flags & XR_CRY_SPLIT ? xr_dds_usual_parts(dds) : 0;
    xr_dds_find_first_mip(dds, &first_mip);
    return first_mip;
}

bool xr_dds_parse(xr_bytes bytes, xr_dds *dds, xr_error *error)
{
    return xr_dds_parse_header(bytes, dds, error) &&
           xr_dds_place_pixels(dds, xr_dds_first_mip(dds), error);
}

bool xr_dds_parse_trailer(xr_bytes rest, xr_dds_trailer *trailer)
{
    *trailer = (xr_dds_trailer){0};
    if (rest.size < XR_DDS_CHUNK_HEADER || memcmp(rest.data, "CExt", 4) != 0 ||
        memcmp(rest.data + rest.size - XR_DDS_TAG_SIZE, "CEnd", 4) != 0)
        return false;
    xr_dds_trailer found = {
        .chunks = {rest.data + XR_DDS_TAG_SIZE, rest.size - XR_DDS_CHUNK_HEADER}};
    for (xr_bytes left = found.chunks; left.size > 0; found.count++) {
        if (left.size < XR_DDS_CHUNK_HEADER)
            return false;
        const xr_bytes payload = {left.data + XR_DDS_CHUNK_HEADER, xr_u32(left.data + 4)};
        if (payload.size > left.size - XR_DDS_CHUNK_HEADER)
            return false;
        if (!found.alpha.data && memcmp(left.data, "AttC", 4) == 0)
            found.alpha = payload;
        left =
            (xr_bytes){payload.data + payload.size, left.size - XR_DDS_CHUNK_HEADER - payload.size};
    }
    *trailer = found;
    return true;
}
