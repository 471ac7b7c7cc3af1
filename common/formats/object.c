#include "formats/object.h"

#include "formats/shared_layouts.h"
#include "formats/skl.h"

enum { BODY = 0x7777 };

#define FLAGS                                                                                      \
    "|dynamic,progressive,using_lod,hom,multiple_usage,sound_occluder,hq_export,hq_export_plus"
#define MORE_FLAGS                                                                                 \
    ",optimize_surfaces,stripify,use_normals,soc_smoothing,cop_smoothing,soc_influence,soc_refs"

static void flags(xr_io *io)
{
    const bool is_short = xr_unusual_layout(io, "short", xr_bytes_ahead(io).size == 1);
    xr_field(io, "object_flags", is_short ? "u8 " FLAGS : "u32 " FLAGS MORE_FLAGS);
}

static void vertex_format(xr_io *io)
{
    xr_field(io, "fvf", "u32");
    xr_field(io, "uv_count", "u32");
}

static void surfaces_of(xr_io *io, bool has_material)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_name(io);
        xr_asset(io, "shader");
        xr_asset(io, "compiler_shader");
        if (has_material)
            xr_asset(io, "game_material");
        xr_asset(io, "texture");
        xr_string(io, "uv_map");
        xr_field(io, "surface_flags", "u32 |two_sided");
        vertex_format(io);
    }
}

static void surfaces(xr_io *io)
{
    surfaces_of(io, true);
}

static void surfaces_v1(xr_io *io)
{
    surfaces_of(io, false);
}

static void surfaces_v0(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_name(io);
        xr_asset(io, "shader");
        xr_field(io, "surface_flags", "u8 |two_sided");
        vertex_format(io);
        xr_asset(io, "texture");
        xr_string(io, "uv_map");
    }
}

static void compiler_shaders(xr_io *io)
{
    XR_ENTRIES (io, "compiler_shader", xr_to_end())
        xr_asset(io, "compiler_shader");
}

static void meshes(xr_io *io)
{
    xr_numbered_chunks(io, xr_object_mesh);
}

static void library_version(xr_io *io)
{
    xr_field(io, "time", "u32");
    xr_field(io, "reserved", "u32");
}

static void partitions_v0(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_name(io);
        xr_table(io, "bone_id", "u32", xr_counted(io, XR_U32));
    }
}

static void transform(xr_io *io)
{
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "rotation", XR_VEC3);
}

static void description(xr_io *io)
{
    xr_try_layouts(io, XR_TIME_WIDTHS, xr_authors);
}

static void lod(xr_io *io)
{
    xr_asset(io, "lod_ref");
}

static void export_scale(xr_io *io)
{
    xr_field(io, "export_scale", "f32");
    xr_field(io, "adjust_mass", "u8");
}

static void body(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(0x900, "version", "u16", XR_MANDATORY),
        {0x903, "object_flags", flags, XR_NO_BRANCH | XR_MANDATORY},
        {0x905, "surfaces_v0", surfaces_v0, 0},
        {0x906, "surfaces_v1", surfaces_v1, 0},
        {0x907, "surfaces", surfaces, 0},
        {0x910, "meshes", meshes, XR_COMPRESSIBLE},
        {0x911, "library_version", library_version, XR_GAME_IGNORES},
        {0x912, "userdata", xr_long_text, 0},
        {0x913, "bones_v0", xr_object_bones_v0, XR_SKELETAL},
        {0x914, "object_motions", xr_object_motions, XR_GAME_IGNORES | XR_SKELETAL},
        {0x916, "motions", xr_skeletal_motions, XR_SKELETAL},
        {0x918, "compiler_shaders", compiler_shaders, 0},
        {0x919, "partitions_v0", partitions_v0, 0},
        {0x920, "transform", transform, 0},
        {0x921, "bones", xr_object_bones, XR_COMPRESSIBLE | XR_SKELETAL},
        {0x922, "description", description, XR_GAME_IGNORES},
        {0x923, "partitions", xr_object_partitions, 0},
        {0x924, "motion_refs_soc", xr_motion_refs_soc, 0},
        {0x925, "lod", lod, 0},
        {0x926, "motion_refs", xr_motion_refs, 0},
        {0x927, "export_scale", export_scale, XR_NO_BRANCH | XR_GAME_IGNORES},
        {0},
    };
    xr_chunks(io, chunks);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {BODY, "body", body, XR_WRAPPER | XR_COMPRESSIBLE | XR_MANDATORY}, {0}};
    xr_chunks(io, chunks);
}

static bool recognise(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == BODY;
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_record(root, "version"))
        return;
    *summary = (xr_summary){.version = xr_get_integer(root, "version"),
                            .bones = (int64_t)xr_count_branches(xr_newest_branch(root, "bones")),
                            .motions = (int64_t)xr_count_branches(xr_branch(root, "motions"))};
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        summary->meshes++;
        summary->vertices += (int64_t)xr_count_rows(xr_branch(mesh, "vertices"), "vertex");
        summary->triangles += (int64_t)xr_count_rows(xr_branch(mesh, "faces"), "triangle");
    }
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    xr_refer_as_model(visitor, root, XR_REF_SOURCE_LOD, NULL);
}

XR_FORMAT(object, ".object", recognise, .layout = layout, .kind = XR_KIND_SOURCE_MODEL,
          .check = xr_check_object, .summarise = summarise, .check_for_dump = xr_check_object_fully,
          .list_references = list_references, .list_numbered = xr_list_numbered_in_source_model);
