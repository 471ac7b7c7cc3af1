/* xr-png2grass makes a .details in four steps. It pairs the models of a folder with their pictures
 * (models.c), and turns the pictures into the layers of the slots (layers.c). With --level it reads
 * the level (level.c), finds the ground of each slot (ground.c), and sets the slot's heights and
 * light from that (refit.c). All else comes from the original, the file that was taken apart. */
#ifndef XR_PNG2GRASS_GRASS_H
#define XR_PNG2GRASS_GRASS_H

#include "cli/gamedata.h"
#include "convert/grass_files.h"
#include "model/rays.h"

typedef struct {
    const char *path, *picture;
    size_t old_number; /* its number in the original, going by its name; or SIZE_MAX */
} grass_model;

typedef struct {
    grass_model *items;
    size_t count;
} grass_models;

/* Finds the models among the files, and sorts them: those of the original, then the rest by name.
 * Fails if there are more than `most`. */
bool find_models(xr_job *job, xr_strings files, size_t most, grass_models *models);
/* Reads the models, and makes them the contents of the branch `models`. */
bool put_models(xr_job *job, grass_models models, xr_tree *tree);

/* Sets the models and densities of the slots. A grid that has no slots yet gets them. `origin` says
 * what gave the grid its size, and ends the message about a picture of another size. */
bool paint_layers(xr_job *job, grass_models models, const char *origin, xr_slot_grid *grid);
bool has_grass(const xr_slot_grid *grid, const xr_grass_slot *slot);

typedef struct {
    xr_vec3 corners[3];
} ground_triangle;

typedef struct {
    const char *folder;
    xr_extent box; /* of all its collision */
    struct {
        ground_triangle *items;
        size_t count;
    } ground; /* the triangles that a plant could stand on */
    const xr_ray_tree *casters;
    xr_vec3 sun_direction;
} grass_level;

bool load_level(xr_job *job, xr_gamedata *gamedata, const char *path, grass_level *level);
/* Lays a new grid over the level, as the level editor does. It has no slots yet. */
xr_slot_grid grid_over(const grass_level *level);

/* Version 3 stores a slot's bottom in steps above a fixed depth, and its top in steps above that.
 */
#define LOWEST_GROUND (-200.0)
#define BASE_STEP 0.2
#define HEIGHT_STEP 0.1
enum { LAST_BASE = 4095, LAST_HEIGHT = 255, QUARTERS = 4 };

typedef struct {
    float low, high; /* `low` is above `high` if the slot has no ground */
    bool has_other_floors;
    /* A point on the ground in each quarter of the slot that has some, with the normal there. */
    size_t point_count;
    xr_vec3 points[QUARTERS], normals[QUARTERS];
} slot_ground;

typedef struct {
    const grass_level *level;
    const xr_slot_grid *grid;
    bool prefers_highest;
    /* It is called once for each slot, in order, and may change that slot. */
    void (*visit)(void *context, xr_grass_slot *slot, const slot_ground *ground);
    void *context;
} ground_search;

void find_ground(xr_arena *arena, const ground_search *search);
/* Returns false if the slot's heights say that it has no ground. */
bool get_heights(const xr_slot_grid *grid, const xr_grass_slot *slot, float *bottom, float *top);

/* Sets the heights and the light of all slots. Fails if none has ground. */
bool refit(xr_job *job, const grass_level *level, bool prefers_highest, const xr_slot_grid *grid);
/* Without a level, gives some light to the grass that was painted where the original had none, and
 * warns of grass that has no ground. `before` is the grid as the original has it. */
void settle_new_grass(xr_job *job, const xr_slot_grid *before, const xr_slot_grid *grid);

#endif
