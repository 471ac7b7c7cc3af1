/* A level's occluders: level.hom for sight, level.som for sound. */
#include "formats/shared_layouts.h"

static void sight_faces(xr_io *io)
{
    xr_table(io, "face", XR_FACE " u32 two_sided", xr_to_end());
}

static void sound_faces(xr_io *io)
{
    xr_table(io, "face", XR_FACE " u32 two_sided f32 occlusion", xr_to_end());
}

static void occluders(xr_io *io, xr_layout *faces)
{
    const xr_chunk chunks[] = {
        XR_VALUE(0, "version", "u32", 0), {1, "faces", faces, XR_COMPRESSIBLE}, {0}};
    xr_chunks(io, chunks);
}

static void hom(xr_io *io)
{
    occluders(io, sight_faces);
}

static void som(xr_io *io)
{
    occluders(io, sound_faces);
}

static bool has_faces_of(xr_bytes bytes, size_t size)
{
    const xr_bytes head = xr_top_chunk(bytes, 0), faces = xr_top_chunk(bytes, 1);
    if (head.size != 4 || xr_u32(head.data) != 0 || !faces.data || faces.size % size != 0 ||
        bytes.size != 20 + faces.size)
        return false;
    for (size_t two_sided = 36; two_sided < faces.size; two_sided += size)
        if (xr_u32(faces.data + two_sided) > 1)
            return false;
    return true;
}

static bool is_hom(xr_bytes bytes)
{
    return has_faces_of(bytes, 40);
}

static bool is_som(xr_bytes bytes)
{
    return has_faces_of(bytes, 44);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->version = xr_get_integer(root, "version");
    summary->triangles = (int64_t)xr_count_rows(xr_branch(root, "faces"), "face");
}

XR_FORMAT(hom, ".hom", is_hom, .layout = hom, .kind = XR_KIND_OCCLUDERS, .summarise = summarise);
XR_FORMAT(som, ".som", is_som, .layout = som, .kind = XR_KIND_OCCLUDERS, .summarise = summarise);
