/* Grass, the AI map and wallmarks cover the surfaces of a scene's objects. They are no objects
 * themselves, so each has a layout of its own. */
#include "formats/editor.h"

#include "formats/details.h"
#include "formats/shared_layouts.h"
#include "record/escape.h"

enum { GRASS_VERSION = 3, GRASS_SLOT_SIZE = 16, AI_NODE_SIZE = 21, NO_AI_NODE = 0xffffff };

static bool has_version(const xr_io *io, uint32_t chunk_id, uint16_t oldest, uint16_t newest)
{
    const xr_bytes chunk = xr_top_chunk(xr_bytes_ahead(io), chunk_id);
    return chunk.size >= 2 && xr_u16(chunk.data) >= oldest && xr_u16(chunk.data) <= newest;
}

/* Whether a chunk is a u32 count and that many rows of more than the usual size. */
static bool has_wider_rows(const xr_io *io, uint32_t chunk_id, size_t usual_size)
{
    const xr_bytes chunk = xr_top_chunk(xr_bytes_ahead(io), chunk_id);
    const size_t count = chunk.size >= 4 ? xr_u32(chunk.data) : 0, size = chunk.size - 4;
    return count > 0 && size % count == 0 && size / count > usual_size;
}

/* Modified editors have layouts of their own. Those are no damage, and stay raw. */
static void chunks_if_known(xr_io *io, bool is_known, const xr_chunk *table, void *context)
{
    if (xr_take_released_raw(io))
        return;
    if (xr_unusual_layout(io, "unknown", !is_known))
        xr_undescribed(io);
    else
        xr_chunks_with_context(io, table, context);
}

/* ---- Grass ---- */

/* The editor does not keep the number of models here up to date, and does not read it. */
static void grass_header(xr_io *io)
{
    int64_t *const columns = xr_context(io);
    xr_field(io, "version", "u32");
    xr_field(io, "unused", "u32");
    *columns = xr_grass_grid(io);
}

static void scale_limits(xr_io *io)
{
    xr_field(io, "min_scale", "f32");
    xr_field(io, "max_scale", "f32");
}

static void grass_model(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(0x1000, "version", "u32", 0),
        XR_VALUE(0x101, "reference", "asset", 0),
        {0x102, "min_scale", scale_limits, XR_NO_BRANCH},
        XR_VALUE(0x103, "density_factor", "f32", 0),
        XR_VALUE(0x104, "detail_flags", "u32 |no_waving", 0),
        {0},
    };
    xr_chunks(io, chunks);
}

static void grass_models(xr_io *io)
{
    xr_numbered_chunks(io, grass_model);
}

/* Which models grow where the grass map has each colour. */
static void grass_colours(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U8)) {
        xr_field(io, "color", "u8 @2 red @1 green @0 blue @3 alpha");
        XR_ENTRIES (io, "reference", xr_counted(io, XR_U8))
            xr_asset(io, "reference");
    }
}

static void grass_slots(xr_io *io)
{
    const int64_t *const columns = xr_context(io);
    xr_grass_slots(io, GRASS_VERSION, *columns, xr_counted(io, XR_U32));
}

void xr_editor_grass(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_MODIFICATION_CHUNK,
        XR_VALUE(0x1000, "version", "u32", 0),
        XR_VALUE(0x1006, "tool_flags", "u32", 0),
        {0, "header", grass_header, 0},
        {1, "models", grass_models, XR_COMPRESSIBLE},
        {0x1003, "colors", grass_colours, 0},
        {2, "slots", grass_slots, 0},
        {0x1001, "box_min", xr_box, XR_NO_BRANCH},
        XR_VALUE(0x1002, "texture", "asset", 0),
        XR_VALUE(0x1005, "density", "f32", 0),
        {0x1004, "snap_objects", xr_members, 0},
        {0},
    };
    chunks_if_known(io,
                    has_version(io, 0x1000, GRASS_VERSION, GRASS_VERSION) &&
                        !has_wider_rows(io, 2, GRASS_SLOT_SIZE),
                    chunks, &(int64_t){0});
}

void xr_check_editor_grass(xr_checker *checker, const xr_node *grass)
{
    xr_check_grass_slots(checker, "index_range", grass);
    xr_names models = {.arena = checker->arena};
    XR_BRANCHES (model, xr_branch(grass, "models"))
        xr_names_add(&models, xr_get_string(model, "reference"));
    XR_BRANCHES (colour, xr_branch(grass, "colors"))
        XR_RECORDS (reference, colour, "reference")
            if (!xr_names_find(&models, reference->text))
                xr_report(checker, "index_range", reference, 0,
                          "there is no grass model `%s`, so the editor would empty all slots; "
                          "rename this along with its model, or delete it",
                          xr_escaped(checker->arena, reference->text, XR_AS_STRING));
}

/* ---- The AI map: squares that creatures can walk on ---- */

static void ai_params(xr_io *io)
{
    xr_field(io, "patch_size", "f32");
    xr_field(io, "test_height", "f32");
    xr_field(io, "can_up", "f32");
    xr_field(io, "can_down", "f32");
}

static void ai_nodes(xr_io *io)
{
    xr_table(io, "node",
             "u32 left:24 @3 forward:24 @6 right:24 @9 back:24 @12 u16 normal s16 x u16 y "
             "s16 z u8 flags",
             xr_counted(io, XR_U32));
}

static void ai_view(xr_io *io)
{
    xr_field(io, "visible_radius", "f32");
    xr_field(io, "brush_size", "u32");
}

void xr_editor_ai_map(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_MODIFICATION_CHUNK,
        XR_VALUE(1, "version", "u16", 0),
        XR_VALUE(2, "tool_flags", "u32", 0),
        {3, "box_min", xr_box, XR_NO_BRANCH},
        {4, "params", ai_params, 0},
        {6, "nodes", ai_nodes, 0},
        {8, "visible_radius", ai_view, XR_NO_BRANCH},
        XR_VALUE(9, "smooth_height", "f32", 0),
        {7, "snap_objects", xr_members, 0},
        {0},
    };
    chunks_if_known(io, has_version(io, 1, 2, 2) && !has_wider_rows(io, 6, AI_NODE_SIZE), chunks,
                    NULL);
}

void xr_check_ai_map(xr_checker *checker, const xr_node *ai_map)
{
    const xr_node *const nodes = xr_record(xr_branch(ai_map, "nodes"), "node");
    for (size_t row = 0; nodes && row < nodes->count; row++) {
        for (size_t side = 0; side < 4; side++) {
            const size_t neighbour = (size_t)xr_cell(nodes, row, side);
            if (neighbour >= nodes->count && neighbour != NO_AI_NODE) {
                xr_report(checker, "index_range", nodes, row,
                          "node %zu is out of range: there are %u nodes, and %d means none; link "
                          "to one of those",
                          neighbour, nodes->count, NO_AI_NODE);
                return;
            }
        }
    }
}

/* ---- Wallmarks: decals, grouped by their shader and texture ---- */

static void mark_size(xr_io *io)
{
    xr_field(io, "mark_size", "f32 width height");
    xr_field(io, "mark_angle", "f32");
}

static void mark_material(xr_io *io)
{
    xr_asset(io, "shader");
    xr_asset(io, "texture");
}

static void next_mark(xr_io *io)
{
    mark_size(io);
    mark_material(io);
}

/* The editor stores no material for a group without marks. */
static void mark_group(xr_io *io, bool has_sizes)
{
    if (xr_unusual_layout(io, "no_marks", xr_peek(io, 0) == 0)) {
        xr_constant(io, XR_U32, 0);
        return;
    }
    xr_list marks = {.count = xr_counted(io, XR_U32)};
    mark_material(io);
    xr_enter(io, "marks");
    while (xr_next_item(io, &marks)) {
        xr_field(io, "mark_flags", "u8 |selected");
        xr_box(io);
        xr_sphere(io);
        if (has_sizes)
            mark_size(io);
        xr_table(io, "vertex", "f32 x y z u8 @14 red @13 green @12 blue @15 alpha f32 u v",
                 xr_counted(io, XR_U32));
    }
    xr_leave(io);
    if (marks.index == 0)
        xr_reject(io, "the group has no marks left; delete its other records too");
}

static void old_mark_group(xr_io *io)
{
    mark_group(io, false);
}

static void sized_mark_group(xr_io *io)
{
    mark_group(io, true);
}

static void old_mark_groups(xr_io *io)
{
    xr_numbered_chunks(io, old_mark_group);
}

static void mark_groups(xr_io *io)
{
    xr_numbered_chunks(io, sized_mark_group);
}

void xr_editor_wallmarks(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_MODIFICATION_CHUNK,
        XR_VALUE(1, "version", "u16", 0),
        XR_VALUE(2, "tool_flags", "u32", 0),
        {3, "params", next_mark, 0},
        {4, "old_groups", old_mark_groups, XR_COMPRESSIBLE},
        {5, "groups", mark_groups, XR_COMPRESSIBLE},
        {0},
    };
    chunks_if_known(io, has_version(io, 1, 3, 4), chunks, NULL);
}
