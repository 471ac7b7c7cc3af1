/* Turns the pictures into the layers of the slots. A slot whose pixels are as xr-grass2png drew
 * them keeps the layers of the original, in their order and with their way of being empty. Any
 * other slot gets its densest models. The pictures are read one at a time. */
#include "grass.h"

#include "base/cleanup.h"

/* What the pictures so far say about one slot. */
typedef struct {
    uint16_t models[XR_SLOT_LAYERS], densities[XR_SLOT_LAYERS]; /* the densest first */
    bool is_changed, has_lost_some;
} painted_slot;

typedef struct {
    xr_job *job;
    xr_slot_grid *grid;
    const char *origin;
    painted_slot *painted;
    size_t new_numbers[UINT8_MAX + 1]; /* by the number in the original; SIZE_MAX if it is gone */
    xr_arena pixels;
} painting;

static uint32_t sum_of_corners(uint16_t densities)
{
    uint32_t sum = 0;
    for (; densities; densities >>= 4)
        sum += densities & XR_FULL_DENSITY;
    return sum;
}

/* Of two models that are as dense, the earlier stays in front. */
static void add_layer(painted_slot *slot, uint16_t model, uint16_t densities)
{
    slot->has_lost_some |= slot->densities[XR_SLOT_LAYERS - 1] != 0;
    for (size_t layer = XR_SLOT_LAYERS;
         layer > 0 && sum_of_corners(slot->densities[layer - 1]) < sum_of_corners(densities);
         layer--) {
        if (layer < XR_SLOT_LAYERS) {
            slot->models[layer] = slot->models[layer - 1];
            slot->densities[layer] = slot->densities[layer - 1];
        }
        slot->models[layer - 1] = model;
        slot->densities[layer - 1] = densities;
    }
}

static bool load_picture(painting *work, const grass_model *model, xr_image *image)
{
    xr_job *const job = work->job;
    const xr_slot_grid *const grid = work->grid;
    if (!model->picture)
        return xr_fail(&job->error,
                       "%s has no picture; paint where it grows in a PNG, TGA or JPEG file of the "
                       "same name and %zux%zu pixels, or remove the model",
                       xr_base_name(model->path), 2 * grid->columns, 2 * grid->rows);
    const char *const name = xr_base_name(model->picture);
    xr_bytes bytes;
    xr_picture picture;
    xr_error cause = {0};
    xr_arena_reset(&work->pixels);
    if (!xr_read_file(&work->pixels, model->picture, &bytes, &job->error))
        return false;
    if (!xr_read_picture(bytes, &work->pixels, &picture, &cause))
        return xr_fail(&job->error, "%s: %s", name, cause.text);
    if (picture.doubt)
        xr_say(job, "%s: %s", name, picture.doubt);
    *image = picture.image;
    return (image->width == 2 * grid->columns && image->height == 2 * grid->rows) ||
           xr_fail(&job->error, "%s has %ux%u pixels, but needs %zux%zu, one for each metre of %s",
                   name, image->width, image->height, 2 * grid->columns, 2 * grid->rows,
                   work->origin);
}

/* This waits for the first picture, so that a wrong one is refused before a large grid is made. */
static void make_slots(painting *work)
{
    xr_slot_grid *const grid = work->grid;
    const size_t count = grid->columns * grid->rows;
    work->painted = XR_NEW(work->job->arena, painted_slot, count);
    if (grid->slots)
        return;
    grid->slots = XR_NEW(work->job->arena, xr_grass_slot, count);
    for (size_t i = 0; i < count; i++)
        for (size_t layer = 0; layer < XR_SLOT_LAYERS; layer++)
            grid->slots[i].models[layer] = xr_no_grass_model(grid->version);
}

static bool add_picture(painting *work, const grass_model *model, size_t number)
{
    const xr_slot_grid *const grid = work->grid;
    xr_image image = {0};
    if (!load_picture(work, model, &image))
        return false;
    const bool is_old = model->old_number < xr_no_grass_model(grid->version) &&
                        work->new_numbers[model->old_number] == SIZE_MAX;
    if (is_old)
        work->new_numbers[model->old_number] = number;
    if (!work->painted)
        make_slots(work);
    bool grows = false, is_changed = false;
    for (size_t row = 0, i = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++, i++) {
            const uint16_t densities = xr_densities_in_picture(&image, column, row);
            if (densities)
                add_layer(&work->painted[i], (uint16_t)number, densities);
            if (densities !=
                (is_old ? xr_densities_of_model(&grid->slots[i], model->old_number) : 0))
                work->painted[i].is_changed = is_changed = true;
            grows |= densities != 0;
        }
    }
    if (!grows && (is_changed || !is_old))
        xr_say(work->job, "%s is all black or transparent, so its model grows nowhere",
               xr_base_name(model->picture));
    return true;
}

static void set_layers(const painting *work, const painted_slot *painted, xr_grass_slot *slot)
{
    const uint16_t none = xr_no_grass_model(work->grid->version);
    for (size_t layer = 0; layer < XR_SLOT_LAYERS; layer++) {
        uint16_t *const model = &slot->models[layer], *const densities = &slot->densities[layer];
        if (painted->is_changed) {
            *densities = painted->densities[layer];
            *model = *densities ? painted->models[layer] : none;
        } else if (*model != none && work->new_numbers[*model] == SIZE_MAX) {
            *densities = 0;
            *model = none;
        } else if (*model != none) {
            *model = (uint16_t)work->new_numbers[*model];
        }
    }
}

bool paint_layers(xr_job *job, grass_models models, const char *origin, xr_slot_grid *grid)
{
    painting work = {job, grid, origin, .painted = NULL};
    for (size_t i = 0; i < XR_COUNT(work.new_numbers); i++)
        work.new_numbers[i] = SIZE_MAX;
    xr_push_cleanup(xr_release_arena, &work.pixels);
    bool done = true;
    for (size_t i = 0; done && i < models.count; i++)
        done = add_picture(&work, &models.items[i], i);
    xr_pop_cleanup();
    size_t crowded = 0;
    for (size_t i = 0; done && work.painted && i < grid->columns * grid->rows; i++) {
        set_layers(&work, &work.painted[i], &grid->slots[i]);
        crowded += work.painted[i].has_lost_some;
    }
    xr_say_count(job, crowded,
                 "slots have more than 4 models painted, and keep only the 4 densest");
    return done;
}

bool has_grass(const xr_slot_grid *grid, const xr_grass_slot *slot)
{
    for (size_t layer = 0; layer < XR_SLOT_LAYERS; layer++)
        if (slot->models[layer] != xr_no_grass_model(grid->version) && slot->densities[layer])
            return true;
    return false;
}
