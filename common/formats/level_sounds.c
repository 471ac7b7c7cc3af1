/* The sounds of a level: level.snd_static places sounds, and level.snd_env has the triangles at
 * which one reverberation preset gives way to another. */
#include "formats/world_layouts.h"

#include "record/chunk.h"

enum { SETTINGS_SIZE = 44 };

static void static_sound(xr_io *io)
{
    const xr_sized chunk = xr_begin_fixed_chunk(io, 0, "sound");
    xr_asset(io, "sound");
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "volume", "f32");
    xr_field(io, "frequency", "f32");
    xr_field(io, "active_ms", "u32 low high");
    xr_field(io, "play_ms", "u32 low high");
    xr_field(io, "pause_ms", "u32 low high");
    xr_end_fixed_chunk(io, chunk);
}

static void snd_static(xr_io *io)
{
    xr_numbered_file(io, "sounds", static_sound);
}

static bool has_sound_settings(xr_bytes payload, uint32_t index)
{
    const size_t name_size = xr_printable_string_size(payload);
    return index == 0 && name_size > 0 && payload.size == name_size + SETTINGS_SIZE;
}

static bool is_static_sound(xr_bytes payload, uint32_t index)
{
    (void)index;
    return xr_is_numbered_list(payload, has_sound_settings);
}

static bool is_snd_static(xr_bytes bytes)
{
    return xr_is_numbered_list(bytes, is_static_sound);
}

XR_FORMAT(snd_static, ".snd_static", is_snd_static, .layout = snd_static,
          .list_references = xr_refer_by_keys);

enum { PRESETS, BORDERS, MESH_VERSION = 4, MESH_HEAD_SIZE = 36 };

static void presets(xr_io *io)
{
    XR_ITEMS (io, xr_to_end())
        xr_label(io, xr_asset(io, "sound_environment"));
}

static void borders(xr_io *io)
{
    xr_field(io, "version", "u32");
    const xr_count vertices = xr_counted(io, XR_U32);
    const xr_count triangles = xr_counted(io, XR_U32);
    xr_box(io);
    xr_table(io, "vertex", XR_VEC3, vertices);
    xr_table(io, "triangle", "u32 a b c u16 front_preset back_preset", triangles);
}

static void snd_env(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {PRESETS, "presets", presets, XR_MANDATORY | XR_COMPRESSIBLE},
        {BORDERS, "version", borders, XR_MANDATORY | XR_COMPRESSIBLE | XR_NO_BRANCH},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool is_snd_env(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) != PRESETS)
        return false;
    const xr_bytes mesh = xr_top_chunk(bytes, BORDERS);
    return xr_printable_string_size(xr_top_chunk(bytes, PRESETS)) > 0 &&
           mesh.size >= MESH_HEAD_SIZE && xr_u32(mesh.data) == MESH_VERSION &&
           mesh.size == MESH_HEAD_SIZE + (uint64_t)12 * xr_u32(mesh.data + 4) +
                            (uint64_t)16 * xr_u32(mesh.data + 8);
}

static void check_borders(xr_checker *checker, const xr_node *root)
{
    xr_check_triangles(checker, root, xr_count_rows(root, "vertex"));
    xr_check_indices(checker, "index_range", xr_record(root, "triangle"), 3, 2,
                     xr_count_branches(xr_branch(root, "presets")), "presets");
}

static void list_presets(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_numbered_list list = {xr_branch(root, "presets"), .what = "preset"};
    xr_add_number_columns(&list, xr_record(root, "triangle"), 3, 2);
    xr_visit_list(visitor, &list);
}

static void summarise_borders(const xr_node *root, xr_summary *summary)
{
    if (!xr_record(root, "version"))
        return;
    summary->version = xr_get_integer(root, "version");
    summary->vertices = (int64_t)xr_count_rows(root, "vertex");
    summary->triangles = (int64_t)xr_count_rows(root, "triangle");
}

XR_FORMAT(snd_env, ".snd_env", is_snd_env, .layout = snd_env, .check = check_borders,
          .summarise = summarise_borders, .list_references = xr_refer_by_keys,
          .list_numbered = list_presets);
