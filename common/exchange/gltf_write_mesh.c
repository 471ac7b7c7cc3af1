/* Writes meshes to a glTF: their materials, vertices, bone weights and triangles. glTF is
 * right-handed, so z is negated and each triangle is reversed. */
#include "exchange/gltf_write_document.h"

#include "exchange/import.h"
#include "model/maths_grouping.h"
#include "record/escape.h"

enum { POINTS, LINES };
enum { NO_TEXTURE = INT32_MAX };

/* Returns the number of a texture, which is embedded at its first use, or NO_TEXTURE. */
static uint32_t texture_of(xr_glb *glb, const char *name, xr_glb_map map)
{
    static const char *const endings[] = {"", "_normal", "_roughness"};
    const size_t start = glb->binary.size;
    if (!name || !name[0] || !glb->source->put_png)
        return NO_TEXTURE;
    xr_named *const known =
        xr_names_add(&glb->known_textures, xr_sprintf(glb->arena, "%d%s", (int)map, name));
    if (!known->value && glb->source->put_png(glb->source->context, name, map, &glb->binary)) {
        const size_t view = xr_glb_add_view(glb, start, 0, XR_GL_NO_TARGET);
        const size_t image = xr_glb_open_element(
            glb, &glb->images,
            xr_sprintf(glb->arena, "%s%s", xr_without_folders(name), endings[map]));
        xr_put_json_count(&glb->images.json, "bufferView", view);
        xr_put_json(&glb->images.json, "mimeType", "\"image/png\"}");
        xr_glb_open_element(glb, &glb->textures, NULL);
        xr_putf(&glb->textures.json, "\"source\":%zu}", image);
        known->value = (uint32_t)image + 1;
    }
    if (!known->value)
        known->value = NO_TEXTURE + 1U;
    return known->value - 1;
}

/* A viewer works out the tangents for a normal map from the normals and the UVs. */
static bool can_have_bump(const xr_glb *glb, const xr_mesh *mesh)
{
    return glb->source->find_bump && mesh->texture[0] && mesh->has_normals && !mesh->lacks_uv;
}

static void put_map(xr_buffer *json, const char *key, uint32_t texture)
{
    if (texture != NO_TEXTURE)
        xr_putf(json, ",\"%s\":{\"index\":%u}", key, texture);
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
    const uint32_t texture = texture_of(glb, mesh->texture, XR_COLOUR_MAP);
    const char *const bump = can_have_bump(glb, mesh)
                                 ? glb->source->find_bump(glb->source->context, mesh->texture)
                                 : NULL;
    const uint32_t normals = texture_of(glb, bump, XR_NORMAL_MAP);
    const uint32_t roughness =
        texture_of(glb, normals == NO_TEXTURE ? NULL : bump, XR_ROUGHNESS_MAP);
    xr_glb_open_element(glb, &glb->materials, name);
    xr_put_json(json, "pbrMetallicRoughness", "{\"metallicFactor\":0");
    put_map(json, "baseColorTexture", texture);
    put_map(json, "metallicRoughnessTexture", roughness);
    xr_put_byte(json, '}');
    put_map(json, "normalTexture", normals);
    const xr_transparency transparency = xr_transparency_of(mesh);
    if (transparency != XR_OPAQUE)
        xr_put_json(json, "alphaMode", transparency == XR_BLENDED ? "\"BLEND\"" : "\"MASK\"");
    if (mesh->two_sided)
        xr_put_json(json, "doubleSided", "true");
    if (mesh->surface || mesh->shader_entry) {
        xr_glb_collect_records(glb, mesh->surface ? mesh->surface : mesh->shader_entry, false);
    } else if (!mesh->material) {
        collect_asset(glb, "texture", mesh->texture);
        collect_asset(glb, "shader", mesh->shader);
    }
    xr_glb_close_with_extras(glb, json);
}

/* Adds the material of a mesh, unless an earlier mesh had the same, and returns its number. */
static size_t material_of(xr_glb *glb, const xr_mesh *mesh)
{
    const char *const name = mesh->surface    ? xr_get_string(mesh->surface, "name")
                             : mesh->material ? mesh->material
                                              : mesh->texture;
    const char *const key =
        xr_sprintf(glb->arena, "%s\n%s\n%s\n%s\n%s\n%d%d %p", name, mesh->texture, mesh->shader,
                   xr_get_string(mesh->surface, "compiler_shader"),
                   xr_get_string(mesh->surface, "game_material"), mesh->two_sided,
                   can_have_bump(glb, mesh), (const void *)mesh->shader_entry);
    const uint32_t number = xr_number_key(&glb->known_materials, key);
    if (number == glb->materials.count)
        add_material(glb, mesh, name);
    return number;
}

/* Returns, for each vertex, the normal of a triangle that uses it, or zero if there is none. */
static const xr_vec3 *face_normals(xr_arena *arena, const xr_mesh *mesh)
{
    xr_vec3 *const normals = XR_NEW(arena, xr_vec3, mesh->vertex_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corners = &mesh->indices[3 * i];
        const xr_vec3 normal =
            xr_face_normal(mesh->vertices[corners[0]].position, mesh->vertices[corners[1]].position,
                           mesh->vertices[corners[2]].position);
        if (xr_dot(normal, normal) > 0)
            normals[corners[0]] = normals[corners[1]] = normals[corners[2]] = normal;
    }
    return normals;
}

/* glTF needs normals of length 1. `spares` caches face_normals, which few meshes need. */
static inline xr_vec3 normal_of(xr_glb *glb, const xr_mesh *mesh, size_t vertex,
                                const xr_vec3 **spares)
{
    const xr_vec3 up = {0, 1, 0}, stored = mesh->vertices[vertex].normal;
    if (fabsf(xr_dot(stored, stored) - 1) < 1e-5F)
        return stored;
    const xr_vec3 unit = xr_unit(stored, (xr_vec3){0});
    if (xr_dot(unit, unit) > 0)
        return unit;
    xr_add_warning(glb->warnings, 1, "normals without a direction are taken from their faces");
    if (!*spares)
        *spares = face_normals(glb->arena, mesh);
    return xr_unit((*spares)[vertex], up);
}

static void put_attribute(xr_glb *glb, const char *key, size_t view, size_t offset,
                          size_t component, size_t count, size_t width)
{
    const xr_glb_accessor accessor = {view, offset, component, count, width, NULL, NULL};
    xr_put_json_count(&glb->meshes.json, key, xr_glb_add_accessor(glb, accessor));
}

/* The mesh has no `indices` if it is only points or edges. */
static void put_vertices(xr_glb *glb, const xr_mesh *mesh)
{
    const size_t count = mesh->vertex_count, start = glb->binary.size;
    const size_t uv_offset = mesh->has_normals ? 24 : 12;
    const size_t stride = uv_offset + (mesh->lacks_uv ? 0 : 8);
    uint8_t *at = xr_room(&glb->binary, count * stride);
    xr_extent box = XR_NO_EXTENT;
    const xr_vec3 *spares = NULL;
    for (size_t i = 0; i < count; i++) {
        const xr_vertex *const vertex = &mesh->vertices[i];
        const xr_vec3 position = xr_glb_vector(glb, vertex->position);
        xr_extend(&box, position);
        at = xr_copy_on(at, &position, sizeof position);
        if (mesh->has_normals) {
            const xr_vec3 normal = normal_of(glb, mesh, i, &spares);
            at = xr_copy_on(at, &(xr_vec3){normal.x, normal.y, -normal.z}, sizeof normal);
        }
        if (!mesh->lacks_uv) {
            const float uv[] = {xr_glb_number(glb, vertex->u), xr_glb_number(glb, vertex->v)};
            at = xr_copy_on(at, uv, sizeof uv);
        }
    }
    xr_filled(&glb->binary, at);
    const size_t view = xr_glb_add_view(glb, start, mesh->indices ? stride : 0, XR_GL_VERTICES);
    const float least[] = {box.low.x, box.low.y, box.low.z};
    const float most[] = {box.high.x, box.high.y, box.high.z};
    const xr_glb_accessor positions = {view, 0, XR_GL_FLOAT, count, 3, least, most};
    xr_put_json_count(&glb->meshes.json, "POSITION", xr_glb_add_accessor(glb, positions));
    if (mesh->has_normals)
        put_attribute(glb, "NORMAL", view, 12, XR_GL_FLOAT, count, 3);
    if (!mesh->lacks_uv)
        put_attribute(glb, "TEXCOORD_0", view, uv_offset, XR_GL_FLOAT, count, 2);
}

/* Further sets of UVs are the only numbers of a vertex that come back from Blender unchanged. */
static void put_baked_light(xr_glb *glb, const xr_mesh *mesh)
{
    static const char *const sets[] = XR_BAKED_LIGHT_SETS;
    const size_t start = glb->binary.size;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float numbers[2 * XR_COUNT(sets)];
        memcpy(numbers, &mesh->baked[i], sizeof numbers);
        for (size_t n = 0; n < XR_COUNT(numbers); n++)
            numbers[n] = xr_glb_number(glb, numbers[n]);
        xr_put(&glb->binary, numbers, sizeof numbers);
    }
    const size_t view = xr_glb_add_view(glb, start, sizeof(xr_baked), XR_GL_VERTICES);
    for (size_t i = 0; i < XR_COUNT(sets); i++)
        put_attribute(glb, sets[i], view, 2 * sizeof(float) * i, XR_GL_FLOAT, mesh->vertex_count,
                      2);
}

/* glTF wants each bone once, weights above 0 that add up to 1, and bone 0 in the unused places. */
static inline xr_links tidy_links(xr_glb *glb, const xr_links *links)
{
    xr_links tidy = {0};
    size_t used = 0;
    float sum = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        const float weight = xr_glb_number(glb, links->weights[i]);
        if (weight <= 0)
            continue;
        size_t place = 0;
        while (place < used && tidy.bones[place] != links->bones[i])
            place++;
        used += place == used;
        tidy.bones[place] = links->bones[i];
        tidy.weights[place] += weight;
        sum += weight;
    }
    if (used <= 1 || !isnormal(sum))
        return (xr_links){{used ? tidy.bones[0] : links->bones[0]}, {1}};
    for (size_t i = 0; i < used; i++)
        tidy.weights[i] /= sum;
    return tidy;
}

static void put_links(xr_glb *glb, const xr_mesh *mesh)
{
    const size_t count = mesh->vertex_count, start = glb->binary.size;
    uint8_t *at = xr_room(&glb->binary, count * sizeof(xr_links));
    for (size_t i = 0; i < count; i++) {
        const xr_links links =
            mesh->links ? tidy_links(glb, &mesh->links[i]) : (xr_links){.weights = {1}};
        at = xr_copy_on(at, &links, sizeof links);
    }
    xr_filled(&glb->binary, at);
    const size_t view = xr_glb_add_view(glb, start, sizeof(xr_links), XR_GL_VERTICES);
    put_attribute(glb, "JOINTS_0", view, 0, XR_GL_U16, count, 4);
    put_attribute(glb, "WEIGHTS_0", view, offsetof(xr_links, weights), XR_GL_FLOAT, count, 4);
}

static void put_indices(xr_glb *glb, const xr_mesh *mesh)
{
    const bool wide = mesh->vertex_count > UINT16_MAX; /* glTF forbids the index 65535 */
    const size_t count = 3 * mesh->triangle_count, start = glb->binary.size;
    uint8_t *at = xr_room(&glb->binary, count * (wide ? 4 : 2));
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + count; corners += 3) {
        const uint32_t reversed[] = {corners[0], corners[2], corners[1]};
        for (size_t i = 0; i < 3; i++)
            at = wide ? xr_copy_on(at, &reversed[i], 4) : xr_copy_on(at, &reversed[i], 2);
    }
    xr_filled(&glb->binary, at);
    const size_t view = xr_glb_add_view(glb, start, 0, XR_GL_INDICES);
    put_attribute(glb, "indices", view, 0, wide ? XR_GL_U32 : XR_GL_U16, count, 1);
}

size_t xr_glb_add_mesh(xr_glb *glb, const char *name, const xr_mesh *first, const xr_mesh *end,
                       bool skinned)
{
    xr_buffer *const json = &glb->meshes.json;
    const size_t number = xr_glb_open_element(glb, &glb->meshes, name);
    xr_put_json(json, "primitives", "[");
    for (const xr_mesh *mesh = first; mesh != end; mesh = mesh->next) {
        xr_put_json(json, NULL, "{\"attributes\":{");
        put_vertices(glb, mesh);
        if (mesh->baked)
            put_baked_light(glb, mesh);
        if (skinned)
            put_links(glb, mesh);
        xr_put_byte(json, '}');
        put_indices(glb, mesh);
        xr_put_json_count(json, "material", material_of(glb, mesh));
        xr_glb_collect_records(glb, mesh->records, false);
        xr_glb_close_with_extras(glb, json);
    }
    xr_puts(json, "]}");
    return number;
}

size_t xr_glb_add_loose_mesh(xr_glb *glb, const char *name, const xr_vec3 *points, size_t count,
                             bool as_edges)
{
    const xr_mesh mesh = {
        .vertices = XR_NEW(glb->arena, xr_vertex, count), .vertex_count = count, .lacks_uv = true};
    for (size_t i = 0; i < count; i++)
        mesh.vertices[i].position = points[i];
    const size_t number = xr_glb_open_element(glb, &glb->meshes, name);
    xr_put_json(&glb->meshes.json, "primitives", "[{");
    xr_put_json_count(&glb->meshes.json, "mode", as_edges ? LINES : POINTS);
    xr_put_json(&glb->meshes.json, "attributes", "{");
    put_vertices(glb, &mesh);
    xr_puts(&glb->meshes.json, "}}]}");
    return number;
}
