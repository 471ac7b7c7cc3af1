/* The objects of an editor scene. A body is the common chunks, then those of its class. */
#include "formats/editor.h"
#include "formats/shared_layouts.h"
#include "formats/skl.h"

static void transform(xr_io *io)
{
    xr_field(io, "position", XR_VEC3);
    xr_field(io, "rotation", XR_VEC3);
    xr_field(io, "scale", XR_VEC3);
}

// clang-format off
#define COMMON \
    XR_VALUE(0xf906, "co_flags", "u32 |selected,visible,locked,has_motion,render_if_selected,in_group,in_group_unique,,,,,,,,,,,,,,,,,,,,,,,,auto_key,camera_view", 0), \
    {0xf907, "name", xr_name_alone, XR_NO_BRANCH | XR_MANDATORY}, \
    {0xf903, "position", transform, XR_NO_BRANCH}, \
    {0xf905, "motions", xr_one_object_motion, 0}, \
    XR_VALUE(0xf908, "motion_time", "f32", 0)
#define VERSION(id) XR_VALUE(id, "version", "u16", 0)
// clang-format on

static void objects(xr_io *io)
{
    xr_editor_objects(io);
}

static const xr_chunk group[] = {
    COMMON,
    VERSION(0),
    XR_VALUE(3, "group_flags", "u32 |open", 0),
    {1, "objects", objects, XR_COMPRESSIBLE},
    {5, "members", xr_members, 0},
    XR_VALUE(4, "group_ref", "asset", 0),
    {0},
};

static const xr_chunk glow[] = {
    COMMON,
    VERSION(0xc411),
    XR_VALUE(0xc413, "radius", "f32", 0),
    XR_VALUE(0xc414, "shader", "asset", 0),
    XR_VALUE(0xc415, "texture", "asset", 0),
    XR_VALUE(0xc416, "class_flags", "u16", 0),
    {0},
};

static void dated_reference(xr_io *io)
{
    xr_field(io, "file_time", "u32");
    xr_field(io, "reserved", "u32");
    xr_asset(io, "reference");
}

static void scene_object_version(xr_io *io)
{
    static const xr_chunk dated[] = {
        COMMON,
        VERSION(0x900),
        {0x902, "file_time", dated_reference, XR_NO_BRANCH},
        XR_VALUE(0x905, "class_flags", "u32", 0),
        {0x904, "placement", transform, 0},
        {0},
    };
    if (xr_field(io, "version", "u16") < 18)
        xr_switch_chunks(io, dated);
}

static const xr_chunk scene_object[] = {
    COMMON,
    {0x900, "version", scene_object_version, XR_NO_BRANCH},
    XR_VALUE(0x902, "reference", "asset", 0),
    XR_VALUE(0x905, "class_flags", "u32", 0),
    {0},
};

static void light_params(xr_io *io)
{
    xr_field(io, "light_type", XR_LIGHT_TYPE);
    xr_field(io, "color", XR_COLOUR);
    xr_field(io, "brightness", "f32");
    xr_field(io, "range", "f32");
    xr_field(io, "attenuation", XR_ATTENUATION);
    xr_field(io, "cone", "f32");
    xr_field(io, "virtual_size", "f32");
}

static void fuzzy(xr_io *io)
{
    xr_field(io, "fuzzy_shape", "u8 =sphere,box");
    xr_field(io, "radius", "f32");
    xr_field(io, "box_size", XR_VEC3);
    xr_table(io, "point", XR_VEC3, xr_counted(io, XR_U16));
}

static const xr_chunk light[] = {
    COMMON,
    VERSION(0xb411),
    {0xb442, "light_type", light_params, XR_NO_BRANCH},
    XR_VALUE(0xb436, "use_in_d3d", "u32", 0),
    XR_VALUE(0xb413, "light_flags", "u32 |static,dynamic,procedural,breaking,fuzzy,shadow", 0),
    XR_VALUE(0xb441, "control_id", "u32", 0),
    XR_VALUE(0xb438, "animation", "asset", 0),
    XR_VALUE(0xb439, "texture", "asset", 0),
    {0xb440, "fuzzy", fuzzy, 0},
    {0},
};

static void shapes(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        if (xr_field(io, "primitive", "u8 =sphere,box") == 0) {
            xr_sphere(io);
            xr_field(io, "unused", "u32 a b c d e f g h i j k l");
        } else {
            xr_field(io, "matrix", XR_MATRIX);
        }
    }
}

static const xr_chunk shape[] = {
    COMMON, VERSION(0), {1, "shapes", shapes, 0}, XR_VALUE(2, "shape_usage", "u8", 0), {0},
};

static void sound_params(xr_io *io)
{
    xr_field(io, "sound_position", XR_VEC3);
    xr_field(io, "volume", "f32");
    xr_field(io, "frequency", "f32");
    xr_field(io, "min_distance", "f32");
    xr_field(io, "max_distance", "f32");
    xr_field(io, "max_ai_distance", "f32");
}

static void sound_times(xr_io *io)
{
    xr_field(io, "random_pause", "f32 low high");
    xr_field(io, "active_time", "f32 low high");
    xr_field(io, "play_time", "f32 low high");
}

static const xr_chunk sound_src[] = {
    COMMON,
    VERSION(0x1001),
    XR_VALUE(0x1002, "sound_type", "u8", 0),
    XR_VALUE(0x1003, "sound", "asset", 0),
    XR_VALUE(0x1005, "class_flags", "u32", 0),
    {0x1007, "sound_position", sound_params, XR_NO_BRANCH},
    {0x1008, "random_pause", sound_times, XR_NO_BRANCH},
    {0},
};

static void packet(xr_io *io)
{
    xr_raw(io, "raw", xr_counted(io, XR_U32));
}

static void environment(xr_io *io)
{
    xr_field(io, "radius", "f32");
    xr_field(io, "environment_power", "f32");
    xr_field(io, "view_distance", "f32");
    xr_field(io, "fog_color", "u32");
    xr_field(io, "fog_density", "f32");
    xr_field(io, "ambient_color", "u32");
    xr_field(io, "sky_color", "u32");
}

static const xr_chunk spawn[] = {
    COMMON,
    VERSION(0xe411),
    {0xe421, "attached", objects, XR_COMPRESSIBLE},
    XR_VALUE(0xe419, "section", "string", 0),
    XR_VALUE(0xe425, "class_flags", "u8", 0),
    {0xe420, "packet", packet, 0},
    XR_VALUE(0xe417, "point_type", "u32", 0),
    {0xe413, "respawn", xr_undescribed, 0},
    {0xe422, "radius", environment, XR_NO_BRANCH},
    XR_VALUE(0xe423, "hemi_color", "u32", 0),
    XR_VALUE(0xe424, "environment_flags", "u16", 0),
    {0},
};

static void way_points(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U16)) {
        xr_field(io, "position", XR_VEC3);
        xr_field(io, "point_flags", "u32");
        xr_field(io, "selected", "u16");
        xr_name(io);
    }
}

static void way_links(xr_io *io)
{
    xr_table(io, "link", "u16 from to f32 probability", xr_counted(io, XR_U16));
}

static const xr_chunk way[] = {
    COMMON,
    VERSION(1),
    {2, "points", way_points, 0},
    {3, "links", way_links, 0},
    XR_VALUE(4, "way_type", "u32", 0),
    {0},
};

static void mesh_names(xr_io *io)
{
    xr_string(io, "member");
    xr_string(io, "mesh");
}

static void sector_item(xr_io *io)
{
    static const xr_chunk chunks[] = {{0xf031, "member", mesh_names, XR_NO_BRANCH}, {0}};
    xr_chunks(io, chunks);
}

static void sector_items(xr_io *io)
{
    xr_numbered_chunks(io, sector_item);
}

static const xr_chunk sector[] = {
    COMMON,
    VERSION(0xf010),
    XR_VALUE(0xf020, "color", XR_COLOUR, 0),
    XR_VALUE(0xf025, "is_default", "u8", 0),
    {0xf030, "members", sector_items, XR_COMPRESSIBLE},
    XR_VALUE(0xf032, "map_index", "u8", 0),
    {0},
};

static void portal_points(xr_io *io)
{
    xr_table(io, "point", XR_VEC3, xr_counted(io, XR_U16));
}

static const xr_chunk portal[] = {
    COMMON,
    VERSION(0xfa10),
    XR_VALUE(0xfa30, "front_sector", "string", 0),
    XR_VALUE(0xfa40, "back_sector", "string", 0),
    {0xfa50, "points", portal_points, 0},
    {0},
};

static void environments(xr_io *io)
{
    xr_string(io, "inner");
    xr_string(io, "outer");
}

static const xr_chunk sound_env[] = {
    COMMON, VERSION(0x1001), {0x1003, "inner", environments, XR_NO_BRANCH}, {0}};

static const xr_chunk ps[] = {
    COMMON, VERSION(1), XR_VALUE(2, "particles", "asset", 0), XR_VALUE(4, "game_types", "u16", 0),
    {0},
};

void xr_editor_object_body(xr_io *io, int64_t class_id)
{
    static const xr_chunk other[] = {COMMON, {0}};
    static const xr_chunk *const classes[] = {group,  glow,      scene_object, light,
                                              shape,  sound_src, spawn,        way,
                                              sector, portal,    sound_env,    ps};
    xr_chunks(io, (uint64_t)class_id < XR_COUNT(classes) ? classes[class_id] : other);
}

static void object_class(xr_io *io)
{
    int64_t *const class_id = xr_context(io);
    *class_id = xr_field(io, "class", "u32 =" XR_CLASSES);
}

static void body(xr_io *io)
{
    const int64_t *const class_id = xr_context(io);
    xr_editor_object_body(io, *class_id);
}

static void object(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0x7703, "class", object_class, XR_NO_BRANCH | XR_READ_FIRST | XR_MANDATORY},
        {0x7777, "body", body, XR_WRAPPER | XR_COMPRESSIBLE | XR_MANDATORY},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(int64_t){-1});
}

void xr_editor_modification(xr_io *io)
{
    xr_string(io, "modifier");
    xr_field(io, "modification_time", "u32");
}

uint32_t xr_editor_objects(xr_io *io)
{
    return xr_numbered_chunks(io, object);
}
