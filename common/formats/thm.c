/* The settings and preview of a texture, object, group or sound. */
#include "formats/thm.h"

#include "formats/shared_layouts.h"

enum { VERSION = 0x810, GROUP_VERSION = 1 };
enum { OBJECT, TEXTURE, SOUND, GROUP };

static void type(xr_io *io);

static void version(xr_io *io)
{
    int64_t *const number = xr_context(io);
    *number = xr_field(io, "version", "u16");
}

static void counts(xr_io *io)
{
    xr_field(io, "face_count", "u32");
    xr_field(io, "vertex_count", "u32");
}

static void sound(xr_io *io)
{
    xr_field(io, "sound_quality", "f32");
    xr_field(io, "min_distance", "f32");
    xr_field(io, "max_distance", "f32");
    xr_field(io, "game_type", "u32");
}

static void image(xr_io *io)
{
    xr_field(
        io, "texture_format",
        "u32 =dxt1,dxt1_alpha,dxt3,dxt5,argb4444,argb1555,rgb565,rgb,rgba,nvhs,nvhu,a8,l8,a8l8");
    xr_field(
        io, "texture_flags",
        "u32 |mipmaps,binary_alpha,,,alpha_border,color_border,fade_to_color,fade_to_alpha,dither,"
        "dither_each_mip,greyscale,,,,,,,,,,,,,diffuse_detail,implicit_lighted,has_alpha,bump_"
        "detail");
    xr_field(io, "border_color", "u32");
    xr_field(io, "fade_color", "u32");
    xr_field(io, "fade_amount", "u32");
    xr_field(io, "mip_filter",
             "u32 "
             "=box,cubic,point,triangle,quadratic,advanced,catrom,mitchell,gaussian,sinc,bessel,"
             "hanning,hamming,blackman,kaiser");
    xr_field(io, "width", "u32");
    xr_field(io, "height", "u32");
}

static void detail(xr_io *io)
{
    xr_asset(io, "texture");
    xr_field(io, "detail_scale", "f32");
}

static void lighting(xr_io *io)
{
    xr_field(io, "lighting", "u32 =oren_nayar_blinn,blinn_phong,phong_metal,metal_oren_nayar");
    xr_field(io, "lighting_weight", "f32");
}

static void bump(xr_io *io)
{
    xr_field(io, "virtual_height", "f32");
    xr_field(io, "bump_mode", "u32 =,none,use,parallax");
    xr_asset(io, "texture");
}

static void normal_map(xr_io *io)
{
    xr_asset(io, "texture");
}

// clang-format off
#define COMMON \
    {VERSION, "version", version, XR_NO_BRANCH | XR_MANDATORY}, \
    {0x811, "pixels", xr_undescribed, XR_COMPRESSIBLE | XR_GAME_IGNORES}, \
    {0x813, "type", type, XR_NO_BRANCH}
// clang-format on

static const xr_chunk of_object[] = {COMMON, {0x816, "face_count", counts, XR_NO_BRANCH}, {0}};
static const xr_chunk of_group[] = {COMMON, {1, "members", xr_members, 0}, {0}};

static const xr_chunk of_sound[] = {
    COMMON,
    {0x1000, "sound_quality", sound, XR_NO_BRANCH},
    XR_VALUE(0x1001, "base_volume", "f32", 0),
    XR_VALUE(0x1002, "max_ai_distance", "f32", 0),
    {0},
};

static const xr_chunk of_texture[] = {
    COMMON,
    {0x812, "texture_format", image, XR_NO_BRANCH | XR_MANDATORY},
    XR_VALUE(0x814, "texture_type", "u32 =image,cube_map,bump_map,normal_map,terrain", 0),
    {0x815, "detail", detail, 0},
    {0x816, "lighting", lighting, XR_NO_BRANCH},
    {0x817, "bump", bump, 0},
    {0x818, "normal_map", normal_map, 0},
    XR_VALUE(0x819, "fade_delay", "u8", 0),
    {0},
};

/* A group says that it is an object; only its version gives it away. */
static void type(xr_io *io)
{
    const int64_t *const number = xr_context(io);
    const int64_t kind = xr_field(io, "type", "u32 =object,texture,sound,group");
    if (kind == GROUP || (kind == OBJECT && *number == GROUP_VERSION))
        xr_switch_chunks(io, of_group);
    else if (kind == OBJECT || kind == SOUND)
        xr_switch_chunks(io, kind == OBJECT ? of_object : of_sound);
}

static void layout(xr_io *io)
{
    xr_chunks_with_context(io, of_texture, &(int64_t){0});
}

static bool recognise(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == VERSION;
}

bool xr_is_thm_of_surface(const xr_node *root)
{
    const int64_t type = xr_get_integer(root, "texture_type");
    return type != XR_THM_CUBE_MAP && type != XR_THM_BUMP_MAP;
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    enum { DIFFUSE_DETAIL = 1 << 23, BUMP_DETAIL = 1 << 26 };
    const bool is_surface = xr_is_thm_of_surface(root);
    const bool has_detail = xr_get_integer(root, "texture_flags") & (DIFFUSE_DETAIL | BUMP_DETAIL);
    const bool has_bump = xr_get_integer(xr_branch(root, "bump"), "bump_mode") >= XR_BUMP_USE;
    const xr_need bump_need = is_surface && has_bump ? XR_REQUIRED : XR_DORMANT;
    const xr_node *const bump_name = xr_record(xr_branch(root, "bump"), "texture");
    xr_refer_by_record(visitor, XR_REF_DETAIL, is_surface && has_detail ? XR_REQUIRED : XR_DORMANT,
                       xr_record(xr_branch(root, "detail"), "texture"), "");
    xr_refer_by_record(visitor, XR_REF_BUMP, bump_need, bump_name, "");
    xr_refer_by_record(visitor, XR_REF_BUMP, bump_need, bump_name, "#");
    xr_refer_by_record(visitor, XR_REF_NORMAL_MAP, XR_DORMANT,
                       xr_record(xr_branch(root, "normal_map"), "texture"), "");
}

XR_FORMAT(thm, ".thm", recognise, .layout = layout, .kind = XR_KIND_TEXTURE_SETTINGS,
          .summarise = xr_summarise_version, .list_references = list_references);
