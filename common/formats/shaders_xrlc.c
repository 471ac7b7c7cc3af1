/* shaders_xrlc.xr defines the compiler shaders, which tell the level compiler whether a surface is
 * drawn, collides and casts shadows, and how to light it. The game does not read it. */
#include "formats/library.h"

enum { NAME_SIZE = 128, ITEM_SIZE = 144 };

static void layout(xr_io *io)
{
    xr_enter(io, "compiler_shaders");
    XR_ITEMS (io, xr_to_end()) {
        xr_padded_item_name(io, NAME_SIZE);
        xr_field(io, "compiler_flags",
                 "u32 |collision,rendering,optimize_uv,vertex_light,casts_shadow,sharp_light");
        xr_field(io, "vertex_translucency", "f32");
        xr_field(io, "vertex_ambient", "f32");
        xr_field(io, "light_map_density", "f32");
    }
    xr_leave(io);
}

static bool recognise(xr_bytes bytes)
{
    if (bytes.size == 0 || bytes.size % ITEM_SIZE != 0)
        return false;
    for (size_t at = 0; at < bytes.size; at += ITEM_SIZE) {
        const float density = xr_f32(bytes.data + at + ITEM_SIZE - 4);
        if (xr_plausible_name(bytes, at, NAME_SIZE) == 0 ||
            xr_u32(bytes.data + at + NAME_SIZE) > UINT8_MAX || !(density >= 0 && density < 1e4F))
            return false;
    }
    return true;
}

XR_FORMAT(shaders_xrlc, ".xr,shaders_xrlc.xr", recognise, .layout = layout,
          .kind = XR_KIND_LIBRARY);
