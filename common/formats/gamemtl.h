/* gamemtl.xr defines the game materials, which give a surface its physics, and pairs of materials,
 * which say what is heard and seen when two surfaces meet. */
#ifndef XR_FORMATS_GAMEMTL_H
#define XR_FORMATS_GAMEMTL_H

#include "record/tree.h"

/* Bits of a material's `material_flags`. */
enum { XR_MATERIAL_PASSABLE = 1 << 7, XR_MATERIAL_DYNAMIC = 1 << 8 };

/* A collision mesh stores the id of a material in 14 bits. */
enum { XR_MATERIAL_IDS = 1 << 14 };

/* Materials by their `material_id`, which is not their position in the list. */
typedef struct {
    xr_nodes materials;
    xr_names numbers; /* from an id in decimal to its position in `materials`, plus 1 */
} xr_material_index;

xr_material_index xr_index_materials(xr_arena *arena, const xr_node *root);
/* Returns the first material with this id, as the game does, or NULL. */
xr_node *xr_indexed_material(const xr_material_index *index, uint32_t id);
/* Returns the first (0) or second (1) material of a pair, or NULL if the library lacks it. */
xr_node *xr_material_of_pair(const xr_material_index *index, const xr_node *pair, size_t side);

#endif
