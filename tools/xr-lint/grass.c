/* Checks detail models, the small meshes of grass and litter. A .dm holds one. level.details holds
 * those of a level, and a grid of slots that say which of them grow where. */
#include "lint.h"

enum { LAYERS = 4, NO_MODEL = 63 };

static void check_scales(lint *file, const xr_node *model)
{
    const float least = xr_get_float(model, "min_scale"), most = xr_get_float(model, "max_scale");
    if (least < 0 || most <= 0)
        WARN(file, "empty_mesh", model,
             "min_scale is %g and max_scale is %g, so plants have no size or grow downwards; make "
             "both positive",
             (double)least, (double)most);
}

void check_detail_model(lint *file, const xr_node *model)
{
    const bool is_grass = model != file->root;
    const xr_node *const vertices = xr_record(model, "vertex");
    const uint32_t most = is_grass ? XR_MOST_GRASS_VERTICES : XR_MOST_VERTICES;
    check_material(file, model, false);
    if (!vertices || !xr_record(model, "triangle"))
        report(file, "empty_mesh", !is_grass, model,
               "the model has no triangles to draw; export it again");
    if (vertices && vertices->count > most)
        report(file, "vertex_count", !is_grass, vertices,
               "there are %u vertices, and the game can draw only %u; simplify the model",
               vertices->count, most);
    if (xr_record(model, "index"))
        REPORT(file, "index_count", model,
               "the number of indices is not a multiple of 3, so the game aborts; delete the index "
               "records");
    check_vertex_range(file, vertices, "x", 3, XR_WORLD_REACH);
    check_vertex_range(file, vertices, "u", 2, is_grass ? XR_GRASS_UV_REACH : XR_WORLD_REACH);
    if (check_numbers(file, xr_record(model, "min_scale"), 1, XR_BONE_REACH) &&
        check_numbers(file, xr_record(model, "max_scale"), 1, XR_BONE_REACH) && is_grass)
        check_scales(file, model);
}

/* The engine looks up the models of all four layers, but only in a slot where something grows. */
static void check_slots(lint *file, const xr_node *slots, size_t count)
{
    const xr_column *const models = xr_column_named(slots->shape, "model0");
    const xr_column *const densities = xr_column_named(slots->shape, "density0");
    bool is_warned = false;
    for (size_t row = 0; count < NO_MODEL && row < slots->count; row++) {
        const uint8_t *const slot = xr_row(slots, row);
        size_t unknown = NO_MODEL;
        bool grows = false;
        for (size_t layer = 0; layer < LAYERS; layer++) {
            const size_t model = xr_u64(slot) >> models[layer].shift & NO_MODEL;
            grows |= model != NO_MODEL && xr_u16(slot + densities[layer].offset) != 0;
            unknown = model >= count ? xr_min(model, unknown) : unknown;
        }
        if (unknown == NO_MODEL || (is_warned && !grows))
            continue;
        report(file, "model_range", grows, slots,
               "slot %zu names model %zu, but there are only %zu, %s; name one of them, or %d for "
               "none",
               row, unknown, count,
               grows ? "so the game crashes" : "which is harmless only while its densities are 0",
               NO_MODEL);
        if (grows)
            return;
        is_warned = true;
    }
}

void check_details(lint *file)
{
    const xr_node *const models = xr_branch(file->root, "models");
    const xr_node *const slots = xr_record(xr_branch(file->root, "slots"), "slot");
    const size_t present = xr_count_branches(models);
    const size_t count = xr_record(models, "stored_count")
                             ? (size_t)xr_get_integer(models, "stored_count")
                             : present;
    if (!check_version(file, xr_branch(file->root, "header"), 3, 3))
        return;
    check_exact_size(file, xr_branch(file->root, "header"));
    if (present == 0 || !slots)
        REPORT(file, XR_UNREADABLE, file->root,
               "there are no %s, so the game crashes; a level without grass needs no such file",
               slots ? "models" : "slots");
    else if (count > present)
        REPORT(
            file, "table_length", models,
            "the header counts %zu models, but there are only %zu, so the game crashes; " CLEANING,
            count, present);
    else if (count >= XR_MOST_GRASS_MODELS)
        report(
            file, "model_count", count > XR_MOST_GRASS_MODELS, models,
            "there are %zu models; the game has room for %d and slots can name %d, so remove %zu",
            count, XR_MOST_GRASS_MODELS, NO_MODEL, count - NO_MODEL);
    size_t number = 0;
    XR_BRANCHES (model, models)
        if (number++ < count)
            check_detail_model(file, model);
    if (slots && present > 0 && (file->has_unknown_grass || count < present))
        check_slots(file, slots, count);
}
