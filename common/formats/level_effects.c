/* The effects that are placed in a level: particles in level.ps_static, local changes of the
 * weather in level.env_mod, and volumes of fog in level.fog_vol. */
#include "formats/world_layouts.h"

#define RGB "f32 red green blue"

enum { MATRIX_SIZE = 64, VERSION_SIZE = 4, OLD_PARTICLES = 0, OLD_MODIFIERS = 21 };

/* Numbered chunks. Since Clear Sky the first of them is no item, but holds the version. */
static void versioned_list(xr_io *io, int64_t version, const char *label,
                           void (*item)(xr_io *io, int64_t version))
{
    const bool is_versioned =
        xr_unusual_layout(io, "versioned", xr_peek(io, 0) == 0 && xr_peek(io, 4) == VERSION_SIZE);
    if (is_versioned) {
        const xr_sized chunk = xr_begin_fixed_chunk(io, 0, "version");
        version = xr_field(io, "version", "u32");
        xr_end_fixed_chunk(io, chunk);
    }
    xr_enter(io, label);
    for (xr_list items = {.count = xr_to_end()}; xr_next_item(io, &items);) {
        xr_derived(io, XR_U32, "stored_index", items.index + is_versioned);
        const xr_sized chunk = xr_begin_sized(io, NULL);
        item(io, version);
        xr_end_sized(io, chunk);
    }
    xr_leave(io);
}

static int64_t version_of(const xr_node *root, int64_t if_absent)
{
    return xr_record(root, "version") ? xr_get_integer(root, "version") : if_absent;
}

/* Whether the file holds more than the chunk of its version, which could be any file's. */
static bool has_items(xr_bytes bytes)
{
    return bytes.size > MATRIX_SIZE;
}

static void placed_particles(xr_io *io, int64_t version)
{
    if (version > OLD_PARTICLES)
        xr_field(io, "game_types", "u16");
    xr_asset(io, "particles");
    xr_field(io, "matrix", XR_MATRIX);
}

static void ps_static(xr_io *io)
{
    versioned_list(io, OLD_PARTICLES, "effects", placed_particles);
}

static bool is_name_and_matrix(xr_bytes bytes)
{
    const size_t name_size = xr_printable_string_size(bytes);
    return name_size > 0 && bytes.size == name_size + MATRIX_SIZE &&
           xr_f32(bytes.data + bytes.size - 4) == 1;
}

static bool is_placed_particles(xr_bytes payload, uint32_t index)
{
    return (index == 0 && payload.size == VERSION_SIZE) || is_name_and_matrix(payload) ||
           is_name_and_matrix(xr_bytes_after(payload, 2));
}

static bool is_ps_static(xr_bytes bytes)
{
    return has_items(bytes) && xr_is_numbered_list(bytes, is_placed_particles);
}

static void summarise_particles(const xr_node *root, xr_summary *summary)
{
    summary->version = version_of(root, OLD_PARTICLES);
}

XR_FORMAT(ps_static, ".ps_static", is_ps_static, .layout = ps_static,
          .summarise = summarise_particles, .list_references = xr_refer_by_keys);

static void modifier(xr_io *io, int64_t version)
{
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "radius", "f32");
    xr_field(io, "strength", "f32");
    xr_field(io, "far_plane", "f32");
    xr_field(io, "fog_color", RGB);
    xr_field(io, "fog_density", "f32");
    xr_field(io, "ambient_color", RGB);
    xr_field(io, "sky_color", RGB);
    xr_field(io, "hemisphere_color", RGB);
    if (version > OLD_MODIFIERS)
        xr_field(io, "applies",
                 "u16 |far_plane,fog_color,fog_density,ambient_color,sky_color,hemisphere_color");
}

static void env_mod(xr_io *io)
{
    versioned_list(io, OLD_MODIFIERS, "modifiers", modifier);
}

static bool is_old_modifier(xr_bytes payload, uint32_t index)
{
    (void)index;
    return payload.size == 76 && xr_f32(payload.data + 12) > 0;
}

static bool is_version_or_modifier(xr_bytes payload, uint32_t index)
{
    return payload.size == (index == 0 ? VERSION_SIZE : 78);
}

static bool is_env_mod(xr_bytes bytes)
{
    return has_items(bytes) && (xr_is_numbered_list(bytes, is_old_modifier) ||
                                xr_is_numbered_list(bytes, is_version_or_modifier));
}

static void summarise_modifiers(const xr_node *root, xr_summary *summary)
{
    summary->version = version_of(root, OLD_MODIFIERS);
}

XR_FORMAT(env_mod, ".env_mod", is_env_mod, .layout = env_mod, .summarise = summarise_modifiers);

enum { FOG_WITHOUT_CONFIG = 2, FOG_WITH_CONFIG, FOG_HEAD_SIZE = 6 };

static void fog_vol(xr_io *io)
{
    const int64_t version = xr_field(io, "version", "u16");
    if (version != FOG_WITHOUT_CONFIG && version != FOG_WITH_CONFIG)
        xr_reject(io, "version %lld is neither 2 nor 3", (long long)version);
    xr_enter(io, "volumes");
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        if (version == FOG_WITH_CONFIG)
            xr_string_line(io, "config", true);
        xr_field(io, "matrix", XR_MATRIX);
        xr_table(io, "obstacle", XR_MATRIX, xr_counted(io, XR_U32));
    }
    xr_leave(io);
}

static bool is_fog_vol(xr_bytes bytes)
{
    const uint16_t version = bytes.size > FOG_HEAD_SIZE ? xr_u16(bytes.data) : 0;
    if (version != FOG_WITHOUT_CONFIG && version != FOG_WITH_CONFIG)
        return false;
    xr_bytes rest = xr_bytes_after(bytes, FOG_HEAD_SIZE);
    for (uint32_t left = xr_u32(bytes.data + 2); left > 0; left--) {
        if (version == FOG_WITH_CONFIG) {
            while (rest.size > 0 && rest.data[0] >= ' ')
                rest = xr_bytes_after(rest, 1);
            if (rest.size < 2 || memcmp(rest.data, "\r\n", 2) != 0)
                return false;
            rest = xr_bytes_after(rest, 2);
        }
        if (rest.size < MATRIX_SIZE + 4 ||
            xr_u32(rest.data + MATRIX_SIZE) > (rest.size - MATRIX_SIZE - 4) / MATRIX_SIZE)
            return false;
        rest =
            xr_bytes_after(rest, 4 + MATRIX_SIZE * (1 + (size_t)xr_u32(rest.data + MATRIX_SIZE)));
    }
    return rest.size == 0;
}

XR_FORMAT(fog_vol, ".fog_vol", is_fog_vol, .layout = fog_vol, .summarise = xr_summarise_version,
          .list_references = xr_refer_by_keys);
