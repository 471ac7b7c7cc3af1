/* A level's collision mesh, and build.cform, in which the compiler wraps one in chunks. */
#include "formats/level_parts.h"
#include "formats/shared_layouts.h"

enum { HEAD_SIZE = 36 };

void xr_collision_mesh(xr_io *io)
{
    const int64_t version = xr_field(io, "version", "u32");
    if (version < 2 || version > 4)
        xr_reject(io, "version %lld is not one of 2 to 4", (long long)version);
    const xr_count vertices = xr_counted(io, XR_U32);
    const xr_count triangles = xr_counted(io, XR_U32);
    xr_box(io);
    xr_table(io, "vertex", XR_VEC3, vertices);
    xr_table(
        io, "triangle",
        version == 4
            ? "u32 a b c material_id:14 no_shadows:1 no_wallmarks:1 sector_id:16"
            : "u32 a b c @28 material_id @26 u16 sector_id @12 at12 at14 at16 at18 at20 at22 at24",
        triangles);
}

static void build_faces(xr_io *io)
{
    xr_table(io, "surface_info",
             "u16 build_material pad0 u32 material_id f32 u0 v0 u1 v1 u2 v2 u16 reserved pad1",
             xr_to_end());
}

static bool is_mesh(xr_bytes bytes)
{
    if (bytes.size < HEAD_SIZE || xr_u32(bytes.data) < 2 || xr_u32(bytes.data) > 4)
        return false;
    const uint64_t triangle_size = xr_u32(bytes.data) == 4 ? 16 : 32;
    return bytes.size == HEAD_SIZE + (uint64_t)12 * xr_u32(bytes.data + 4) +
                             triangle_size * xr_u32(bytes.data + 8);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0, "version", xr_collision_mesh, XR_NO_BRANCH | XR_MANDATORY},
        {1, "build_faces", build_faces, 0},
        {0},
    };
    if (xr_unusual_layout(io, "build", xr_first_chunk_id(xr_bytes_ahead(io)) == 0))
        xr_chunks(io, chunks);
    else
        xr_collision_mesh(io);
}

static bool recognise(xr_bytes bytes)
{
    return is_mesh(xr_first_chunk_id(bytes) == 0 ? xr_top_chunk(bytes, 0) : bytes);
}

static void check(xr_checker *checker, const xr_node *root)
{
    const xr_node *const faces = xr_record(xr_branch(root, "build_faces"), "surface_info");
    xr_check_triangles(checker, root, xr_count_rows(root, "vertex"));
    xr_check_length(checker, faces, xr_count_rows(root, "triangle"));
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_record(root, "version"))
        return;
    summary->version = xr_get_integer(root, "version");
    summary->vertices = (int64_t)xr_count_rows(root, "vertex");
    summary->triangles = (int64_t)xr_count_rows(root, "triangle");
}

XR_FORMAT(cform, ".cform", recognise, .layout = layout, .kind = XR_KIND_COLLISION, .check = check,
          .summarise = summarise);
