/* level.wallmarks holds the decals that were placed in the level editor, in groups that share a
 * shader and a texture. No known engine loads the file. */
#include "formats/world_layouts.h"

#include "record/chunk.h"

enum { GROUPS = 1, SPHERE_SIZE = 16, VERTEX_SIZE = 24 };

static void group(xr_io *io)
{
    if (xr_unusual_layout(io, "no_marks", xr_peek(io, 0) == 0)) {
        xr_constant(io, XR_U32, 0);
        return;
    }
    xr_list marks = {.count = xr_counted(io, XR_U32)};
    xr_asset(io, "shader");
    xr_asset(io, "texture");
    xr_enter(io, "marks");
    while (xr_next_item(io, &marks)) {
        xr_sphere(io);
        xr_table(io, "vertex", XR_VEC3 " u8 @14 red @13 green @12 blue @15 alpha @16 f32 u v",
                 xr_counted(io, XR_U32));
    }
    xr_leave(io);
    if (marks.index == 0)
        xr_reject(io, "the group before this line has no marks; delete the whole group");
}

static void groups(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32))
        group(io);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {{GROUPS, "groups", groups, 0}, {0}};
    xr_chunks(io, chunks);
}

/* Takes one group off `rest`, and returns whether it is whole. */
static bool skip_group(xr_bytes *rest)
{
    if (rest->size < 4)
        return false;
    uint32_t marks = xr_u32(rest->data);
    *rest = xr_bytes_after(*rest, 4);
    for (size_t names = marks ? 2 : 0; names > 0; names--) {
        const size_t size = xr_printable_string_size(*rest);
        if (size == 0)
            return false;
        *rest = xr_bytes_after(*rest, size);
    }
    for (; marks > 0 && rest->size >= SPHERE_SIZE + 4; marks--) {
        const uint64_t size =
            SPHERE_SIZE + 4 + (uint64_t)VERTEX_SIZE * xr_u32(rest->data + SPHERE_SIZE);
        if (size > rest->size)
            return false;
        *rest = xr_bytes_after(*rest, (size_t)size);
    }
    return marks == 0;
}

/* A file without groups could be anything, so only its name can tell. */
static bool recognise(xr_bytes bytes)
{
    if (bytes.size <= XR_HEADER_SIZE + 4 || xr_u32(bytes.data) != GROUPS ||
        xr_u32(bytes.data + 4) != bytes.size - XR_HEADER_SIZE)
        return false;
    xr_bytes rest = xr_bytes_after(bytes, XR_HEADER_SIZE + 4);
    for (uint32_t left = xr_u32(bytes.data + XR_HEADER_SIZE); left > 0; left--)
        if (!skip_group(&rest))
            return false;
    return rest.size == 0;
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->meshes = summary->vertices = 0;
    XR_BRANCHES (own, xr_branch(root, "groups"))
        XR_BRANCHES (mark, xr_branch(own, "marks")) {
            summary->meshes++;
            summary->vertices += (int64_t)xr_count_rows(mark, "vertex");
        }
    summary->triangles = summary->vertices / 3;
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_BRANCHES (own, xr_branch(root, "groups")) {
        xr_refer_by_record(visitor, XR_REF_SHADER, XR_DORMANT, xr_record(own, "shader"), "");
        xr_refer_by_record(visitor, XR_REF_TEXTURE, XR_DORMANT, xr_record(own, "texture"), "");
    }
}

XR_FORMAT(wallmarks, ".wallmarks", recognise, .layout = layout, .summarise = summarise,
          .list_references = list_references);
