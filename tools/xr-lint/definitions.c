/* Checks the shaders and game materials that models, levels and collision meshes use against the
 * game's shaders.xr and gamemtl.xr. Without -G, or if it leads to no such library, nothing is said.
 */
#include "lint.h"

#include "formats/gamemtl.h"
#include "model/compile.h"

enum { MATERIAL_COLUMN = 3 };

static xr_definition definition_of(lint *file, xr_reference_kind kind, const char *name)
{
    xr_places *const places = file->run->gamedata.given;
    return places ? xr_find_definition(&file->run->libraries, places, kind, name)
                  : (xr_definition){.verdict = XR_NO_LIBRARY};
}

static bool is_dynamic(const xr_node *material)
{
    return (xr_get_integer(material, "material_flags") & XR_MATERIAL_DYNAMIC) != 0;
}

void check_bone_materials(lint *file, const xr_node *bones)
{
    XR_BRANCHES (bone, bones) {
        const char *const name = xr_get_string(bone, "game_material");
        const xr_definition found = definition_of(file, XR_REF_GAME_MATERIAL, name);
        if (name[0] && (found.verdict == XR_UNDEFINED || (found.item && !is_dynamic(found.item))))
            report(file, "game_material", is_format(file, "ogf"), bone,
                   "the material `%s` is not %sin gamemtl.xr, so the game aborts; choose a dynamic "
                   "one, such as default_object",
                   escaped(file, name), found.item ? "dynamic " : "");
    }
}

void check_face_materials(lint *file)
{
    xr_places *const places = file->run->gamedata.given;
    const xr_node *const library =
        places ? xr_library_records(&file->run->libraries, places, XR_REF_GAME_MATERIAL) : NULL;
    const xr_node *const faces = library ? xr_record(file->root, "triangle") : NULL;
    const xr_material_index index = xr_index_materials(file->arena, library);
    bool *const is_static = XR_NEW(file->arena, bool, XR_MATERIAL_IDS);
    for (size_t row = 0; faces && row < faces->count; row++) {
        const uint32_t id = (uint32_t)xr_cell(faces, row, MATERIAL_COLUMN);
        if (id < XR_MATERIAL_IDS && is_static[id])
            continue;
        const xr_node *const material = xr_indexed_material(&index, id);
        if (id >= XR_MATERIAL_IDS || !material || is_dynamic(material)) {
            REPORT(file, "game_material", faces,
                   "triangle %zu: gamemtl.xr has no static material %u, so the game aborts; use "
                   "the gamemtl.xr that the level was compiled with",
                   row, id);
            return;
        }
        is_static[id] = true;
    }
}

/* Returns how many textures a shader needs according to the shaders.xr of the released games. */
static size_t stock_textures(const char *shader)
{
    const xr_level_shader *const known = xr_find_level_shader(shader);
    return !known || !known->needs_light_map ? 1 : xr_glob("default*", shader) ? 3 : 2;
}

/* The shaders of four classes have light maps besides their own texture. */
static size_t textures_of(const xr_node *shader)
{
    const xr_text class = xr_text_of(xr_get_string(shader, "shader_class"));
    return xr_is(class, "LM") ? 3 : xr_word_index("LM_AREF,LmEbB,BmmDold", class) >= 0 ? 2 : 1;
}

size_t check_shader(lint *file, const xr_node *shader)
{
    const xr_definition found = definition_of(file, XR_REF_SHADER, shader->text);
    if (found.verdict == XR_UNDEFINED)
        report(file, "missing_shader", !is_format(file, "object"), shader,
               "the shader `%s` is not in shaders.xr and has no script, so the game %s; %s",
               escaped(file, shader->text),
               file->game->aborts_without_texture_or_shader ? "aborts" : "uses a stub",
               found.other_case ? "write it in the letter case that it has in shaders.xr"
                                : "correct the name, or name the place that has it with -G");
    return found.verdict >= XR_UNDEFINED ? textures_of(found.item) : stock_textures(shader->text);
}
