/* Faulty geometry, as the level compiler or the editor reports it. */
#include "formats/shared_layouts.h"

#define EDGE "f32 x0 y0 z0 x1 y1 z1"
#define DISPLAY " u32 color u8 draw_index switch u16 padding"

static void points(xr_io *io)
{
    xr_table(io, "point", XR_VEC3, xr_counted(io, XR_U32));
}

static void edges(xr_io *io)
{
    xr_table(io, "edge", EDGE, xr_counted(io, XR_U32));
}

static void faces(xr_io *io)
{
    xr_table(io, "face", XR_FACE, xr_counted(io, XR_U32));
}

/* Later editors append the memory of a string object, whose size depends on their compiler. */
static void editor_points(xr_io *io)
{
    const size_t size = xr_peek(io, 0) ? (xr_bytes_ahead(io).size - 4) / xr_peek(io, 0) : 0;
    const size_t words = xr_choice(io, "junk_words", "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16",
                                   size >= 20 && size <= 84 ? (size - 20) / 4 : 0);
    xr_buffer spec = {0};
    xr_puts(&spec, XR_VEC3 DISPLAY " u32");
    for (size_t i = 0; i < words; i++)
        xr_putf(&spec, " junk%zu", i);
    const char *const columns = xr_keep_string(xr_arena_of(io), &spec);
    xr_table(io, "point", columns, xr_counted(io, XR_U32));
}

static void editor_edges(xr_io *io)
{
    xr_table(io, "edge", EDGE DISPLAY, xr_counted(io, XR_U32));
}

static void editor_faces(xr_io *io)
{
    xr_table(io, "face", XR_FACE DISPLAY, xr_counted(io, XR_U32));
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0, "points", points, 0},
        {1, "edges", edges, 0},
        {2, "faces", faces, 0},
        {10, "editor_points", editor_points, 0},
        {11, "editor_edges", editor_edges, 0},
        {12, "editor_faces", editor_faces, 0},
        {0},
    };
    xr_chunks(io, chunks);
}

static bool has_rows(xr_bytes bytes, uint32_t id, uint64_t size)
{
    const xr_bytes rows = xr_top_chunk(bytes, id);
    return rows.size >= 4 && rows.size == 4 + size * xr_u32(rows.data);
}

static bool recognise(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) == 10)
        return has_rows(bytes, 11, 32) && has_rows(bytes, 12, 44);
    return has_rows(bytes, 0, 12) && has_rows(bytes, 1, 24) && has_rows(bytes, 2, 36);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    const xr_node *const preferred = xr_branch(root, "editor_faces");
    summary->triangles =
        (int64_t)xr_count_rows(preferred ? preferred : xr_branch(root, "faces"), "face");
}

XR_FORMAT(err, ".err", recognise, .layout = layout, .kind = XR_KIND_FAULTY_GEOMETRY,
          .summarise = summarise);
