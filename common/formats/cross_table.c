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

void xr_check_cross_table(xr_checker *checker, const xr_node *table)
{
    xr_check_indices(checker, "index_range", xr_record(xr_branch(table, "cells"), "cell"), 0, 1,
                     (size_t)xr_get_integer(table, "graph_vertices"), "graph vertices");
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (!xr_record(root, "version"))
        return;
    summary->version = xr_get_integer(root, "version");
    summary->vertices = (int64_t)xr_count_rows(xr_branch(root, "cells"), "cell");
}

XR_FORMAT(gct, ".gct", recognise, .layout = layout, .kind = XR_KIND_NAVIGATION,
          .check = xr_check_cross_table, .summarise = summarise);
