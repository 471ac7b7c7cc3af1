#include "formats/grass_grid.h"

#define MODELS "@24 u16 model0 model1 model2 model3 "
#define DENSITIES "@32 density0 density1 density2 density3 "

_Static_assert(offsetof(xr_grass_slot, y_base) == 10 && offsetof(xr_grass_slot, models) == 24 &&
                   sizeof(xr_grass_slot) == 40,
               "spec_of describes this structure");

/* Describes xr_grass_slot with the columns of one version, in the order of that version's. */
static const char *spec_of(const xr_slot_grid *grid)
{
    return grid->version == 2 ? "f32 y_bottom y_top " MODELS DENSITIES "@8 light"
                              : "@10 u16 y_base y_height " MODELS
                                "@14 sun hemi red green blue " DENSITIES;
}

uint16_t xr_densities_of_model(const xr_grass_slot *slot, size_t model)
{
    size_t densities = 0;
    for (size_t layer = 0; layer < XR_SLOT_LAYERS; layer++) {
        if (slot->models[layer] != model)
            continue;
        for (size_t corner = XR_FULL_DENSITY; corner <= UINT16_MAX; corner <<= 4)
            densities =
                (densities & ~corner) | xr_max(densities & corner, slot->densities[layer] & corner);
    }
    return (uint16_t)densities;
}

bool xr_read_grass_grid(const xr_file *file, xr_slot_grid *grid, xr_error *error)
{
    const xr_node *const header = xr_branch(file->tree.root, "header");
    const xr_node *const table = xr_record(xr_branch(file->tree.root, "slots"), "slot");
    const size_t count = table ? table->count : 0;
    if (xr_failed(&file->problem))
        return xr_pass_on(error, &file->problem);
    *grid = (xr_slot_grid){
        xr_get_integer(header, "version"),        xr_get_integer(header, "offset_x"),
        xr_get_integer(header, "offset_z"),       (size_t)xr_get_integer(header, "size_x"),
        (size_t)xr_get_integer(header, "size_z"), XR_NEW(file->tree.arena, xr_grass_slot, count)};
    if (count == 0)
        return xr_fail(error, "the grid has no slots, so there is nowhere for grass to grow");
    if (count != grid->columns * grid->rows)
        return xr_fail(error,
                       "the grid is %zu by %zu slots, but the file has %zu; correct size_x and "
                       "size_z with xr-dump and xr-pack",
                       grid->columns, grid->rows, count);
    const xr_shape *const shape = xr_shape_of(&(xr_shapes){0}, file->tree.arena, spec_of(grid));
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < shape->width; column++)
            xr_store_cell(&shape->columns[column], (uint8_t *)&grid->slots[i],
                          xr_cell(table, i, column));
    return true;
}

void xr_set_grass_slots(xr_tree *tree, const xr_slot_grid *grid)
{
    xr_node *const slots = xr_branch(tree->root, "slots");
    xr_cut_after(slots, NULL);
    xr_add_table(tree, slots, "slot", spec_of(grid), grid->slots, grid->columns * grid->rows);
}
