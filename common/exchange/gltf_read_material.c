/* Works out the texture, shader and other settings of an X-Ray surface from a glTF material. The
 * user's custom properties count most, then the original's or the exported records, and last what
 * the material itself shows. */
#include "exchange/gltf_read.h"

#include "model/write.h"

#include <strings.h>

/* Older programs write the colour in an extension. */
static const xr_json *colour_map_of(const xr_json *material)
{
    const xr_json *const map =
        xr_json_get(xr_json_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    const xr_json *const old =
        xr_json_get(xr_json_get(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    return map ? map : xr_json_get(old, "diffuseTexture");
}

/* A picture in WebP, KTX or DDS is named by an extension. */
static const xr_json *source_of(const xr_json *texture)
{
    static const char *const extensions[] = {"MSFT_texture_dds", "EXT_texture_webp",
                                             "EXT_texture_avif", "KHR_texture_basisu"};
    const xr_json *source = xr_json_get(texture, "source");
    for (size_t i = 0; !source && i < XR_COUNT(extensions); i++)
        source =
            xr_json_get(xr_json_get(xr_json_get(texture, "extensions"), extensions[i]), "source");
    return source;
}

static const char *picture_of(const xr_gltf *gltf, const xr_json *map)
{
    const xr_json *const texture = xr_gltf_item(gltf, "textures", xr_json_get(map, "index"));
    const xr_json *const image = xr_gltf_item(gltf, "images", source_of(texture));
    const char *const uri = xr_gltf_uri(gltf, image);
    if (uri[0] && strncasecmp(uri, "data:", 5) != 0)
        return xr_texture_of_path(gltf->import, xr_text_of(uri));
    const char *const plain = xr_asset_of_name(gltf->import, xr_gltf_text(image, "name"));
    return xr_glob("image_*", plain) ? "" : xr_texture_of_path(gltf->import, xr_text_of(plain));
}

/* An embedded picture has lost its folder, so the texture that the records or the material's name
 * give is preferred, unless the user has put in a picture of another name. */
static const char *texture_of(const xr_gltf *gltf, const xr_json *json, const char *picture,
                              const xr_node *records)
{
    const char *const named =
        xr_asset_of_name(gltf->import, xr_text_of(xr_json_text(json, "name")));
    const bool is_recorded = xr_record(records, "texture");
    const char *const known = is_recorded ? xr_get_string(records, "texture") : named;
    const char *const stem = xr_without_folders(known), *const shown = xr_without_folders(picture);
    const size_t size = strlen(shown);
    const bool is_same =
        xr_name_starts_with(stem, shown) && (stem[size] == '\0' || stem[size] == '.');
    return size == 0 || (is_same && (is_recorded || stem != known)) ? known : picture;
}

static const char *shader_for(const char *alpha_mode, bool skeletal)
{
    if (strcmp(alpha_mode, "MASK") == 0)
        return skeletal ? "models\\model_aref" : "def_shaders\\def_aref";
    if (strcmp(alpha_mode, "BLEND") == 0)
        return skeletal ? "models\\transparent" : "def_shaders\\def_trans";
    return "";
}

static void read_mapping(const xr_gltf *gltf, const xr_json *map, xr_gltf_material *material)
{
    const xr_json *const change =
        xr_json_get(xr_json_get(map, "extensions"), "KHR_texture_transform");
    const xr_json *const turn = xr_json_get(change, "rotation");
    const size_t set = xr_gltf_count(gltf, xr_json_get(change, "texCoord"),
                                     xr_gltf_count(gltf, xr_json_get(map, "texCoord"), 0));
    const double angle = turn && turn->kind == XR_JSON_NUMBER ? turn->number : 0;
    const float sine = (float)sin(angle), cosine = (float)cos(angle);
    float offset[] = {0, 0}, scale[] = {1, 1};
    xr_gltf_floats(gltf, xr_json_get(change, "offset"), offset, 2);
    xr_gltf_floats(gltf, xr_json_get(change, "scale"), scale, 2);
    const float rows[] = {cosine * scale[0], sine * scale[1],   offset[0],
                          -sine * scale[0],  cosine * scale[1], offset[1]};
    memcpy(material->uv_matrix, rows, sizeof rows);
    material->moves_uv = change != NULL;
    material->uv_attribute = xr_sprintf(gltf->import->arena, "TEXCOORD_%zu", set);
}

/* Blender sets `doubleSided` by default, so there it counts only if `is_meant`. */
static bool is_two_sided(const xr_gltf *gltf, const xr_json *json, bool is_meant)
{
    const xr_json *const flag = xr_json_get(json, "doubleSided");
    if (!flag || flag->kind != XR_JSON_BOOLEAN || flag->number == 0)
        return false;
    is_meant = is_meant || !gltf->is_from_blender;
    xr_add_warning(gltf->import->warnings, !is_meant,
                   "materials that Blender calls double-sided, as it does by default, get one side "
                   "(--double-sided keeps both)");
    return is_meant;
}

xr_gltf_material xr_gltf_read_material(xr_gltf *gltf, const xr_json *json, bool skeletal)
{
    const xr_gltf_choices *const choices = gltf->choices;
    static const char *const keys[] = {"compiler_shader", "game_material"};
    const char *const picture = picture_of(gltf, colour_map_of(json));
    const xr_node *const recorded = xr_first_with_records(xr_gltf_records(gltf, json, true));
    const xr_node *const original =
        choices->find_surface
            ? choices->find_surface(choices->original, xr_gltf_name(gltf, json), picture, recorded)
            : NULL;
    const xr_node *const records = original ? original : recorded;
    const char *const by_alpha = shader_for(xr_json_text(json, "alphaMode"), skeletal);
    xr_node *const surface = xr_surface_named(gltf->import, xr_json_text(json, "name"));
    if (xr_record(original, "name"))
        xr_cut_after(surface, NULL);
    xr_add_copy(&gltf->tree, surface, xr_record(original, "name"));
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_add_string(&gltf->tree, surface, keys[i], XR_ASSET,
                      xr_gltf_property(gltf, json, keys[i], xr_get_string(records, keys[i])));
    const bool is_meant = choices->double_sided || (!original && (records || by_alpha[0]));
    xr_gltf_material material = {
        .surface = surface,
        .texture =
            xr_gltf_property(gltf, json, "texture", texture_of(gltf, json, picture, records)),
        .shader = xr_gltf_property(gltf, json, "shader", xr_string_or(records, "shader", by_alpha)),
        .two_sided =
            (xr_get_integer(original, "surface_flags") & 1) || is_two_sided(gltf, json, is_meant),
        .has_picture = colour_map_of(json) != NULL};
    xr_add_warning(gltf->import->warnings,
                   by_alpha[0] && !xr_gltf_property(gltf, json, "shader", NULL) &&
                       xr_transparency_of(&(xr_mesh){.shader = material.shader}) == XR_OPAQUE,
                   "materials use alpha but keep the shader that they had, which may ignore it (a "
                   "custom property `shader` sets another)");
    read_mapping(gltf, colour_map_of(json), &material);
    return material;
}
