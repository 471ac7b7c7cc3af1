#include "formats/graph.h"

#include "formats/cross_table.h"
#include "formats/world_layouts.h"

#define VERTEX_START                                                                               \
    XR_VEC3 " global_x global_y global_z u32 level_id:8 node:24 u8 terrain0 terrain1 terrain2 "    \
            "terrain3"

enum { FIRST_VERSION = 8, LAST_VERSION = 13, GUID_SIZE = 16, POINT_SIZE = 20 };

/* Compilers from before the release wrote wider numbers, under the same version. */
typedef struct {
    size_t head_size, level_id_size, vertex_size, edge_size;
    const char *small, *vertex, *edge; /* `small` is the spec of the version and of a level's id */
} form;

static const form released = {
    28,
    1,
    42,
    6,
    "u8",
    VERTEX_START " u32 edge_offset point_offset u8 edges points",
    "u16 to f32 distance",
};
static const form wide = {
    36,
    4,
    40,
    8,
    "u32",
    VERTEX_START " u32 edges:8 edge_offset:24 points:8 point_offset:24",
    "u32 to f32 distance",
};

static bool is_wide(xr_bytes bytes)
{
    return bytes.size >= 8 && xr_u32(bytes.data) <= UINT8_MAX && xr_u32(bytes.data + 4) > 0 &&
           xr_u32(bytes.data + 4) <= UINT8_MAX;
}

static void levels(xr_io *io, const form *own, xr_count count)
{
    xr_enter(io, "levels");
    XR_ITEMS (io, count) {
        xr_label(io, xr_asset(io, "level"));
        xr_field(io, "level_offset", XR_VEC3);
        xr_field(io, "level_id", own->small);
        xr_string(io, "level_section");
        xr_field(io, "ai_guid", XR_GUID);
    }
    xr_leave(io);
}

static void table_in_branch(xr_io *io, const char *label, const char *key, const char *spec,
                            xr_count count)
{
    xr_enter(io, label);
    xr_table(io, key, spec, count);
    xr_leave(io);
}

static void cross_tables(xr_io *io)
{
    xr_enter(io, "cross_tables");
    XR_ITEMS (io, xr_to_end()) {
        const xr_slot size = xr_reserve(io, XR_U32);
        xr_cross_table(io);
        xr_settle_size(io, size, "stored_size", true);
    }
    xr_leave(io);
}

void xr_graph(xr_io *io)
{
    const form *const own =
        xr_unusual_layout(io, "wide", is_wide(xr_bytes_ahead(io))) ? &wide : &released;
    const int64_t version = xr_field(io, "version", own->small);
    if (version > 0 && version < FIRST_VERSION) {
        xr_undescribed(io);
        return;
    }
    if (version == 0 || version > LAST_VERSION)
        xr_reject(io, "version %lld is not one of 1 to 13", (long long)version);
    const xr_count wide_levels = own == &wide ? xr_counted(io, XR_U32) : xr_given(0);
    const xr_count vertices = xr_counted(io, own == &wide ? XR_U32 : XR_U16);
    const xr_count edges = xr_counted(io, XR_U32);
    const xr_count points = xr_counted(io, XR_U32);
    xr_field(io, "guid", XR_GUID);
    levels(io, own, own == &wide ? wide_levels : xr_counted(io, XR_U8));
    table_in_branch(io, "vertices", "vertex", own->vertex, vertices);
    table_in_branch(io, "edges", "graph_edge", own->edge, edges);
    table_in_branch(io, "death_points", "point", XR_LEVEL_POINT, points);
    if (version > FIRST_VERSION)
        cross_tables(io);
}

/* Takes the levels off `rest`, and returns whether they are whole. */
static bool skip_levels(xr_bytes *rest, const form *own, size_t count)
{
    const size_t after_string[] = {12 + own->level_id_size, GUID_SIZE};
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t size = xr_printable_string_size(*rest);
        if (size == 0 || size + after_string[i % 2] > rest->size)
            return false;
        *rest = xr_bytes_after(*rest, size + after_string[i % 2]);
    }
    return count > 0;
}

static bool recognise(xr_bytes bytes)
{
    const form *const own = is_wide(bytes) ? &wide : &released;
    const uint8_t *const head = bytes.data;
    if (bytes.size <= own->head_size || head[0] < FIRST_VERSION || head[0] > LAST_VERSION)
        return false;
    xr_bytes rest = xr_bytes_after(bytes, own->head_size);
    if (!skip_levels(&rest, own, head[own == &wide ? 4 : own->head_size - 1]))
        return false;
    const uint64_t vertices = own == &wide ? xr_u32(head + 8) : xr_u16(head + 1);
    const uint8_t *const counts = head + (own == &wide ? 12 : 3);
    uint64_t size = vertices * own->vertex_size + (uint64_t)xr_u32(counts) * own->edge_size +
                    (uint64_t)xr_u32(counts + 4) * POINT_SIZE;
    while (head[0] > FIRST_VERSION && size + 4 <= rest.size && xr_u32(rest.data + size) > 4)
        size += xr_u32(rest.data + size);
    return size == rest.size;
}

static size_t size_of(const xr_node *table)
{
    return table ? (size_t)table->count * table->shape->size : 0;
}

/* Each vertex has a run of the rows of `table`, which it gives as a count and an offset in bytes.
 * Offsets count from the first vertex, and the table begins at `start`. */
static void check_runs(xr_checker *checker, const xr_node *vertices, const xr_column *count,
                       const xr_column *offset, const xr_node *table, size_t start)
{
    const size_t row_size = table ? table->shape->size : 1, end = start + size_of(table);
    size_t used = 0;
    for (size_t row = 0; row < vertices->count; row++) {
        const size_t rows = (size_t)xr_load_cell(count, xr_row(vertices, row));
        const size_t first = (size_t)xr_load_cell(offset, xr_row(vertices, row));
        if (rows > 0 &&
            (first < start || (first - start) % row_size != 0 || first + rows * row_size > end)) {
            xr_report(
                checker, "index_range", vertices, row,
                "%s %zu does not lead to %zu of the %s, which lie between the offsets %zu and "
                "%zu; after adding or deleting rows, correct the offsets of all vertices",
                offset->name, first, rows, count->name, start, end);
            return;
        }
        used += rows;
    }
    if (table && used < table->count)
        xr_report(
            checker, "unused_rows", table, 0,
            "there are %u %s, and the vertices have only %zu; correct their counts and offsets",
            table->count, count->name, used);
}

static void check_level_ids(xr_checker *checker, const xr_node *graph, const xr_node *vertices)
{
    bool is_level[UINT8_MAX + 1] = {0};
    XR_BRANCHES (level, xr_branch(graph, "levels"))
        is_level[xr_get_integer(level, "level_id") & UINT8_MAX] = true;
    const xr_column *const column = xr_column_named(vertices->shape, "level_id");
    for (size_t row = 0; row < vertices->count; row++) {
        const uint8_t id = (uint8_t)xr_load_cell(column, xr_row(vertices, row));
        if (!is_level[id]) {
            xr_report(checker, "index_range", vertices, row,
                      "no level has the level_id %u; correct it, or put that level back", id);
            return;
        }
    }
}

void xr_check_graph(xr_checker *checker, const xr_node *graph)
{
    const xr_node *const vertices = xr_record(xr_branch(graph, "vertices"), "vertex");
    const xr_node *const edges = xr_record(xr_branch(graph, "edges"), "graph_edge");
    const xr_node *const points = xr_record(xr_branch(graph, "death_points"), "point");
    xr_check_indices(checker, "index_range", edges, 0, 1, vertices ? vertices->count : 0,
                     "vertices");
    XR_BRANCHES (table, xr_branch(graph, "cross_tables"))
        xr_check_indices(checker, "index_range", xr_record(xr_branch(table, "cells"), "cell"), 0, 1,
                         vertices ? vertices->count : 0, "vertices");
    if (!vertices)
        return;
    const xr_shape *const shape = vertices->shape;
    check_level_ids(checker, graph, vertices);
    check_runs(checker, vertices, xr_column_named(shape, "edges"),
               xr_column_named(shape, "edge_offset"), edges, size_of(vertices));
    check_runs(checker, vertices, xr_column_named(shape, "points"),
               xr_column_named(shape, "point_offset"), points, size_of(vertices) + size_of(edges));
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    xr_summarise_version(root, summary);
    if (xr_branch(root, "vertices"))
        summary->vertices = (int64_t)xr_count_rows(xr_branch(root, "vertices"), "vertex");
}

XR_FORMAT(graph, "game.graph,level.graph", recognise, .layout = xr_graph,
          .kind = XR_KIND_NAVIGATION, .check = xr_check_graph, .summarise = summarise,
          .list_references = xr_refer_by_keys);
