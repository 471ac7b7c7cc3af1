/* Reads compiled levels, the files that go with them, and the level editor's scenes. Each function
 * takes the root of a decoded file, and adds to a neutral model in world space. */
#ifndef XR_MODEL_READ_LEVEL_H
#define XR_MODEL_READ_LEVEL_H

#include "model/model.h"

/* The limit on the vertices, and on the triangles, that a level's visuals take from its buffers. */
enum { XR_LARGEST_LEVEL = 1 << 25 };

/* Reads a `level`, which xr_has_sound_geometry has passed, with its level.geom. Each sector gets a
 * mesh for each shader; trees, lights and glows become placements. Visuals that belong to no sector
 * are read too, and counted in `strays`. */
bool xr_read_level(xr_model *model, xr_arena *arena, const xr_node *level, const xr_node *geom,
                   size_t *strays, xr_error *error);
/* Adds only the lights and glows of a `level`. */
void xr_read_level_lights(xr_model *model, xr_arena *arena, const xr_node *level);
/* Adds a mesh for each portal of a `level` or of an editor scene. */
void xr_read_portals(xr_model *model, xr_arena *arena, const xr_node *root);

/* Adds a mesh for each material of a .cform, which xr_has_sound_geometry has passed. */
void xr_read_collision(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds the faces of a .hom or .som, which block sight or sound. */
void xr_read_occluders(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds the faces, edges and points that the level compiler marked as faulty in an .err. */
void xr_read_faulty_geometry(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds a square on top of each slot of a .details in which grass grows. */
void xr_read_grass_slots(xr_model *model, xr_arena *arena, const xr_node *root);

/* Adds a placement for each object of a .part, .group or .level. The caller loads their models. */
void xr_read_editor_scene(xr_model *model, xr_arena *arena, const xr_node *root);

#endif
