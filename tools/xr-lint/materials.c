/* The physical materials of gamemtl.xr, as far as loading a model or a level depends on them. */
#include "lint.h"

#include "record/chunk.h"

enum { MATERIALS = 0x1002, MAIN = 0x1000, FLAGS = 0x1001, DYNAMIC = 1 << 8 };

static bool add_material(materials *library, xr_bytes material)
{
    const xr_bytes head = xr_top_chunk(material, MAIN), flags = xr_top_chunk(material, FLAGS);
    if (head.size < 5 || flags.size < 4 || !memchr(head.data + 4, '\0', head.size - 4))
        return false;
    xr_named *const entry = xr_names_add(&library->flags, (const char *)head.data + 4);
    if (entry)
        entry->value |= xr_u32(flags.data);
    if (xr_u32(head.data) < XR_COUNT(library->has_id))
        library->has_id[xr_u32(head.data)] = true;
    return entry != NULL;
}

bool read_materials(settings *run, xr_error *error)
{
    xr_places *const places = run->gamedata.given;
    if (!places || run->disabled[rule_named(xr_text_of("game_material")) - rules])
        return true;
    const xr_asset_file *const asset = xr_find_asset(places, "gamemtl.xr", error);
    xr_bytes bytes;
    if (!asset || !xr_read_asset(asset, &run->arena, &bytes, error))
        return !xr_failed(error);
    materials *const library = &run->library;
    library->flags.arena = &run->arena;
    xr_bytes rest = xr_top_chunk(bytes, MATERIALS);
    library->is_known = rest.size > 0;
    while (library->is_known && rest.size >= XR_HEADER_SIZE) {
        const xr_bytes material = xr_piece_at(rest).payload;
        library->is_known = add_material(library, material);
        rest =
            (xr_bytes){material.data + material.size, rest.size - XR_HEADER_SIZE - material.size};
    }
    return true;
}

void check_bone_materials(lint *file, const xr_node *bones)
{
    const materials *const library = &file->run->library;
    XR_BRANCHES (bone, library->is_known ? bones : NULL) {
        const char *const name = xr_get_string(bone, "game_material");
        const xr_named *const known = xr_names_find(&library->flags, name);
        if (name[0] && !(known && known->value & DYNAMIC))
            REPORT(file, "game_material", bone, "`%s` is not %sin gamemtl.xr", shown(file, name),
                   known ? "dynamic " : "");
    }
}

void check_face_materials(lint *file)
{
    const materials *const library = &file->run->library;
    const xr_node *const faces = library->is_known ? xr_record(file->root, "triangle") : NULL;
    for (size_t row = 0; faces && row < faces->count; row++) {
        if (!library->has_id[xr_cell(faces, row, 3)]) {
            xr_report(&file->checker, "game_material", faces, row, "gamemtl.xr has no material %d",
                      (int)xr_cell(faces, row, 3));
            return;
        }
    }
}
