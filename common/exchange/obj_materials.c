#include "exchange/obj_parts.h"

#include "base/parse_number.h"
#include "formats/edit.h"

enum { MOST_LIBRARIES = 256 };

/* The options before a map's file: each has one word, and some up to two more numbers. */
static xr_text without_options(xr_text values)
{
    while (values.size > 0 && values.data[0] == '-') {
        xr_text rest = values;
        xr_next_word(&rest);
        xr_next_word(&rest);
        double ignored = 0;
        for (xr_text ahead = rest; xr_parse_double(xr_next_word(&ahead), &ignored) == XR_PARSED;)
            rest = ahead;
        if (xr_trim(rest).size == 0)
            break;
        values = xr_trim(rest);
    }
    const bool is_quoted =
        values.size > 1 && values.data[0] == '"' && values.data[values.size - 1] == '"';
    return is_quoted ? (xr_text){values.data + 1, values.size - 2} : values;
}

static xr_obj_material *add_material(xr_obj *obj, xr_text name)
{
    const char *const copy = xr_copy(obj->import->arena, name.data, name.size);
    xr_named *const entry = copy ? xr_names_add(&obj->material_numbers, copy) : NULL;
    xr_obj_material *const material = entry ? xr_room(&obj->materials, sizeof *material) : NULL;
    if (!material)
        return NULL;
    *material = (xr_obj_material){NULL, ""};
    xr_filled(&obj->materials, material + 1);
    entry->value = (uint32_t)(obj->materials.size / sizeof *material);
    return material;
}

static void read_materials(xr_obj *obj, xr_text whole)
{
    const xr_import *const import = obj->import;
    xr_statements text = {.rest = whole};
    for (xr_obj_material *material = NULL; xr_next_statement(&text);) {
        if (xr_is_any_case(text.keyword, "newmtl"))
            material = add_material(obj, text.values);
        else if (material && xr_is_any_case(text.keyword, "map_Kd") && text.values.size > 0)
            material->texture = xr_texture_at(import, without_options(text.values));
        else if (material && xr_is(text.keyword, "#") &&
                 xr_is(xr_next_word(&text.values), "shader"))
            material->shader = xr_with_backslashes(
                import->arena, xr_text_of(xr_game_name(import, xr_trim(text.values))));
    }
    xr_buffer_free(&text.joined);
}

static bool read_library(xr_obj *obj, xr_text name, bool must_exist)
{
    const xr_import *const import = obj->import;
    const char *const copy = xr_copy(import->arena, name.data, name.size);
    xr_named *const known =
        copy && obj->libraries.count < MOST_LIBRARIES ? xr_names_add(&obj->libraries, copy) : NULL;
    xr_add_loss(import->losses, !known, "material libraries past the limit of 256 are left out");
    if (!known || known->value++)
        return true;
    xr_bytes bytes;
    xr_text text;
    xr_error cause = {0}, warning = {0};
    if (xr_read_beside(import, copy, &bytes, &cause) && xr_plain_text(bytes, &text, &cause)) {
        read_materials(obj, text);
        return true;
    }
    xr_fail(&warning, "%.*s: %s; textures are named after their materials", XR_SHOW(name),
            cause.text);
    if (must_exist && import->warn)
        import->warn(import->context, warning.text);
    return false;
}

/* The statement may list several, but programs also write one name with spaces in it. */
void xr_read_libraries(xr_obj *obj, xr_text names)
{
    xr_text rest = names;
    const xr_text first = xr_next_word(&rest);
    const bool may_be_list = rest.size > 0 && first.size > 4 &&
                             xr_is_any_case((xr_text){first.data + first.size - 4, 4}, ".mtl");
    if (names.size == 0 || read_library(obj, without_options(names), !may_be_list) || !may_be_list)
        return;
    for (xr_text name = first; name.size > 0; name = xr_next_word(&rest))
        read_library(obj, name, true);
}

xr_obj_material xr_obj_material_named(const xr_obj *obj, const char *name)
{
    const xr_obj_material *const all = (const void *)obj->materials.data;
    const xr_named *const known = xr_names_find(&obj->material_numbers, name);
    xr_obj_material material = known && known->value ? all[known->value - 1] : (xr_obj_material){0};
    if (!material.texture)
        material.texture = xr_asset_called(obj->import, xr_text_of(name));
    if (xr_word_index("untextured,none,(null)", xr_text_of(material.texture)) >= 0)
        material.texture = "";
    material.shader = material.shader ? material.shader : "";
    return material;
}
