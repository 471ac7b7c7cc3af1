/* level.ai is a level's AI map: a grid of nodes on which creatures walk, each with links to its
 * four neighbours. */
#include "formats/world_layouts.h"

#define LINKS_23 "u32 left:23 @2.7 forward:23 @5.6 right:23 @8.5 back:23 spare:4"
#define LINKS_25 "u32 left:25 @3.1 forward:25 @6.2 right:25 @9.3 back:25 spare:4"
#define LINKS_26 "u32 left:26 @3.2 forward:26 @6.4 right:26 @9.6 back:26"
#define COVER " u16 cover0:4 cover1:4 cover2:4 cover3:4"
#define TWO_COVERS COVER " low_cover0:4 low_cover1:4 low_cover2:4 low_cover3:4"

enum { FIRST_VERSION = 8, HEAD_SIZE = 56, LINK_COUNT = 4 };

/* The nodes of each version from the first on. */
static const struct {
    size_t size;
    const char *spec;
} nodes[] = {
    {21, LINKS_23 COVER " normal u32 cell:24 @19 u16 height"},
    {21, LINKS_23 COVER " normal u32 cell:24 @19 u16 height"},
    {23, LINKS_23 TWO_COVERS " normal u32 cell:24 @21 u16 height"},
    {24, LINKS_25 TWO_COVERS " normal u32 cell:24 @22 u16 height"},
    {25, LINKS_25 TWO_COVERS " normal u32 cell u16 height"},
    {25, LINKS_26 TWO_COVERS " normal u32 cell u16 height"},
};

static bool is_known(int64_t version)
{
    return version >= FIRST_VERSION && version < FIRST_VERSION + (int64_t)XR_COUNT(nodes);
}

static void layout(xr_io *io)
{
    const int64_t version = xr_field(io, "version", "u32");
    if (version > 0 && version < FIRST_VERSION) {
        xr_undescribed(io);
        return;
    }
    if (!is_known(version)) {
        xr_reject(io, "version %lld is not one of 1 to 13", (long long)version);
        return;
    }
    const xr_count count = xr_counted(io, XR_U32);
    xr_field(io, "patch_size", "f32");
    xr_field(io, "height_range", "f32");
    xr_box(io);
    xr_field(io, "guid", XR_GUID);
    xr_enter(io, "nodes");
    xr_table(io, "node", nodes[version - FIRST_VERSION].spec, count);
    xr_leave(io);
}

static bool recognise(xr_bytes bytes)
{
    return bytes.size > HEAD_SIZE && is_known(xr_u32(bytes.data)) &&
           bytes.size == HEAD_SIZE + (uint64_t)xr_u32(bytes.data + 4) *
                                         nodes[xr_u32(bytes.data) - FIRST_VERSION].size;
}

static void check(xr_checker *checker, const xr_node *root)
{
    const xr_node *const table = xr_record(xr_branch(root, "nodes"), "node");
    if (!table)
        return;
    const xr_cell_place bad =
        xr_first_bad_link(table, table->shape->columns, LINK_COUNT, table->count);
    if (bad.column)
        xr_report(checker, "index_range", table, bad.row,
                  "the link %s leads to node %u, but there are %u nodes, numbered from 0; write "
                  "%u for no neighbour",
                  bad.column->name, (uint32_t)xr_load_cell(bad.column, xr_row(table, bad.row)),
                  table->count, (uint32_t)bad.column->most);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    xr_summarise_version(root, summary);
    if (xr_branch(root, "nodes"))
        summary->vertices = (int64_t)xr_count_rows(xr_branch(root, "nodes"), "node");
}

XR_FORMAT(ai, "level.ai", recognise, .layout = layout, .kind = XR_KIND_NAVIGATION, .check = check,
          .summarise = summarise);
