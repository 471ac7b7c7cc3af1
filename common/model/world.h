/* Levels, their side files and editor scenes, added to a model in world space. */
#ifndef XR_MODEL_WORLD_H
#define XR_MODEL_WORLD_H

#include "model/model.h"

/* Of the vertices, and of the triangles, that a level's visuals may take from its buffers. */
enum { XR_LARGEST_LEVEL = 1 << 25 };

/* The roots of a `level` with sound geometry and of its level.geom. Each sector gets a mesh for
 * each shader; trees, lights and glows are placements. `strays` counts the drawn visuals that no
 * sector leads to, which are read too. */
bool xr_read_level(xr_model *model, xr_arena *arena, const xr_node *level, const xr_node *geom,
                   size_t *strays, xr_error *error);
/* A step of that. It and the rest leave the arena `failed` without memory. */
void xr_read_level_lights(xr_model *model, xr_arena *arena, const xr_node *level);
/* Those of a level or of an editor scene. */
void xr_read_portals(xr_model *model, xr_arena *arena, const xr_node *root);

/* A .cform with sound geometry: a mesh for each material. */
void xr_read_collision(xr_model *model, xr_arena *arena, const xr_node *root);
/* A .hom or .som. */
void xr_read_occluders(xr_model *model, xr_arena *arena, const xr_node *root);
/* An .err. */
void xr_read_faults(xr_model *model, xr_arena *arena, const xr_node *root);
/* A .details: a square on top of each slot in which something grows. */
void xr_read_grass_slots(xr_model *model, xr_arena *arena, const xr_node *root);

/* A placement for each object of a .part, .group or .level, none with a model yet. */
void xr_read_editor_scene(xr_model *model, xr_arena *arena, const xr_node *root);

#endif
