#include "exchange/material.h"

#include "compress/crc32.h"

/* Materials choose their textures' names in this order. */
enum { GIVEN_PICTURE, PLAIN_PICTURE, GIVEN_COLOUR, OTHER, TURNS };

bool xr_is_dds(const xr_picture_file *picture)
{
    return picture && picture->path && xr_glob("*.dds", picture->path);
}

xr_material xr_plain_material(const char *name)
{
    xr_material material = {name, "", "", .colour = {1, 1, 1}, .cutoff = 0.5F};
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++)
        material.maps[kind].factor = kind == XR_MAP_METAL ? 0 : 1;
    return material;
}

const char *xr_shader_for(xr_transparency transparency, bool skeletal)
{
    if (transparency == XR_ALPHA_TESTED)
        return skeletal ? "models\\model_aref" : "def_shaders\\def_aref";
    if (transparency == XR_BLENDED)
        return skeletal ? "models\\transparent" : "def_shaders\\def_trans";
    return "";
}

bool xr_is_tinted(const xr_material *material)
{
    return material->colour[0] != 1 || material->colour[1] != 1 || material->colour[2] != 1;
}

/* 3D programs give a new material some light grey. */
bool xr_only_names_texture(const xr_material *material)
{
    const float *const colour = material->colour;
    return material->is_texture_given && !material->maps[XR_MAP_COLOUR].picture &&
           colour[0] == colour[1] && colour[1] == colour[2] && colour[0] >= 0.5F;
}

static const char *key_of_picture(xr_arena *arena, xr_picture_file *picture)
{
    if (!picture)
        return "";
    if (picture->bytes.size == 0)
        return xr_caseless(arena, xr_text_of(picture->path ? picture->path : picture->label));
    if (!picture->key)
        picture->key =
            xr_sprintf(arena, "%zu:%08x", picture->bytes.size, xr_crc32(0, picture->bytes));
    return picture->key;
}

static const char *key_of_map(xr_arena *arena, xr_material_map map)
{
    return xr_sprintf(arena, "%s %d %.4g\n", key_of_picture(arena, map.picture), map.channel,
                      (double)map.factor);
}

/* The names of users' textures are made from these texts, so their form must not change. */
xr_material_keys xr_keys_of_material(xr_arena *arena, const xr_material *material)
{
    const float *const colour = material->colour;
    xr_material_keys keys = {
        xr_sprintf(arena, "%s %.4g %.4g %.4g %d\n",
                   key_of_picture(arena, material->maps[XR_MAP_COLOUR].picture), (double)colour[0],
                   (double)colour[1], (double)colour[2],
                   material->is_colour_srgb && xr_is_tinted(material)),
        "", material->is_glossiness ? "glossiness\n" : ""};
    if (material->transparency != XR_OPAQUE)
        keys.alpha =
            xr_sprintf(arena, "%s%.4g\n", key_of_map(arena, material->maps[XR_MAP_OPACITY]),
                       material->transparency == XR_BLENDED ? -1 : (double)material->cutoff);
    for (size_t kind = XR_MAP_OCCLUSION; kind < XR_MAP_KINDS; kind++)
        keys.rest = xr_sprintf(arena, "%s%s", keys.rest, key_of_map(arena, material->maps[kind]));
    return keys;
}

/* Unlike a count, a checksum does not depend on the other materials, or on the input's name. */
static const char *with_checksum(xr_arena *arena, const char *name, const xr_material *material)
{
    const xr_material_keys keys = xr_keys_of_material(arena, material);
    const char *const all = xr_sprintf(arena, "%s%s%s", keys.colour, keys.alpha, keys.rest);
    return xr_sprintf(arena, "%s_%08x", name,
                      xr_crc32(0, (xr_bytes){(const uint8_t *)all, strlen(all)}));
}

/* Windows forbids these characters in a file's name, and the game ends the name at a comma. */
static const char *usable_name(const xr_import *import, const xr_material *material)
{
    if (!material->texture[0])
        return material->is_undefined ? "untextured"
                                      : with_checksum(import->arena, "material", material);
    char *const name = xr_sprintf(import->arena, "%s", material->texture);
    for (char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || strchr("<>:\"|?*,", *at))
            *at = '_';
    xr_add_warning(import->warnings, strcmp(name, material->texture) != 0,
                   "texture names get _ for a comma, or a character that Windows forbids");
    return name;
}

static bool can_share(xr_arena *arena, const xr_material *a, const xr_material *b)
{
    const xr_material_keys first = xr_keys_of_material(arena, a);
    const xr_material_keys second = xr_keys_of_material(arena, b);
    return strcmp(first.colour, second.colour) == 0 &&
           (!first.alpha[0] || !second.alpha[0] || strcmp(first.alpha, second.alpha) == 0);
}

static int32_t turn_of(const xr_material *material)
{
    const bool has_picture = material->maps[XR_MAP_COLOUR].picture;
    if (material->is_texture_given)
        return has_picture ? GIVEN_PICTURE : GIVEN_COLOUR;
    return has_picture && !xr_is_tinted(material) ? PLAIN_PICTURE : OTHER;
}

/* `owners` maps a texture's name to a place in `materials` plus 1. */
static void claim_name(const xr_import *import, xr_materials materials, size_t place,
                       xr_names *owners)
{
    xr_material *const material = materials.items[place];
    if (!material->is_texture_given)
        material->texture = usable_name(import, material);
    for (;;) {
        xr_named *const entry = xr_names_add(owners, material->texture);
        const xr_material *const owner = entry->value ? materials.items[entry->value - 1] : NULL;
        const bool shares = owner && can_share(import->arena, owner, material);
        if (!owner ||
            (shares && owner->transparency == XR_OPAQUE && material->transparency != XR_OPAQUE))
            entry->value = (uint32_t)place + 1;
        if (!owner || shares || material->is_texture_given)
            return;
        material->texture = with_checksum(import->arena, material->texture, material);
        xr_add_warning(import->warnings, 1,
                       "materials get a checksum after their texture's name, since another of that "
                       "name has other colours or alpha (xr-gltf2dds writes both)");
    }
}

void xr_name_textures(const xr_import *import, xr_materials materials)
{
    xr_names owners = {.arena = import->arena};
    for (int32_t turn = 0; turn < TURNS; turn++)
        for (size_t i = 0; i < materials.count; i++)
            if (turn_of(materials.items[i]) == turn && !xr_only_names_texture(materials.items[i]))
                claim_name(import, materials, i, &owners);
    for (size_t i = 0; i < materials.count; i++) {
        xr_named *const entry = xr_names_add(&owners, materials.items[i]->texture);
        if (!entry->value)
            entry->value = (uint32_t)i + 1;
        materials.items[i]->owner = materials.items[entry->value - 1];
    }
}
