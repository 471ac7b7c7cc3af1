/* Reads the settings in an archive's header, above all the folder in which its files belong. */
#include "game/archive.h"

static const char *const aliases[][2] = {
    {"$fs_root$", ""},
    {"$arch_dir$", ""},
    {"$game_ai$", "gamedata\\ai\\"},
    {"$game_anims$", "gamedata\\anims\\"},
    {"$game_config$", "gamedata\\configs\\"},
    {"$game_dm$", "gamedata\\meshes\\"},
    {"$game_levels$", "gamedata\\levels\\"},
    {"$game_meshes$", "gamedata\\meshes\\"},
    {"$game_scripts$", "gamedata\\scripts\\"},
    {"$game_shaders$", "gamedata\\shaders\\"},
    {"$game_sounds$", "gamedata\\sounds\\"},
    {"$game_spawn$", "gamedata\\spawns\\"},
    {"$game_textures$", "gamedata\\textures\\"},
    {"$textures$", "gamedata\\textures\\"},
};

static xr_text without_comment(xr_text line)
{
    bool quoted = false;
    size_t size = 0;
    for (; size < line.size && line.data[size] != '\r' && (quoted || line.data[size] != ';');
         size++)
        quoted ^= line.data[size] == '"';
    return (xr_text){line.data, size};
}

bool xr_next_header_value(xr_text *rest, xr_text *key, xr_text *value)
{
    while (rest->data) {
        *value = without_comment(xr_next_piece(rest, '\n'));
        *key = xr_trim(xr_next_piece(value, '='));
        if (value->data) {
            *value = xr_trim(*value);
            return true;
        }
    }
    return false;
}

xr_text xr_header_value(xr_text header, const char *wanted)
{
    for (xr_text key, value; xr_next_header_value(&header, &key, &value);)
        if (xr_is_any_case(key, wanted))
            return value;
    return xr_text_of("");
}

const char *xr_entry_point(xr_text header, xr_arena *arena)
{
    xr_text path = xr_header_value(header, "entry_point");
    const xr_text alias = xr_next_piece(&path, '\\');
    const char *start = "gamedata\\";
    for (size_t i = 0; i < XR_COUNT(aliases); i++)
        if (xr_is_any_case(alias, aliases[i][0]))
            start = aliases[i][1];
    return xr_sprintf(arena, "%s%.*s", start, XR_SHOW(path.data ? path : xr_text_of("")));
}
