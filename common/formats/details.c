/* A level's grass: a few models, and a grid of slots that says where they grow. */
#include "formats/details.h"

#include "formats/dm.h"

typedef struct {
    int64_t version, columns;
    xr_slot model_count;
} grid;

int64_t xr_grass_grid(xr_io *io)
{
    xr_field(io, "offset_x", "s32");
    xr_field(io, "offset_z", "s32");
    const int64_t columns = xr_field(io, "size_x", "u32");
    xr_field(io, "size_z", "u32");
    return columns;
}

static void header(xr_io *io)
{
    grid *const details = xr_context(io);
    const int64_t version = xr_field(io, "version", "u32");
    if (version != 2 && version != 3)
        xr_reject(io, "version %lld is not one of 2 and 3", (long long)version);
    const xr_slot model_count = xr_reserve(io, XR_U32);
    const int64_t columns = xr_grass_grid(io);
    if (!xr_stopped(io))
        *details = (grid){version, columns, model_count};
}

static void models(xr_io *io)
{
    const grid *const details = xr_context(io);
    xr_settle(io, details->model_count, "stored_count", xr_numbered_chunks(io, xr_detail_model));
}

void xr_grass_slots(xr_io *io, int64_t version, int64_t column_count, xr_count count)
{
    const char *const columns =
        version == 3
            ? "u64 y_base:12 y_height:8 model0:6 model1:6 model2:6 model3:6 sun:4 hemi:4 red:4 "
              "green:4 blue:4 u16 density0 density1 density2 density3"
            : "f32 y_bottom y_top u8 model0 @11 model1 @14 model2 @17 model3 @9 u16 density0 @12 "
              "density1 @15 density2 @18 density3 light";
    const char *const spec =
        xr_sprintf(xr_arena_of(io), "grid:%zu %s", xr_max((size_t)column_count, 1), columns);
    xr_table(io, "slot", spec, count);
}

static void slots(xr_io *io)
{
    const grid *const details = xr_context(io);
    if (details->version == 0)
        xr_reject(io, "the slots need the header before them");
    xr_grass_slots(io, details->version, details->columns, xr_to_end());
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0, "header", header, XR_READ_FIRST | XR_MANDATORY},
        {1, "models", models, XR_COMPRESSIBLE},
        {2, "slots", slots, XR_COMPRESSIBLE},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(grid){0});
}

static bool recognise(xr_bytes bytes)
{
    const xr_bytes head = xr_top_chunk(bytes, 0);
    return head.size == 24 && (xr_u32(head.data) == 2 || xr_u32(head.data) == 3) &&
           xr_top_chunk(bytes, 1).data && xr_top_chunk(bytes, 2).data;
}

static void check_slot_models(xr_checker *checker, const char *rule, const xr_node *table,
                              size_t model_count)
{
    const xr_column *const layers = xr_column_named(table->shape, "model0");
    const xr_cell_place bad = xr_first_bad_link(table, layers, 4, model_count);
    if (bad.column)
        xr_report(checker, rule, table, bad.row,
                  "model %zu is out of range: there are %zu models, and %zu means none; "
                  "give the slot one of those",
                  (size_t)xr_load_cell(bad.column, xr_row(table, bad.row)), model_count,
                  (size_t)bad.column->most);
}

void xr_check_grass_slots(xr_checker *checker, const char *rule, const xr_node *grass)
{
    const xr_node *const head = xr_branch(grass, "header");
    const xr_node *const table = xr_record(xr_branch(grass, "slots"), "slot");
    const size_t needed =
        (size_t)xr_get_integer(head, "size_x") * (size_t)xr_get_integer(head, "size_z");
    if (head && needed != (table ? table->count : 0))
        xr_report(
            checker, "table_length", xr_record(head, "size_x"), 0,
            "the grid needs %zu slots, and there are %u; correct size_x and size_z, or the slots",
            needed, table ? table->count : 0);
    if (table)
        check_slot_models(checker, rule, table, xr_count_branches(xr_branch(grass, "models")));
}

static void check(xr_checker *checker, const xr_node *root)
{
    xr_check_grass_slots(checker, "model_range", root);
    XR_BRANCHES (model, xr_branch(root, "models"))
        xr_check_detail_model(checker, model);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (xr_branch(root, "header"))
        summary->version = xr_get_integer(xr_branch(root, "header"), "version");
    summary->meshes = summary->vertices = summary->triangles = 0;
    XR_BRANCHES (model, xr_branch(root, "models")) {
        summary->meshes++;
        summary->vertices += (int64_t)xr_count_rows(model, "vertex");
        summary->triangles += (int64_t)xr_count_rows(model, "triangle");
    }
}

void xr_list_grass_models(const xr_list_visitor *visitor, const xr_node *grass)
{
    xr_numbered_list models = {xr_branch(grass, "models"), .what = "model"};
    xr_add_named_number_columns(&models, xr_record(xr_branch(grass, "slots"), "slot"), "model");
    xr_visit_list(visitor, &models);
}

XR_FORMAT(details, ".details", recognise, .layout = layout, .kind = XR_KIND_GRASS, .check = check,
          .summarise = summarise, .list_references = xr_refer_to_textures,
          .list_numbered = xr_list_grass_models);
