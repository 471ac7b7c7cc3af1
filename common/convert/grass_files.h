/* The files into which a level's grass is taken apart: a .dm file and a grey picture for each
 * model, and a copy of the .details for all that the pictures do not show. xr-grass2png writes
 * them, xr-png2grass reads them, and xr-join reads the models. */
#ifndef XR_CONVERT_GRASS_FILES_H
#define XR_CONVERT_GRASS_FILES_H

#include "cli/job.h"
#include "formats/grass_grid.h"
#include "texture/picture.h"

#define XR_ORIGINAL_GRASS "original.details"
/* The model's number follows this, in the names of its two files. */
#define XR_GRASS_MODEL_PREFIX "model_"

/* Returns the number after the last `_` of a file's name, as in level_12.dm, or SIZE_MAX. */
size_t xr_grass_model_number(const char *path);
/* Packs a model of a .details as a .dm file, whose bytes belong to the job's encoder. */
bool xr_pack_grass_model(xr_job *job, const xr_node *model, xr_file *dm, xr_error *error);
/* Makes the model of a decoded .dm the contents of `model`, which is a branch of a .details. Warns
 * if the game could not draw it as grass. */
void xr_set_grass_model(xr_job *job, xr_tree *tree, xr_node *model, const xr_file *dm);

/* A picture has one pixel for each corner of each slot, with north at the top. This fails if it
 * would be too large. */
bool xr_check_grid_fits_picture(const xr_slot_grid *grid, xr_error *error);
/* Both take a picture of that size, and the slot's place in the grid. */
void xr_draw_densities(const xr_image *picture, size_t column, size_t row, uint16_t densities);
uint16_t xr_densities_in_picture(const xr_image *picture, size_t column, size_t row);

#endif
