/* The slots of a .details as plain structures, which are the same for both versions of the format.
 * A slot is a square of the level, and names up to four models that grow there, its layers. */
#ifndef XR_FORMATS_GRASS_GRID_H
#define XR_FORMATS_GRASS_GRID_H

#include "formats/file.h"

enum { XR_SLOT_METRES = 2, XR_SLOT_LAYERS = 4, XR_FULL_DENSITY = 15 };

typedef struct {
    float y_bottom, y_top;                                  /* version 2 only */
    uint16_t light;                                         /* version 2 only */
    uint16_t y_base, y_height, sun, hemi, red, green, blue; /* version 3 only */
    uint16_t models[XR_SLOT_LAYERS];
    /* Four bits for each corner of the slot, from the lowest: south-west, south-east, north-west
     * and north-east. East is +x, and north is +z. */
    uint16_t densities[XR_SLOT_LAYERS];
} xr_grass_slot;

typedef struct {
    int64_t version;
    int64_t offset_x, offset_z; /* the column and the row that start at the level's origin */
    size_t columns, rows;
    xr_grass_slot *slots; /* row by row from the south */
} xr_slot_grid;

/* Returns the number that stands for no model in a layer, which is also how many models the slots
 * can name. */
static inline uint16_t xr_no_grass_model(int64_t version)
{
    return version == 2 ? 255 : 63;
}

/* Returns the densities at which a model grows in a slot. Two layers may name the same model. The
 * game tests all layers against one threshold, so the denser of the two counts at each corner. */
uint16_t xr_densities_of_model(const xr_grass_slot *slot, size_t model);

/* Reads the grid of a decoded .details into its arena. Fails if the file is damaged. */
bool xr_read_grass_grid(const xr_file *file, xr_slot_grid *grid, xr_error *error);
/* Makes the slots the only contents of the branch `slots`. They are not copied. */
void xr_set_grass_slots(xr_tree *tree, const xr_slot_grid *grid);

#endif
