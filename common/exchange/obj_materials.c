/* The materials of MTL files, and the one that each part of an OBJ gets. */
#include "exchange/obj_parts.h"

#include "base/parse_number.h"
#include "formats/edit.h"

/* map_Ka and map_d are not among these, since programs repeat the picture of map_Kd in them. */
#define OTHER_MAPS                                                                                 \
    "bump,map_bump,norm,disp,map_disp,decal,refl,map_refl,map_Ks,map_Ns,map_Ke,map_Pr,map_Pm,"     \
    "map_Ps"

#define PLAIN_MATERIAL ((xr_obj_material){.shader = "", .scale = {1, 1}})

typedef struct {
    const char *name;
    size_t most_numbers; /* 0 if it takes one word */
    float usual[3];
} map_option;

enum { SCALE, OFFSET, CLAMP };
/* The number of a caseless name that several materials have. */
enum { AMBIGUOUS = INT32_MAX };

static const map_option map_options[] = {
    [SCALE] = {"-s", 3, {1, 1, 1}},
    [OFFSET] = {"-o", 3, {0}},
    [CLAMP] = {.name = "-clamp"},
    {"-t", 3, {0}},
    {"-mm", 2, {0, 1}},
    {.name = "-bm"},
    {.name = "-blendu"},
    {.name = "-blendv"},
    {.name = "-boost"},
    {.name = "-cc"},
    {.name = "-colorspace"},
    {.name = "-imfchan"},
    {.name = "-texres"},
    {.name = "-type"},
};

static const map_option *option_named(xr_text word)
{
    for (size_t i = 0; i < XR_COUNT(map_options); i++)
        if (xr_is_any_case(word, map_options[i].name))
            return &map_options[i];
    return NULL;
}

/* Takes the option's values off `rest`. */
static void take_option(xr_obj_material *material, const map_option *option, xr_text *rest)
{
    if (option->most_numbers == 0) {
        const bool is_on = xr_is_any_case(xr_next_word(rest), "on");
        material->other_options += is_on && option == &map_options[CLAMP];
        return;
    }
    float values[] = {option->usual[0], option->usual[1], option->usual[2]};
    double number = 0;
    xr_text ahead = *rest;
    for (size_t i = 0;
         i < option->most_numbers && xr_parse_double(xr_next_word(&ahead), &number) == XR_PARSED;
         i++) {
        material->other_options += !(fabs(number) < 1e9);
        if (fabs(number) < 1e9)
            values[i] = (float)number;
        *rest = ahead;
    }
    /* A scale of 0 would draw the whole surface in the colour of one pixel. */
    if (option == &map_options[SCALE] && values[0] != 0 && values[1] != 0)
        memcpy(material->scale, values, sizeof material->scale);
    else if (option == &map_options[OFFSET])
        memcpy(material->offset, values, sizeof material->offset);
    else
        material->other_options += values[0] != option->usual[0] || values[1] != option->usual[1];
}

/* Returns the picture's path. Options come before it, or after it as Maya writes some. */
static xr_text take_options(xr_obj_material *material, xr_text rest)
{
    xr_text path = {rest.data, 0};
    bool is_quoted = false;
    for (xr_text word; (word = xr_next_word(&rest)).size > 0;) {
        const map_option *const option = is_quoted ? NULL : option_named(word);
        if (option) {
            take_option(material, option, &rest);
            continue;
        }
        path = xr_between(path.size > 0 ? path.data : word.data, rest.data);
        is_quoted = path.data[0] == '"' && (path.size == 1 || path.data[path.size - 1] != '"');
    }
    return path;
}

static void take_picture(xr_obj *obj, xr_obj_material *material, const char *library,
                         const xr_statements *text)
{
    const xr_text path = take_options(material, xr_without_comment(text->values, true));
    const char *const texture = xr_texture_at(obj->import, xr_without_quotes(path));
    if (path.size > 0 && path.data[0] == '-' && memchr(path.data, ' ', path.size))
        xr_obj_warn(obj,
                    "%s, line %zu: `%.*s` is taken as the picture's name; if it starts with an "
                    "option, delete that, since MTL has none such",
                    library, text->line, XR_SHOW(path));
    material->texture = texture[0] ? texture : material->texture;
}

static xr_obj_material *material_at(const xr_obj *obj, const xr_named *entry)
{
    xr_obj_material *const all = (void *)obj->materials.data;
    return entry && entry->value && entry->value != AMBIGUOUS && !obj->materials.failed
               ? &all[entry->value - 1]
               : NULL;
}

/* Of two materials with one name the first holds, unless it has no picture. */
static xr_obj_material *add_material(xr_obj *obj, const char *name, xr_obj_material material)
{
    xr_named *const exact = xr_names_add(&obj->exact_materials, name);
    xr_obj_material *const earlier = material_at(obj, exact);
    if (earlier && !earlier->texture)
        *earlier = material;
    if (!exact || exact->value)
        return earlier;
    xr_put(&obj->materials, &material, sizeof material);
    exact->value = (uint32_t)obj->exact_materials.count;
    xr_named *const caseless =
        xr_names_add(&obj->caseless_materials, xr_caseless(obj->import->arena, xr_text_of(name)));
    if (caseless)
        caseless->value = caseless->value ? AMBIGUOUS : exact->value;
    return material_at(obj, exact);
}

/* Takes a `newmtl` and the statements under it. False if the text ends with them. */
static bool take_material(xr_obj *obj, const char *library, xr_statements *text)
{
    const xr_import *const import = obj->import;
    const xr_text given = xr_without_quotes(xr_without_comment(text->values, false));
    const char *const name = xr_copy(import->arena, given.data, given.size);
    const size_t line = text->line;
    xr_obj_material material = PLAIN_MATERIAL;
    bool has_more = false;
    while ((has_more = xr_next_statement(text)) && !xr_is_any_case(text->keyword, "newmtl")) {
        if (xr_is_any_case(text->keyword, "map_Kd"))
            take_picture(obj, &material, library, text);
        else if (xr_is(text->keyword, "#") && xr_is(xr_next_word(&text->values), "shader"))
            material.shader = xr_with_backslashes(
                import->arena, xr_text_of(xr_game_name(import, xr_trim(text->values))));
        else
            material.other_maps += xr_word_index(OTHER_MAPS, text->keyword) >= 0;
    }
    const xr_obj_material *const kept = name ? add_material(obj, name, material) : NULL;
    if (kept && material.texture && !xr_same_name(kept->texture, material.texture))
        xr_obj_warn(
            obj,
            "%s, line %zu: the material `%.200s` is defined again with another picture; the "
            "first is used, so rename or delete one",
            library, line, name);
    return has_more;
}

void xr_read_materials(xr_obj *obj, const char *library, xr_text whole)
{
    xr_statements text = {.rest = whole};
    bool has_more = xr_next_statement(&text);
    while (has_more)
        has_more = xr_is_any_case(text.keyword, "newmtl") ? take_material(obj, library, &text)
                                                          : xr_next_statement(&text);
    xr_buffer_free(&text.joined);
}

static xr_obj_material *find_material(const xr_obj *obj, const char *name)
{
    const xr_named *const exact = xr_names_find(&obj->exact_materials, name);
    return material_at(obj, exact
                                ? exact
                                : xr_names_find(&obj->caseless_materials,
                                                xr_caseless(obj->import->arena, xr_text_of(name))));
}

/* What programs call the lack of a material gives no texture. */
static const char *texture_named_after(const xr_import *import, const char *material)
{
    const char *const texture = xr_asset_called(import, xr_text_of(material));
    return xr_word_index("untextured,none,(null)", xr_text_of(texture)) >= 0 ? "" : texture;
}

xr_obj_material xr_obj_material_of(xr_obj *obj, const xr_obj_part *part)
{
    xr_obj_material *known = find_material(obj, part->material);
    const bool is_defined = known != NULL;
    if (!known && !(known = add_material(obj, part->material, PLAIN_MATERIAL)))
        return (xr_obj_material){.texture = "", .shader = ""};
    if (known->is_reported)
        return *known;
    known->is_reported = true;
    xr_add_loss(obj->import->losses, known->other_maps,
                "bump, specular and other maps are left out, since a surface has one texture");
    xr_add_loss(obj->import->losses, known->other_options,
                "the map options -clamp, -mm, -t and -s 0 are left out");
    if (known->texture)
        return *known;
    known->texture = texture_named_after(obj->import, part->material);
    if (known->texture[0] && (is_defined || (obj->has_library && !obj->lacks_library)))
        xr_obj_warn(obj, "line %zu: the material `%.200s` %s, so its texture is named after it; %s",
                    part->line, part->material,
                    is_defined ? "has no map_Kd" : "is in no material library",
                    is_defined ? "if that is wrong, give it a picture" : "check its spelling");
    return *known;
}
