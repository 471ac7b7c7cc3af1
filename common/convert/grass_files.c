#include "convert/grass_files.h"

#include "base/parse_number.h"
#include "base/path.h"
#include "formats/dm.h"
#include "game/engine_limits.h"

#include <math.h>

enum { CORNERS = 4, GREY_STEP = UINT8_MAX / XR_FULL_DENSITY };

size_t xr_grass_model_number(const char *path)
{
    const char *const mark = strrchr(xr_base_name(path), '_');
    const xr_text digits =
        mark ? (xr_text){mark + 1, strspn(mark + 1, "0123456789")} : (xr_text){0};
    int64_t number = 0;
    return mark && digits.data + digits.size == xr_extension(path) &&
                   xr_parse_integer(digits, 0, INT32_MAX, &number) == XR_PARSED
               ? (size_t)number
               : SIZE_MAX;
}

bool xr_pack_grass_model(xr_job *job, const xr_node *model, xr_file *dm, xr_error *error)
{
    xr_tree tree;
    xr_copy_detail_model(&tree, xr_start_records(&tree, job->arena, &xr_dm_format), model);
    return xr_pack_tree(tree.root, job->arena, job->encoder, dm, error);
}

/* Returns NULL if nothing is wrong. A .dm may be meant for rain or lightning, which allow more. */
static const char *fault_as_grass(xr_arena *arena, const xr_node *model)
{
    const xr_node *const vertices = xr_record(model, "vertex");
    if (!vertices || !xr_record(model, "triangle"))
        return "it has no triangles to draw; export it again";
    if (vertices->count > XR_MOST_GRASS_VERTICES)
        return xr_sprintf(arena,
                          "it has %u vertices, and the game can draw grass of only %d; simplify it",
                          vertices->count, XR_MOST_GRASS_VERTICES);
    for (size_t i = 0; i < vertices->count; i++)
        if (fabsf(xr_cell_float(vertices, i, 3)) > XR_GRASS_UV_REACH ||
            fabsf(xr_cell_float(vertices, i, 4)) > XR_GRASS_UV_REACH)
            return xr_sprintf(
                arena,
                "the game clamps the UVs of grass to %d either way from 0, and vertex "
                "%zu is beyond that; unwrap it again",
                XR_GRASS_UV_REACH, i);
    return NULL;
}

void xr_set_grass_model(xr_job *job, xr_tree *tree, xr_node *model, const xr_file *dm)
{
    xr_cut_after(model, NULL);
    xr_copy_detail_model(tree, model, dm->tree.root);
    const char *const fault = fault_as_grass(job->arena, model);
    if (fault)
        xr_say(job, "%s", fault);
}

bool xr_check_grid_fits_picture(const xr_slot_grid *grid, xr_error *error)
{
    return xr_max(grid->columns, grid->rows) <= XR_LONGEST_PICTURE_SIDE / 2 ||
           xr_fail(error,
                   "the grid is %zu by %zu slots of %d m, and a picture can show at most %d each "
                   "way; the level must be smaller",
                   grid->columns, grid->rows, XR_SLOT_METRES, XR_LONGEST_PICTURE_SIDE / 2);
}

static uint8_t *pixel_of(const xr_image *picture, size_t column, size_t row, size_t corner)
{
    const size_t x = 2 * column + corner % 2, y = picture->height - 1 - (2 * row + corner / 2);
    return picture->rgba + 4 * (y * picture->width + x);
}

void xr_draw_densities(const xr_image *picture, size_t column, size_t row, uint16_t densities)
{
    for (size_t corner = 0; corner < CORNERS; corner++) {
        uint8_t *const pixel = pixel_of(picture, column, row, corner);
        memset(pixel, (densities >> 4 * corner & XR_FULL_DENSITY) * GREY_STEP, 3);
        pixel[3] = UINT8_MAX;
    }
}

/* A colour counts by its brightness, in the weights of Rec. 601, as if it lay on black. */
static uint32_t density_of(const uint8_t *pixel)
{
    const uint32_t step = 1000 * UINT8_MAX * GREY_STEP;
    return ((299U * pixel[0] + 587U * pixel[1] + 114U * pixel[2]) * pixel[3] + step / 2) / step;
}

uint16_t xr_densities_in_picture(const xr_image *picture, size_t column, size_t row)
{
    uint32_t densities = 0;
    for (size_t corner = 0; corner < CORNERS; corner++)
        densities |= density_of(pixel_of(picture, column, row, corner)) << 4 * corner;
    return (uint16_t)densities;
}
