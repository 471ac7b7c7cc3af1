/* Writes the glTF material of a mesh, and embeds its texture as a PNG image. */
#include "exchange/gltf_write_model.h"

#include "exchange/import.h"
#include "model/maths_grouping.h"
#include "record/escape.h"

enum { NO_TEXTURE = INT32_MAX };

static uint32_t add_texture(xr_glb *glb, const char *name)
{
    const size_t start = glb->binary.size;
    if (!glb->source->put_png(glb->source->context, name, &glb->binary))
        return NO_TEXTURE;
    const size_t view = xr_glb_add_view(glb, start, 0, XR_GL_NO_TARGET);
    const size_t image = xr_glb_open_element(glb, &glb->images, xr_without_folders(name));
    xr_put_json_count(&glb->images.json, "bufferView", view);
    xr_put_json(&glb->images.json, "mimeType", "\"image/png\"}");
    xr_glb_open_element(glb, &glb->textures, NULL);
    xr_put_json_count(&glb->textures.json, "source", image);
    xr_put_byte(&glb->textures.json, '}');
    return (uint32_t)image;
}

static uint32_t texture_of(xr_glb *glb, const xr_mesh *mesh)
{
    if (!mesh->texture[0] || !glb->source->put_png)
        return NO_TEXTURE;
    xr_named *const known = xr_names_add(&glb->known_textures, mesh->texture);
    if (!known->value)
        known->value = add_texture(glb, mesh->texture) + 1;
    return known->value - 1;
}

static void collect_asset(xr_glb *glb, const char *key, const char *name)
{
    xr_putf(&glb->lines, "material\t%s%s", key, name[0] ? "\t" : "");
    xr_escape(&glb->lines, xr_text_of(name), XR_AS_ASSET);
    xr_put_byte(&glb->lines, '\n');
}

static void add_material(xr_glb *glb, const xr_mesh *mesh, const char *name)
{
    xr_buffer *const json = &glb->materials.json;
    const uint32_t texture = texture_of(glb, mesh);
    xr_glb_open_element(glb, &glb->materials, name);
    xr_put_json(json, "pbrMetallicRoughness", "{\"metallicFactor\":0");
    if (texture != NO_TEXTURE)
        xr_putf(json, ",\"baseColorTexture\":{\"index\":%u}", texture);
    xr_put_byte(json, '}');
    const xr_transparency transparency = xr_transparency_of(mesh);
    if (transparency != XR_OPAQUE)
        xr_put_json(json, "alphaMode", transparency == XR_BLENDED ? "\"BLEND\"" : "\"MASK\"");
    if (mesh->two_sided)
        xr_put_json(json, "doubleSided", "true");
    if (mesh->surface) {
        xr_glb_collect_records(glb, mesh->surface, false);
    } else if (!mesh->material) {
        collect_asset(glb, "texture", mesh->texture);
        collect_asset(glb, "shader", mesh->shader);
    }
    xr_glb_close_with_extras(glb, json);
}

size_t xr_glb_add_material(xr_glb *glb, const xr_mesh *mesh)
{
    const char *const name = mesh->surface    ? xr_get_string(mesh->surface, "name")
                             : mesh->material ? mesh->material
                                              : mesh->texture;
    const char *const key =
        xr_sprintf(glb->arena, "%s\n%s\n%s\n%s\n%s\n%d", name, mesh->texture, mesh->shader,
                   xr_get_string(mesh->surface, "compiler_shader"),
                   xr_get_string(mesh->surface, "game_material"), mesh->two_sided);
    const uint32_t number = xr_number_key(&glb->known_materials, key);
    if (number == glb->materials.count)
        add_material(glb, mesh, name);
    return number;
}
