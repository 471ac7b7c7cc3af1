#include "formats/level_parts.h"

#include "formats/shared_layouts.h"

void xr_level_shaders(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_asset_list(io, "shader", "texture");
}

void xr_level_portals(xr_io *io)
{
    xr_table(io, "portal", "u16 front back @76 u32 points @4 " XR_SIX_POINTS, xr_to_end());
}

void xr_direct3d_light(xr_io *io)
{
    xr_field(io, "light_type", XR_LIGHT_TYPE);
    xr_field(io, "color", XR_COLOUR);
    xr_field(io, "specular", XR_COLOUR);
    xr_field(io, "ambient", XR_COLOUR);
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "direction", XR_VEC3);
    xr_field(io, "range", "f32");
    xr_field(io, "cone_falloff", "f32");
    xr_field(io, "attenuation", XR_ATTENUATION);
    xr_field(io, "inner_cone", "f32");
    xr_field(io, "cone", "f32");
}

xr_count xr_whole_items(const xr_io *io, size_t item_size)
{
    return xr_given((uint32_t)(xr_bytes_ahead(io).size / item_size));
}

void xr_level_lights(xr_io *io)
{
    XR_ITEMS (io, xr_whole_items(io, 108)) {
        xr_field(io, "controller", "u32 =hemisphere,sun,static");
        xr_direct3d_light(io);
    }
}

void xr_level_glows(xr_io *io)
{
    xr_table(io, "glow", "f32 x y z radius u16 shader_id", xr_to_end());
}

static void sector_portals(xr_io *io)
{
    xr_table(io, "portal_id", "u16", xr_to_end());
}

static void sector_occluders(xr_io *io)
{
    xr_table(io, "occluder", "u16 sector_id points " XR_SIX_POINTS, xr_to_end());
}

static void sector_glows(xr_io *io)
{
    xr_table(io, "glow_id", "u16", xr_to_end());
}

static void sector_lights(xr_io *io)
{
    xr_table(io, "light_id", "u16", xr_to_end());
}

/* Only the early builds wrote the last three. */
static void sector(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(2, "visual", "u32", XR_MANDATORY),
        {1, "portals", sector_portals, 0},
        {3, "occluders", sector_occluders, 0},
        {4, "glows", sector_glows, 0},
        {5, "lights", sector_lights, 0},
        {0},
    };
    xr_chunks(io, chunks);
}

void xr_level_sectors(xr_io *io)
{
    xr_numbered_chunks(io, sector);
}
