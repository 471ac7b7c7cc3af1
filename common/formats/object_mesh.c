/* A source mesh. Each corner names a vertex and a vmref, which lists its entries in the vmaps of
 * UVs and bone weights. */
#include "formats/object.h"
#include "formats/shared_layouts.h"

static void vertices(xr_io *io)
{
    xr_table(io, "vertex", XR_VEC3, xr_counted(io, XR_U32));
    xr_table(io, "adjacent", "* u32 face", xr_to_end());
}

static void faces(xr_io *io)
{
    xr_table(io, "triangle", XR_SOURCE_FACE, xr_counted(io, XR_U32));
}

static void vmrefs(xr_io *io)
{
    xr_table(io, "vmref", XR_VMREF, xr_counted(io, XR_U32));
}

static void surface_faces(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U16)) {
        xr_label(io, xr_string(io, "surface"));
        xr_table(io, "face_index", "u32", xr_counted(io, XR_U32));
    }
}

/* By dimension, from 1. */
static const struct {
    const char *key, *spec;
} values[] = {{"weight", "f32"}, {"uv", XR_VEC2}, {"value", XR_VEC3}};

const xr_node *xr_vmap_values(const xr_node *vmap)
{
    const xr_node *table = NULL;
    for (size_t i = 0; !table && i < XR_COUNT(values); i++)
        table = xr_record(vmap, values[i].key);
    return table;
}

static void vmap(xr_io *io, int32_t generation)
{
    xr_name(io);
    const int64_t dimension = generation >= 1 ? xr_field(io, "dimension", "u8") & 3 : 2;
    const bool per_face = generation >= 2 && xr_field(io, "per_face", "u8") & 1;
    if (generation >= 1)
        xr_field(io, "vmap_type", "u8 =uv,weight");
    if (dimension == 0) {
        xr_reject(io, "the `dimension` of a vmap is 0; expected 1 for weights or 2 for UVs");
        return;
    }
    const uint32_t count =
        xr_table(io, values[dimension - 1].key, values[dimension - 1].spec, xr_counted(io, XR_U32));
    if (generation >= 2)
        xr_table(io, "vertex_index", "u32", xr_exactly(count));
    if (per_face)
        xr_table(io, "face_index", "u32", xr_exactly(count));
}

static void vmaps_v0(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        vmap(io, 0);
}

static void vmaps_v1(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        vmap(io, 1);
}

static void vmaps(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        vmap(io, 2);
}

static void smoothing(xr_io *io)
{
    xr_table(io, "smoothing", "u32", xr_to_end());
}

static void normals(xr_io *io)
{
    xr_table(io, "normal", XR_VEC3, xr_to_end());
}

void xr_object_mesh(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(0x1000, "version", "u16", XR_MANDATORY),
        {0x1001, "name", xr_name_alone, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(0x1002, "mesh_flags", "u8 |visible,locked,sg_mask", XR_MANDATORY),
        XR_VALUE(0x1003, "unused", "u8", XR_GAME_IGNORES),
        {0x1004, "box_min", xr_box, XR_NO_BRANCH | XR_MANDATORY},
        {0x1005, "vertices", vertices, XR_MANDATORY},
        {0x1006, "faces", faces, XR_MANDATORY},
        {0x1007, "vmaps_v0", vmaps_v0, 0},
        {0x1008, "vmrefs", vmrefs, XR_MANDATORY},
        {0x1009, "surface_faces", surface_faces, XR_MANDATORY},
        XR_VALUE(0x1010, "options", "s32 a b", 0),
        {0x1011, "vmaps_v1", vmaps_v1, 0},
        {0x1012, "vmaps", vmaps, 0},
        {0x1013, "smoothing", smoothing, 0},
        {0x1014, "normals", normals, XR_GAME_IGNORES},
        {0},
    };
    xr_chunks(io, chunks);
}
