#include "formats/cross_table.h"

#include "formats/world_layouts.h"

enum { HEAD, CELLS, HEAD_SIZE = 44, CELL_SIZE = 6 };

/* Returns the number of cells. */
static xr_count head(xr_io *io)
{
    xr_field(io, "version", "u32");
    const xr_count count = xr_counted(io, XR_U32);
    xr_field(io, "graph_vertices", "u32");
    xr_field(io, "ai_guid", XR_GUID);
    xr_field(io, "graph_guid", XR_GUID);
    return count;
}

static void cells(xr_io *io, xr_count count)
{
    xr_enter(io, "cells");
    xr_table(io, "cell", "u16 graph_vertex f32 distance", count);
    xr_leave(io);
}

void xr_cross_table(xr_io *io)
{
    cells(io, head(io));
}

static void layout(xr_io *io)
{
    xr_sized chunk = xr_begin_fixed_chunk(io, HEAD, "header");
    const xr_count count = head(io);
    xr_end_fixed_chunk(io, chunk);
    chunk = xr_begin_fixed_chunk(io, CELLS, "cells");
    cells(io, count);
    xr_end_fixed_chunk(io, chunk);
}

static bool recognise(xr_bytes bytes)
{
    if (xr_first_chunk_id(bytes) != HEAD)
        return false;
    const xr_bytes header = xr_top_chunk(bytes, HEAD), rows = xr_top_chunk(bytes, CELLS);
    return header.size == HEAD_SIZE && rows.size > 0 &&
           rows.size == (uint64_t)CELL_SIZE * xr_u32(header.data + 4) &&
           rows.data + rows.size == bytes.data + bytes.size;
}

/* The cells number the vertices of the whole game's graph, in which those of a level form one run.
 * The file says how long that run is, but not where it starts. */
static void check(xr_checker *checker, const xr_node *root)
{
    const xr_node *const table = xr_record(xr_branch(root, "cells"), "cell");
    const int64_t count = xr_get_integer(root, "graph_vertices");
    int64_t lowest = UINT16_MAX, highest = 0;
    for (size_t row = 0; table && row < table->count; row++) {
        const int64_t vertex = xr_u16(xr_row(table, row));
        lowest = vertex < lowest ? vertex : lowest;
        highest = vertex > highest ? vertex : highest;
        if (highest - lowest >= count) {
            xr_report(
                checker, "index_range", table, row,
                "the cells name graph vertices from %lld to %lld, but the level has only %lld; "
                "correct the record, or build the graph again",
                (long long)lowest, (long long)highest, (long long)count);
            return;
        }
    }
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_record(root, "version"))
        return;
    summary->version = xr_get_integer(root, "version");
    summary->vertices = (int64_t)xr_count_rows(xr_branch(root, "cells"), "cell");
}

XR_FORMAT(gct, ".gct", recognise, .layout = layout, .kind = XR_KIND_NAVIGATION, .check = check,
          .summarise = summarise);
