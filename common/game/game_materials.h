/* Looks up the game materials that gamemtl.xr defines. A bone or a source surface names its
 * material, whereas a level's collision mesh stores the material's id. */
#ifndef XR_GAME_GAME_MATERIALS_H
#define XR_GAME_GAME_MATERIALS_H

#include "formats/gamemtl.h"
#include "game/places.h"

typedef struct {
    const char *name; /* in Windows-1251, as the library spells it; NULL if none was found */
    uint32_t id;
    bool is_dynamic;  /* it is for bones; a level's triangles need one that is not */
    bool is_passable; /* things move through it, as through a bush or water */
} xr_game_material;

/* Once loaded it does not change, so threads may share it. */
typedef struct {
    const xr_asset_file *file; /* NULL if the places have no gamemtl.xr */
    xr_material_index by_id;
    xr_names by_name; /* positions in `by_id.materials`, plus 1 */
} xr_game_materials;

/* Reads the gamemtl.xr of the places into the arena. Fails if that file is unreadable or damaged.
 * If there is no such file, the result is true and has no materials. */
bool xr_load_game_materials(xr_places *places, xr_arena *arena, xr_game_materials *materials,
                            xr_error *error);
/* The name is in Windows-1251, in any letter case and with either slash. */
xr_game_material xr_game_material_named(const xr_game_materials *materials, const char *name);
xr_game_material xr_game_material_with_id(const xr_game_materials *materials, uint32_t id);

#endif
