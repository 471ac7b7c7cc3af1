/* Bones as the SDK stores them: in an .object, or without hierarchy and pose in a .bones file. */
#include "formats/object.h"
#include "formats/shared_layouts.h"

typedef struct {
    const char *name;
    int64_t version;
} bone_state;

static void version(xr_io *io)
{
    bone_state *const bone = xr_context(io);
    bone->version = xr_field(io, "version", "u16");
}

static const char *name_and_parent(xr_io *io)
{
    const char *const name = xr_name(io);
    xr_string(io, "parent");
    xr_string(io, "weight_map");
    return name;
}

static void definition(xr_io *io)
{
    bone_state *const bone = xr_context(io);
    bone->name = name_and_parent(io);
}

static void name_copy(xr_io *io)
{
    const bone_state *const bone = xr_context(io);
    xr_name_copy(io, bone->name);
}

static void bind_pose_of(xr_io *io, int64_t bone_version)
{
    xr_field(io, "bind_offset", XR_VEC3);
    xr_field(io, "bind_rotation", bone_version == 1 ? "@4 f32 x @0 y @8 z" : XR_VEC3);
    xr_field(io, "length", "f32");
}

static void bind_pose(xr_io *io)
{
    const bone_state *const bone = xr_context(io);
    bind_pose_of(io, bone->version);
}

/* The limits have keys of their own because an .ogf holds them negated and swapped. */
static void joint(xr_io *io)
{
    xr_field(io, "joint_type", XR_JOINT_TYPE);
    xr_field(io, "sdk_limit_x", XR_LIMIT);
    xr_field(io, "sdk_limit_y", XR_LIMIT);
    xr_field(io, "sdk_limit_z", XR_LIMIT);
    xr_field(io, "spring", "f32");
    xr_field(io, "damping", "f32");
}

static void mass(xr_io *io)
{
    xr_field(io, "mass", "f32");
    xr_field(io, "center_of_mass", XR_VEC3);
}

static void breaking(xr_io *io)
{
    xr_field(io, "break_force", "f32");
    xr_field(io, "break_torque", "f32");
}

// clang-format off
#define SETTINGS \
    XR_VALUE(4, "game_material", "asset", XR_MANDATORY), \
    {5, "shape_type", xr_bone_shape, XR_NO_BRANCH | XR_MANDATORY}, \
    {6, "joint_type", joint, XR_NO_BRANCH | XR_MANDATORY}, \
    {7, "mass", mass, XR_NO_BRANCH}, \
    XR_VALUE(8, "ik_flags", XR_IK_FLAGS, 0), \
    {9, "break_force", breaking, XR_NO_BRANCH}, \
    XR_VALUE(16, "friction", "f32", 0)
// clang-format on

static void whole_bone(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {1, "version", version, XR_NO_BRANCH | XR_READ_FIRST | XR_MANDATORY},
        {2, "name", definition, XR_NO_BRANCH | XR_MANDATORY},
        {2, "name_copy", name_copy, 0},
        {3, "bind_offset", bind_pose, XR_NO_BRANCH | XR_MANDATORY},
        SETTINGS,
        {0},
    };
    xr_chunks_with_context(io, chunks, &(bone_state){.name = ""});
}

static void bone_settings(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {2, "name", xr_name_alone, XR_NO_BRANCH | XR_MANDATORY}, SETTINGS, {0}};
    xr_chunks(io, chunks);
}

void xr_object_bones(xr_io *io)
{
    xr_numbered_chunks(io, whole_bone);
}

void xr_object_bones_v0(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        name_and_parent(io);
        bind_pose_of(io, 1);
    }
}

void xr_object_partitions(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_name(io);
        XR_ENTRIES (io, "bone", xr_counted(io, XR_U32))
            xr_string(io, "bone");
    }
}

static void layout(xr_io *io)
{
    static const xr_chunk rest[] = {{0x923, "partitions", xr_object_partitions, 0}, {0}};
    xr_enter(io, "bones");
    xr_numbered_chunks(io, bone_settings);
    xr_leave(io);
    xr_chunks(io, rest);
}

static bool recognise(xr_bytes bytes)
{
    const xr_bytes first = xr_top_chunk(bytes, 0);
    return xr_first_chunk_id(bytes) == 0 && xr_first_chunk_id(first) == 2 &&
           xr_top_chunk(first, 5).data;
}

static void check(xr_checker *checker, const xr_node *root)
{
    xr_check_partition_bones(checker, root, xr_branch(root, "bones"));
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->bones = (int64_t)xr_count_branches(xr_branch(root, "bones"));
}

XR_FORMAT(bones, ".bones", recognise, .layout = layout, .kind = XR_KIND_BONE_SETTINGS,
          .check = check, .summarise = summarise);
