/* The levels of the builds from 2001 to 2004. Nearly every version gave the chunks other ids. */
#include "formats/level_parts.h"

#include "formats/ogf.h"
#include "formats/shared_layouts.h"

enum { NAME_SIZE = 64 };

/* Each is the name of a shader, or a list of textures with commas. Only its users tell which. */
static void strings(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_asset(io, "string");
}

static void visuals(xr_io *io)
{
    xr_numbered_chunks(io, xr_old_level_visual);
}

static void fvf_buffers(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        xr_fvf_vertices(io);
}

static void indices_or_visibility(xr_io *io, size_t is_visibility)
{
    if (is_visibility)
        xr_undescribed(io);
    else
        xr_index_buffers(io);
    xr_expect_chunk_end(io);
}

/* Version 8 first used this chunk's id for data about what can be seen from where. */
static void index_buffers_8(xr_io *io)
{
    xr_try_layouts(io, "indices,visibility", indices_or_visibility);
}

static void portals_5(xr_io *io)
{
    xr_table(io, "portal", "u16 front back u32 points " XR_SIX_POINTS, xr_to_end());
}

static void lights_5(xr_io *io)
{
    XR_ITEMS (io, xr_whole_items(io, 124)) {
        xr_direct3d_light(io);
        xr_field(io, "frame", "u32");
        xr_field(io, "light_flags", "u16");
        xr_field(io, "unused", "u16");
        xr_field(io, "light_time", "f32");
        xr_field(io, "speed", "f32");
        xr_field(io, "key_range", "u16 first count");
    }
}

static void light_keys(xr_io *io)
{
    XR_ITEMS (io, xr_whole_items(io, 104))
        xr_direct3d_light(io);
}

static void lights_8(xr_io *io)
{
    XR_ITEMS (io, xr_whole_items(io, 176)) {
        xr_direct3d_light(io);
        xr_field(io, "frame", "u32");
        xr_field(io, "light_flags", "u32 |static,dynamic,procedural");
        xr_padded_string(io, "name", NAME_SIZE);
    }
}

static void light_layers(xr_io *io)
{
    XR_ITEMS (io, xr_to_end()) {
        xr_padded_string(io, "name", NAME_SIZE);
        xr_table(io, "light_id", "u32", xr_counted(io, XR_U32));
    }
}

static void glows_11(xr_io *io)
{
    xr_table(io, "glow", "f32 x y z radius u32 texture_id shader_id", xr_to_end());
}

enum { NEEDED = XR_COMPRESSIBLE | XR_MANDATORY };

// clang-format off
#define HEADER {1, "header", NULL, XR_READ_FIRST}
// clang-format on

static const xr_chunk version_5[] = {
    HEADER,
    {2, "texture_lists", strings, NEEDED},
    {3, "strings", strings, NEEDED},
    {4, "visuals", visuals, NEEDED},
    {5, "fvf_buffers", fvf_buffers, XR_COMPRESSIBLE},
    {6, "collision", xr_collision_mesh, XR_COMPRESSIBLE},
    {7, "portals", portals_5, 0},
    {8, "lights", lights_5, XR_COMPRESSIBLE},
    {9, "light_keys", light_keys, XR_COMPRESSIBLE},
    {10, "glows", glows_11, XR_COMPRESSIBLE},
    {11, "sectors", xr_level_sectors, NEEDED},
    {0},
};

static const xr_chunk version_8[] = {
    HEADER,
    {2, "strings", strings, NEEDED},
    {3, "visuals", visuals, NEEDED},
    {4, "fvf_buffers", fvf_buffers, XR_COMPRESSIBLE},
    {5, "collision", xr_collision_mesh, XR_COMPRESSIBLE},
    {6, "portals", xr_level_portals, 0},
    {7, "lights", lights_8, XR_COMPRESSIBLE},
    {9, "glows", glows_11, XR_COMPRESSIBLE},
    {10, "sectors", xr_level_sectors, NEEDED},
    {11, "index_buffers", index_buffers_8, XR_COMPRESSIBLE},
    {0},
};

static const xr_chunk version_9[] = {
    HEADER,
    {2, "strings", strings, NEEDED},
    {3, "visuals", visuals, NEEDED},
    {4, "fvf_buffers", fvf_buffers, XR_COMPRESSIBLE},
    {5, "collision", xr_collision_mesh, XR_COMPRESSIBLE},
    {6, "portals", xr_level_portals, 0},
    {7, "light_layers", light_layers, XR_COMPRESSIBLE},
    {8, "lights", xr_level_lights, XR_COMPRESSIBLE},
    {9, "glows", glows_11, XR_COMPRESSIBLE},
    {10, "sectors", xr_level_sectors, NEEDED},
    {11, "index_buffers", xr_index_buffers, XR_COMPRESSIBLE},
    {12, "vertex_buffers", xr_vertex_buffers, XR_COMPRESSIBLE},
    {0},
};

static const xr_chunk version_11[] = {
    HEADER,
    {2, "strings", strings, NEEDED},
    {3, "visuals", visuals, NEEDED},
    {4, "portals", xr_level_portals, 0},
    {5, "light_layers", light_layers, XR_COMPRESSIBLE},
    {6, "lights", xr_level_lights, XR_COMPRESSIBLE},
    {7, "glows", glows_11, XR_COMPRESSIBLE},
    {8, "sectors", xr_level_sectors, NEEDED},
    {9, "index_buffers", xr_index_buffers, XR_COMPRESSIBLE},
    {10, "vertex_buffers", xr_vertex_buffers, XR_COMPRESSIBLE},
    {0},
};

static const xr_chunk version_12[] = {
    HEADER,
    {2, "shaders", xr_level_shaders, NEEDED},
    {3, "visuals", visuals, NEEDED},
    {4, "portals", xr_level_portals, 0},
    {6, "lights", xr_level_lights, XR_COMPRESSIBLE},
    {7, "glows", xr_level_glows, XR_COMPRESSIBLE},
    {8, "sectors", xr_level_sectors, NEEDED},
    {9, "index_buffers", xr_index_buffers, XR_COMPRESSIBLE},
    {10, "vertex_buffers", xr_vertex_buffers, XR_COMPRESSIBLE},
    {11, "window_sets", xr_window_sets, XR_COMPRESSIBLE},
    {0},
};

/* No build is known that has version 6 or 7. */
const xr_chunk *xr_old_level_chunks(int64_t version)
{
    static const xr_chunk *const tables[] = {
        [4] = version_5,   [5] = version_5,   [8] = version_8,  [9] = version_9,
        [10] = version_11, [11] = version_11, [12] = version_12};
    return version < (int64_t)XR_COUNT(tables) ? tables[version] : NULL;
}
