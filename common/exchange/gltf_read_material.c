/* Works out the texture, shader and other settings of an X-Ray surface from a glTF material. The
 * user's custom properties count most, then the original's or the exported records, and last what
 * the material itself shows. */
#include "exchange/gltf_read.h"

#include "model/write.h"

#include <strings.h>

static const char *picture_of(const xr_gltf *gltf, const xr_json *map)
{
    const xr_json *const image = xr_gltf_image(gltf, map);
    const char *const uri = xr_gltf_uri(gltf, image);
    if (uri[0] && strncasecmp(uri, "data:", 5) != 0)
        return xr_texture_of_path(gltf->import, xr_text_of(uri));
    const char *const plain = xr_asset_of_name(gltf->import, xr_gltf_text(image, "name"));
    return xr_glob("image_*", plain) ? "" : xr_texture_of_path(gltf->import, xr_text_of(plain));
}

/* An embedded picture has lost its folder, so the texture that the records or the material's name
 * give is preferred, unless the user has put in a picture of another name. */
static void name_texture(const xr_gltf *gltf, const xr_json *json, const char *picture,
                         const xr_node *records, xr_material *look)
{
    const char *const named =
        xr_asset_of_name(gltf->import, xr_text_of(xr_json_text(json, "name")));
    const bool is_recorded = xr_record(records, "texture");
    const char *const known = is_recorded ? xr_get_string(records, "texture") : named;
    const char *const stem = xr_without_folders(known), *const shown = xr_without_folders(picture);
    const size_t size = strlen(shown);
    const bool is_same =
        xr_name_starts_with(stem, shown) && (stem[size] == '\0' || stem[size] == '.');
    const bool is_known = size == 0 || (is_same && (is_recorded || stem != known));
    const char *const property = xr_gltf_property(gltf, json, "texture", NULL);
    look->texture = property ? property : is_known ? known : picture;
    look->is_from_game = is_recorded && is_known && !property;
    look->is_texture_given = property || (is_known && (is_recorded || stem != known)) ||
                             xr_is_dds(look->maps[XR_MAP_COLOUR].picture);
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
    const char *const picture = picture_of(gltf, xr_gltf_colour_map(json));
    const xr_node *const recorded = xr_first_with_records(xr_gltf_records(gltf, json, true));
    const xr_node *const original =
        choices->find_surface
            ? choices->find_surface(choices->original, xr_gltf_name(gltf, json), picture, recorded)
            : NULL;
    const xr_node *const records = original ? original : recorded;
    xr_material look = xr_gltf_read_maps(gltf, json);
    const char *const by_alpha = xr_shader_for(look.transparency, skeletal);
    xr_node *const surface = xr_surface_named(gltf->import, xr_json_text(json, "name"));
    if (xr_record(original, "name"))
        xr_cut_after(surface, NULL);
    xr_add_copy(&gltf->tree, surface, xr_record(original, "name"));
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_add_string(&gltf->tree, surface, keys[i], XR_ASSET,
                      xr_gltf_property(gltf, json, keys[i], xr_get_string(records, keys[i])));
    const bool is_meant = choices->double_sided || (!original && (records || by_alpha[0]));
    name_texture(gltf, json, picture, records, &look);
    look.shader = xr_gltf_property(gltf, json, "shader", xr_string_or(records, "shader", by_alpha));
    const bool two_sided =
        (xr_get_integer(original, "surface_flags") & 1) || is_two_sided(gltf, json, is_meant);
    xr_add_warning(gltf->import->warnings,
                   by_alpha[0] && !xr_gltf_property(gltf, json, "shader", NULL) &&
                       xr_transparency_of(&(xr_mesh){.shader = look.shader}) == XR_OPAQUE,
                   "materials use alpha but keep the shader that they had, which may ignore it (a "
                   "custom property `shader` sets another)");
    return (xr_gltf_material){surface, look, xr_gltf_read_mapping(gltf, xr_gltf_colour_map(json)),
                              two_sided, recorded};
}
