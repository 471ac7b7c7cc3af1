/* Reads how a glTF material looks: its pictures, the factors that go with them, and how they lie on
 * the mesh. */
#include "exchange/gltf_read.h"

#include <strings.h>

#define OLD_MODEL "KHR_materials_pbrSpecularGlossiness"

enum { RED, GREEN, BLUE, ALPHA };
enum { REPEAT = 10497 };

static const xr_json *extension_of(const xr_json *owner, const char *name)
{
    return xr_json_get(xr_json_get(owner, "extensions"), name);
}

/* Older programs write the colour in an extension. */
const xr_json *xr_gltf_colour_map(const xr_json *material)
{
    const xr_json *const map =
        xr_json_get(xr_json_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    return map ? map : xr_json_get(extension_of(material, OLD_MODEL), "diffuseTexture");
}

/* A picture in WebP, KTX or DDS is named by an extension, and `source` is then its fallback. */
const xr_json *xr_gltf_image(const xr_gltf *gltf, const xr_json *map)
{
    static const char *const extensions[] = {"MSFT_texture_dds", "EXT_texture_webp",
                                             "EXT_texture_avif", "KHR_texture_basisu"};
    const xr_json *const texture = xr_gltf_item(gltf, "textures", xr_json_get(map, "index"));
    const xr_json *source = xr_json_get(texture, "source");
    for (size_t i = 0; !source && i < XR_COUNT(extensions); i++)
        source = xr_json_get(extension_of(texture, extensions[i]), "source");
    return xr_gltf_item(gltf, "images", source);
}

static float number_in(const xr_json *owner, const char *key, float usual)
{
    const xr_json *const value = xr_json_get(owner, key);
    return value && value->kind == XR_JSON_NUMBER && fabs(value->number) < 1e9
               ? (float)value->number
               : usual;
}

xr_gltf_mapping xr_gltf_read_mapping(const xr_gltf *gltf, const xr_json *map)
{
    const xr_json *const change = extension_of(map, "KHR_texture_transform");
    const xr_json *const turn = xr_json_get(change, "rotation");
    const size_t set = xr_gltf_count(gltf, xr_json_get(change, "texCoord"),
                                     xr_gltf_count(gltf, xr_json_get(map, "texCoord"), 0));
    const double angle = turn && turn->kind == XR_JSON_NUMBER ? turn->number : 0;
    const float sine = (float)sin(angle), cosine = (float)cos(angle);
    float offset[] = {0, 0}, scale[] = {1, 1};
    xr_gltf_floats(gltf, xr_json_get(change, "offset"), offset, 2);
    xr_gltf_floats(gltf, xr_json_get(change, "scale"), scale, 2);
    return (xr_gltf_mapping){xr_sprintf(gltf->import->arena, "TEXCOORD_%zu", set),
                             {cosine * scale[0], sine * scale[1], offset[0], -sine * scale[0],
                              cosine * scale[1], offset[1]},
                             change != NULL};
}

static bool is_same_mapping(xr_gltf_mapping a, xr_gltf_mapping b)
{
    for (size_t i = 0; i < XR_COUNT(a.matrix); i++)
        if (fabsf(a.matrix[i] - b.matrix[i]) > 1e-4F)
            return false;
    return strcmp(a.attribute, b.attribute) == 0;
}

static xr_picture_file *picture_of(const xr_gltf *gltf, const xr_json *image)
{
    xr_arena *const arena = gltf->import->arena;
    const size_t number = (size_t)(image - xr_json_get(gltf->root, "images")->items);
    xr_picture_file *const picture = &gltf->pictures[number];
    if (picture->label)
        return picture;
    const char *const uri = xr_json_text(image, "uri"), *const name = xr_json_text(image, "name");
    picture->label = name[0] ? xr_sprintf(arena, "image %zu (%.200s)", number, name)
                             : xr_sprintf(arena, "image %zu", number);
    if (strncasecmp(uri, "data:", 5) == 0)
        picture->bytes = xr_gltf_data_uri(gltf, image);
    else if (uri[0])
        picture->label = picture->path = xr_gltf_uri(gltf, image);
    else
        picture->bytes = xr_gltf_view(gltf, image);
    if (!xr_gltf_ok(gltf))
        picture->problem = xr_sprintf(arena, "%s", gltf->import->error->text);
    return picture;
}

typedef struct {
    const xr_gltf *gltf;
    xr_gltf_mapping mapping; /* the colour's, which the mesh gets */
    xr_material *material;
} reader;

static void leave_out(const reader *in, const char *what)
{
    XR_APPEND(in->gltf->import->arena, in->material->left_out, what);
}

/* A damaged picture does not matter to a tool that wants only the model, so the error goes with the
 * picture. */
static void read_map(const reader *in, xr_map_kind kind, const xr_json *json, uint8_t channel,
                     float factor)
{
    xr_error cause = {0};
    xr_import import = *in->gltf->import;
    xr_gltf gltf = *in->gltf;
    import.error = &cause;
    gltf.import = &import;
    xr_material_map *const map = &in->material->maps[kind];
    *map = (xr_material_map){NULL, channel, factor};
    if (!json)
        return;
    const xr_json *const image = xr_gltf_image(&gltf, json);
    const bool fits = is_same_mapping(xr_gltf_read_mapping(&gltf, json), in->mapping);
    if (!image || xr_failed(&cause)) {
        const char *const problem =
            xr_sprintf(import.arena, "%s", xr_failed(&cause) ? cause.text : "it has no source");
        map->picture = XR_NEW(import.arena, xr_picture_file, 1);
        *map->picture = (xr_picture_file){json->key, .problem = problem};
    } else if (fits) {
        map->picture = picture_of(&gltf, image);
    } else if (kind == XR_MAP_METAL) {
        map->factor = 0; /* the factor is mostly 1, to leave all to the map */
    } else {
        leave_out(in, xr_sprintf(import.arena, "%s (its UVs are not the colour's)", json->key));
    }
}

static void note_losses(const reader *in, const xr_json *json)
{
    const xr_json *const root = in->gltf->root, *const more = xr_json_get(json, "extensions");
    const xr_json *const glow = xr_json_get(json, "emissiveFactor");
    bool glows = false;
    for (size_t i = 0; i < xr_json_size(glow); i++)
        glows |= glow->items[i].kind == XR_JSON_NUMBER && glow->items[i].number > 0;
    if (glows || xr_json_get(json, "emissiveTexture"))
        leave_out(in, "emissive light");
    for (size_t i = 0; more && more->kind == XR_JSON_OBJECT && i < more->count; i++)
        if (strcmp(more->items[i].key, OLD_MODEL) != 0)
            leave_out(in, more->items[i].key);
    const xr_json *const texture =
        xr_gltf_item(in->gltf, "textures", xr_json_get(xr_gltf_colour_map(json), "index"));
    const float index = number_in(texture, "sampler", -1);
    const xr_json *const sampler =
        index >= 0 ? xr_json_at(xr_json_get(root, "samplers"), (size_t)index) : NULL;
    if (number_in(sampler, "wrapS", REPEAT) != REPEAT ||
        number_in(sampler, "wrapT", REPEAT) != REPEAT)
        leave_out(in, "clamping or mirroring (the game repeats a texture)");
}

xr_material xr_gltf_read_maps(const xr_gltf *gltf, const xr_json *json)
{
    xr_material material = xr_plain_material(xr_json_text(json, "name"));
    material.is_undefined = !json;
    if (!json)
        return material;
    const xr_json *const colour = xr_gltf_colour_map(json);
    const xr_json *const pbr = xr_json_get(json, "pbrMetallicRoughness");
    const xr_json *const old = extension_of(json, OLD_MODEL);
    material.is_glossiness = old && !xr_json_get(pbr, "baseColorTexture");
    const xr_json *const factors = material.is_glossiness ? xr_json_get(old, "diffuseFactor")
                                                          : xr_json_get(pbr, "baseColorFactor");
    float tint[] = {1, 1, 1, 1};
    for (size_t i = 0; i < xr_min(xr_json_size(factors), XR_COUNT(tint)); i++)
        if (factors->items[i].kind == XR_JSON_NUMBER)
            tint[i] = (float)fmin(fmax(factors->items[i].number, 0), 1);
    memcpy(material.colour, tint, sizeof material.colour);
    const char *const mode = xr_json_text(json, "alphaMode");
    material.transparency = strcmp(mode, "MASK") == 0    ? XR_ALPHA_TESTED
                            : strcmp(mode, "BLEND") == 0 ? XR_BLENDED
                                                         : XR_OPAQUE;
    material.cutoff = number_in(json, "alphaCutoff", material.cutoff);

    const reader in = {gltf, xr_gltf_read_mapping(gltf, colour), &material};
    const xr_json *const shadow = xr_json_get(json, "occlusionTexture");
    const xr_json *const normals = xr_json_get(json, "normalTexture");
    const xr_json *const both = xr_json_get(pbr, "metallicRoughnessTexture");
    read_map(&in, XR_MAP_COLOUR, colour, RED, 1);
    read_map(&in, XR_MAP_OPACITY, colour, ALPHA, tint[ALPHA]);
    read_map(&in, XR_MAP_OCCLUSION, shadow, RED, number_in(shadow, "strength", 1));
    read_map(&in, XR_MAP_NORMALS, normals, RED, number_in(normals, "scale", 1));
    if (material.is_glossiness) {
        read_map(&in, XR_MAP_ROUGHNESS, xr_json_get(old, "specularGlossinessTexture"), ALPHA,
                 number_in(old, "glossinessFactor", 1));
        leave_out(&in, "the specular colour");
    } else {
        read_map(&in, XR_MAP_ROUGHNESS, both, GREEN, number_in(pbr, "roughnessFactor", 1));
        read_map(&in, XR_MAP_METAL, both, BLUE, number_in(pbr, "metallicFactor", 1));
    }
    note_losses(&in, json);
    return material;
}
