/* Finds and reads the material libraries (MTL files) that an OBJ names, and looks materials up in
 * them. A library or material that is missing causes a warning, not an error. */
#include "exchange/obj_read_lists.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_LIBRARIES = 256, MOST_WARNINGS = 20 };
/* Stands in `caseless_names` for a name that several materials have. */
enum { AMBIGUOUS = INT32_MAX };

XR_PRINTF(2, 3) static void warn(xr_mtl *mtl, const char *format, ...)
{
    const xr_import *const import = mtl->import;
    if (!import->warn || mtl->warnings++ > MOST_WARNINGS)
        return;
    xr_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    /* The message quotes names from the file, which may be in Windows-1251. */
    const char *const shown = xr_is_utf8(xr_text_of(warning.text))
                                  ? warning.text
                                  : xr_to_utf8(import->arena, warning.text);
    import->warn(import->context,
                 mtl->warnings > MOST_WARNINGS ? "more warnings are not shown" : shown);
}

static xr_obj_material *new_material(const xr_mtl *mtl, const char *name)
{
    xr_obj_material *const material = XR_NEW(mtl->import->arena, xr_obj_material, 1);
    *material = (xr_obj_material){xr_plain_material(name), .scale = {1, 1}};
    return material;
}

static xr_obj_material *material_at(const xr_mtl *mtl, const xr_named *entry)
{
    xr_obj_material *const *const all = mtl->materials.items;
    return entry && entry->value && entry->value != AMBIGUOUS ? all[entry->value - 1] : NULL;
}

/* Of two materials with the same name the first is kept, unless it has no picture. */
static xr_obj_material *add_material(xr_mtl *mtl, xr_obj_material *material)
{
    const char *const name = material->look.name;
    xr_named *const exact = xr_names_add(&mtl->exact_names, name);
    xr_obj_material *const earlier = material_at(mtl, exact);
    if (earlier && !earlier->look.texture[0])
        *earlier = *material;
    if (exact->value)
        return earlier;
    XR_APPEND(mtl->import->arena, mtl->materials, material);
    exact->value = (uint32_t)mtl->exact_names.count;
    xr_named *const caseless =
        xr_names_add(&mtl->caseless_names, xr_caseless(mtl->import->arena, xr_text_of(name)));
    caseless->value = caseless->value ? AMBIGUOUS : exact->value;
    return material_at(mtl, exact);
}

/* Reads a `newmtl` and the statements under it. Returns whether another material follows. */
static bool take_material(xr_mtl *mtl, xr_mtl_library *library)
{
    const xr_text given = xr_without_quotes(xr_without_comment(library->text.values, false));
    const char *const name = xr_copy(mtl->import->arena, given.data, given.size);
    const size_t line = library->text.line;
    xr_obj_material *const material = new_material(mtl, name);
    library->odd_line = 0;
    const bool has_more = xr_read_obj_maps(library, material);
    if (library->odd_line)
        warn(mtl,
             "%s, line %zu: `%s` is taken as the picture's name; if it starts with an option, "
             "delete that, since MTL has no such option",
             library->path, library->odd_line, library->odd_path);
    const char *const texture = material->look.texture;
    const xr_obj_material *const kept = add_material(mtl, material);
    if (texture[0] && !xr_same_name(kept->look.texture, texture))
        warn(mtl,
             "%s, line %zu: the material `%.200s` is defined again with another picture; the "
             "first is used, so rename or delete one",
             library->path, line, name);
    return has_more;
}

/* An absolute path belongs to the author's machine, so the file is looked for beside the OBJ. */
static xr_text without_absolute_folder(xr_text path)
{
    const char *const end = path.data + path.size, *name = path.data;
    const bool is_absolute = path.size > 1 && (strchr("/\\", path.data[0]) || path.data[1] == ':');
    for (const char *at = path.data; is_absolute && at < end; at++)
        name = strchr("/\\:", *at) ? at + 1 : name;
    return xr_between(name, end);
}

static bool read_library(xr_mtl *mtl, xr_text name, xr_error *cause)
{
    const xr_import *const import = mtl->import;
    const char *const path = xr_copy(import->arena, name.data, name.size);
    xr_bytes bytes;
    xr_mtl_library library = {import, .path = path};
    xr_statements *const text = &library.text;
    if (xr_names_find(&mtl->libraries, path))
        return true;
    if (mtl->libraries.count == MOST_LIBRARIES) {
        xr_add_warning(import->warnings, 1,
                       "material libraries past the limit of 256 are left out");
        return true;
    }
    xr_names_add(&mtl->libraries, path);
    if (!xr_read_beside(import, path, &bytes, cause) || !xr_plain_text(bytes, &text->rest, cause))
        return false;
    mtl->has_library = true;
    library.is_from_blender = text->rest.size > 9 && memcmp(text->rest.data, "# Blender", 9) == 0;
    for (bool has_more = xr_next_statement(text); has_more;)
        has_more = xr_is_any_case(text->keyword, "newmtl") ? take_material(mtl, &library)
                                                           : xr_next_statement(text);
    xr_buffer_free(&text->joined);
    return true;
}

/* Names may hold spaces, so in a list a name ends with its closing quote or with `.mtl`. */
static xr_text next_library(xr_text *rest)
{
    *rest = xr_trim(*rest);
    const char *const start = rest->data, *const end = start + rest->size;
    const char *const quote =
        rest->size > 1 && *start == '"' ? memchr(start + 1, '"', rest->size - 1) : NULL;
    if (quote) {
        *rest = xr_between(quote + 1, end);
        return xr_between(start + 1, quote);
    }
    for (xr_text word; (word = xr_next_word(rest)).size > 0;)
        if (word.size >= 4 && xr_is_any_case((xr_text){rest->data - 4, 4}, ".mtl"))
            break;
    return xr_between(start, rest->data);
}

void xr_read_mtl_libraries(xr_mtl *mtl, const xr_statements *statement)
{
    const xr_text whole = xr_without_comment(statement->values, true);
    xr_text rest = whole, after_first = whole;
    next_library(&after_first);
    /* One name, such as `a.mtl copy.mtl`, may look like a list. */
    if (after_first.size > 0 && read_library(mtl, whole, &(xr_error){0}))
        return;
    for (xr_text name; (name = next_library(&rest)).size > 0;) {
        xr_error cause = {0};
        if (read_library(mtl, without_absolute_folder(name), &cause))
            continue;
        mtl->lacks_library = true;
        warn(mtl,
             "line %zu: the material library `%.*s` cannot be read: %s. Textures are named "
             "after their materials; for the right names, put the library beside the OBJ",
             statement->line, XR_SHOW(name), cause.text);
    }
}

static void name_after_material(xr_mtl *mtl, xr_material *look, const char *name, size_t line)
{
    const bool is_defined = !look->is_undefined;
    look->texture = xr_asset_of_name(mtl->import, xr_text_of(name));
    /* Programs write these for a face without a material. They name no texture. */
    if (xr_word_index("untextured,none,(null)", xr_text_of(look->texture)) >= 0)
        look->texture = "";
    if (!look->texture[0])
        return;
    look->is_texture_given |= !is_defined || strchr(look->texture, '\\');
    if (is_defined || (mtl->has_library && !mtl->lacks_library))
        warn(mtl, "line %zu: the material `%.200s` %s, so its texture is named after it; %s", line,
             name, is_defined ? "has no map_Kd" : "is in no material library",
             is_defined ? "if that is wrong, give it a picture" : "check its spelling");
}

const xr_obj_material *xr_use_obj_material(xr_mtl *mtl, const char *name, size_t line)
{
    const xr_named *const exact = xr_names_find(&mtl->exact_names, name);
    const char *const key = xr_caseless(mtl->import->arena, xr_text_of(name));
    xr_obj_material *known =
        material_at(mtl, exact ? exact : xr_names_find(&mtl->caseless_names, key));
    if (!known) {
        known = add_material(mtl, new_material(mtl, name));
        known->look.is_undefined = true;
    }
    if (known->is_used)
        return known;
    known->is_used = true;
    XR_APPEND(mtl->import->arena, mtl->used, &known->look);
    xr_add_warning(mtl->import->warnings, known->other_maps,
                   "bump, specular and other maps are left out, since a surface has one texture");
    xr_add_warning(mtl->import->warnings, known->other_options,
                   "the map options -clamp, -mm, -t and -s 0 are left out");
    if (!known->look.texture[0])
        name_after_material(mtl, &known->look, name, line);
    known->needs_uv = known->look.texture[0];
    return known;
}
