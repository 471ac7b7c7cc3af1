#include "game/game_materials.h"

#include "game/references.h"

bool xr_load_game_materials(xr_places *places, xr_arena *arena, xr_game_materials *materials,
                            xr_error *error)
{
    *materials = (xr_game_materials){0};
    const xr_asset_file *const asset = xr_find_asset(places, "gamemtl.xr", error);
    if (!asset)
        return !xr_failed(error);
    xr_file file;
    if (!xr_load_asset(asset, XR_FORMATS(&xr_gamemtl_format), arena, &file, error))
        return false;
    *materials =
        (xr_game_materials){asset, xr_index_materials(arena, file.tree.root), {.arena = arena}};
    const xr_nodes list = materials->by_id.materials;
    for (size_t i = list.count; i-- > 0;) /* of two with one name, the game finds the first */
        if (xr_record(list.items[i], "name"))
            xr_names_add(&materials->by_name, xr_get_string(list.items[i], "name"))->value =
                (uint32_t)i + 1;
    return true;
}

static xr_game_material material_from(const xr_node *branch)
{
    const int64_t flags = xr_get_integer(branch, "material_flags");
    return (xr_game_material){.name = branch ? xr_get_string(branch, "name") : NULL,
                              .id = (uint32_t)xr_get_integer(branch, "material_id"),
                              .is_dynamic = (flags & XR_MATERIAL_DYNAMIC) != 0,
                              .is_passable = (flags & XR_MATERIAL_PASSABLE) != 0};
}

xr_game_material xr_game_material_named(const xr_game_materials *materials, const char *name)
{
    const xr_named *const found = xr_names_find(&materials->by_name, name);
    return material_from(found ? materials->by_id.materials.items[found->value - 1] : NULL);
}

xr_game_material xr_game_material_with_id(const xr_game_materials *materials, uint32_t id)
{
    return material_from(xr_indexed_material(&materials->by_id, id));
}
