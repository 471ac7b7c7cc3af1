/* Adds a mesh to the model for each primitive of each node in a glTF's scene, with its vertices
 * moved to the model's space. */
#include "exchange/gltf_read.h"

enum { TRIANGLES = 4, STRIP, FAN };

typedef struct {
    xr_gltf *gltf;
    const xr_gltf_skin *skins;
    const xr_rig *rig;
    xr_gltf_material *materials; /* the first is for primitives without one */
    xr_materials *used_materials;
    xr_names names;
    bool keeps_missing_normals;
    /* Primitives may share their vertices, so each takes only those that it uses. */
    uint32_t *numbers; /* of each vertex of the file: its number in the mesh plus 1, or 0 */
    size_t number_count;
    xr_buffer used; /* of uint32_t: for each vertex of the mesh, its number in the file */
} builder;

typedef struct {
    const xr_json *json, *attributes;
    size_t mode, triangle_count;
    xr_gltf_values positions, indices;
} primitive;

static primitive open_primitive(xr_gltf *gltf, const xr_json *json)
{
    const xr_json *const mode = xr_json_get(json, "mode");
    const xr_json *const index = xr_json_get(json, "indices");
    primitive prim = {json, xr_gltf_required(gltf, json, "attributes"),
                      .mode = xr_gltf_count(gltf, mode, TRIANGLES)};
    if (prim.mode > FAN)
        XR_GLTF_INVALID(gltf, mode, "the mode of a primitive is %zu, but glTF has only 0 to 6",
                        prim.mode);
    if (prim.mode < TRIANGLES || !xr_json_get(prim.attributes, "POSITION"))
        return prim;
    prim.positions = xr_gltf_attribute(gltf, prim.attributes, "POSITION", 3);
    prim.indices = xr_gltf_decode(gltf, index, 1, XR_U32);
    const size_t count = index ? prim.indices.count : prim.positions.count;
    if (prim.mode == TRIANGLES && count % 3 != 0)
        XR_GLTF_INVALID(gltf, json, "%zu corners do not make whole triangles", count);
    if (count >= 3 && xr_gltf_ok(gltf))
        prim.triangle_count = prim.mode == TRIANGLES ? count / 3 : count - 2;
    return prim;
}

static uint32_t vertex_at(const primitive *prim, size_t triangle, size_t corner)
{
    const size_t swapped = corner > 0 && triangle % 2 ? 3 - corner : corner;
    const size_t place = prim->mode == TRIANGLES ? 3 * triangle + corner
                         : prim->mode == STRIP   ? triangle + swapped
                         : corner > 0            ? triangle + corner
                                                 : 0;
    return prim->indices.integers ? prim->indices.integers[place] : (uint32_t)place;
}

/* Fills in the mesh's indices and the list of vertices that they use. */
static bool take_triangles(builder *state, const primitive *prim, xr_mesh *mesh, bool is_mirrored,
                           bool is_flat)
{
    const size_t order[] = {0, is_mirrored ? 1 : 2, is_mirrored ? 2 : 1};
    const size_t count = prim->positions.count;
    if (count > state->number_count)
        state->numbers =
            XR_NEW(state->gltf->import->arena, uint32_t, state->number_count = 2 * count);
    uint32_t *const used = xr_room(&state->used, 3 * prim->triangle_count * sizeof *used);
    for (size_t i = 0; i < 3 * prim->triangle_count; i++) {
        const uint32_t vertex = vertex_at(prim, i / 3, order[i % 3]);
        if (vertex >= count)
            return XR_GLTF_INVALID(state->gltf, xr_json_get(prim->json, "indices"),
                                   "triangle %zu names vertex %u, but there are %zu", i / 3, vertex,
                                   count);
        if (is_flat || !state->numbers[vertex]) {
            used[mesh->vertex_count++] = vertex;
            state->numbers[vertex] = (uint32_t)mesh->vertex_count;
        }
        mesh->indices[i] = state->numbers[vertex] - 1;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        state->numbers[used[i]] = 0;
    return true;
}

/* Copies the vertices that are used, and moves them by `place` unless that is NULL. */
static bool take_vertices(builder *state, const primitive *prim, const xr_gltf_material *material,
                          const xr_placement *place, xr_mesh *mesh)
{
    xr_gltf *const gltf = state->gltf;
    const uint32_t *const used = (const void *)state->used.data;
    const float *const normals = xr_gltf_attribute(gltf, prim->attributes, "NORMAL", 3).reals;
    const float *const uvs =
        xr_gltf_attribute(gltf, prim->attributes, material->mapping.attribute, 2).reals;
    const float *const m = material->mapping.matrix;
    xr_add_warning(
        gltf->import->warnings, !uvs && material->look.maps[XR_MAP_COLOUR].picture,
        "meshes have a picture but no texture coordinates, so they show one pixel of it");
    mesh->vertices = XR_NEW(gltf->import->arena, xr_vertex, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        xr_vertex *const vertex = &mesh->vertices[i];
        const size_t at = used[i];
        const float u = uvs ? uvs[2 * at] : 0, v = uvs ? uvs[2 * at + 1] : 0;
        vertex->position = xr_place_point(place, xr_gltf_vector(prim->positions.reals + 3 * at));
        if (normals)
            vertex->normal = xr_place_normal(place, xr_gltf_vector(normals + 3 * at));
        vertex->u = material->mapping.moves ? m[0] * u + m[1] * v + m[2] : u;
        vertex->v = material->mapping.moves ? m[3] * u + m[4] * v + m[5] : v;
    }
    return xr_gltf_ok(gltf);
}

static bool has_baked_light(const xr_gltf *gltf, const primitive *prim)
{
    return gltf->choices->is_level && xr_json_get(prim->attributes, "TEXCOORD_4");
}

static void take_baked_light(builder *state, const primitive *prim, xr_mesh *mesh)
{
    static const char *const sets[] = XR_BAKED_LIGHT_SETS;
    const uint32_t *const used = (const void *)state->used.data;
    const size_t pair = 2 * sizeof(float);
    mesh->baked = XR_NEW(state->gltf->import->arena, xr_baked, mesh->vertex_count);
    for (size_t set = 0; set < XR_COUNT(sets); set++) {
        const float *const pairs =
            xr_gltf_attribute(state->gltf, prim->attributes, sets[set], 2).reals;
        for (size_t i = 0; pairs && i < mesh->vertex_count; i++)
            memcpy((uint8_t *)&mesh->baked[i] + set * pair, &pairs[2 * (size_t)used[i]], pair);
    }
}

static xr_vec3 normal_of_triangle(const xr_mesh *mesh, size_t triangle)
{
    const uint32_t *const corners = &mesh->indices[3 * triangle];
    return xr_face_normal(mesh->vertices[corners[0]].position, mesh->vertices[corners[1]].position,
                          mesh->vertices[corners[2]].position);
}

/* glTF takes a mesh's winding from its node but its place from its skin. Where only one of the two
 * is mirrored, programs differ in what they write, and the normals tell which side is meant. */
static void face_outward(xr_mesh *mesh, const xr_gltf_node *node, const xr_gltf_skin *skin,
                         bool has_normals)
{
    if (!xr_is_mirrored(&node->world) && !xr_is_mirrored(&skin->joints.items[0]->world))
        return;
    size_t inward = 0;
    for (size_t i = 0; has_normals && i < mesh->triangle_count; i++)
        inward +=
            xr_dot(normal_of_triangle(mesh, i), mesh->vertices[mesh->indices[3 * i]].normal) < 0;
    const bool is_inside_out =
        has_normals ? 2 * inward > mesh->triangle_count
                    : xr_is_mirrored(&node->world) && !xr_is_mirrored(skin->matrices);
    for (size_t i = 0; is_inside_out && i < mesh->triangle_count; i++)
        xr_reverse_triangle(mesh, i);
}

static bool link_to_bones(builder *state, const xr_gltf_node *node, const primitive *prim,
                          const xr_gltf_skin *skin, xr_mesh *mesh)
{
    xr_gltf *const gltf = state->gltf;
    mesh->links = XR_NEW(gltf->import->arena, xr_links, mesh->vertex_count);
    if (skin)
        return xr_gltf_skin_mesh(gltf, prim->attributes, skin, (const void *)state->used.data,
                                 mesh);
    const int32_t bone = node->bone == XR_NO_PARENT ? state->rig->root : node->bone;
    xr_add_warning(gltf->import->warnings, node->bone == XR_NO_PARENT,
                   "meshes outside the skeleton follow its root");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->links[i] = (xr_links){{(uint16_t)bone}, {1}};
    return true;
}

static const xr_gltf_material *material_of(builder *state, const primitive *prim)
{
    const xr_json *const index = xr_json_get(prim->json, "material");
    const xr_json *const json = xr_gltf_item(state->gltf, "materials", index);
    xr_gltf_material *const material = &state->materials[json ? (size_t)index->number + 1 : 0];
    if (material->surface)
        return material;
    *material = xr_gltf_read_material(state->gltf, json,
                                      state->rig->model->bone_count > 0 ||
                                          state->gltf->choices->gets_skeleton);
    XR_APPEND(state->gltf->import->arena, *state->used_materials, &material->look);
    return material;
}

static void note_losses(const xr_gltf *gltf, const primitive *prim)
{
    xr_warnings *const warnings = gltf->import->warnings;
    xr_add_warning(warnings, prim->mode < TRIANGLES, "primitives of points or lines are left out");
    xr_add_warning(warnings, xr_json_size(xr_json_get(prim->json, "targets")),
                   "morph targets are left out");
    xr_add_warning(warnings, xr_json_get(prim->attributes, "COLOR_0") != NULL,
                   "sets of vertex colours are left out");
    xr_add_warning(warnings,
                   xr_json_get(prim->attributes, "TEXCOORD_1") && !has_baked_light(gltf, prim),
                   "further sets of texture coordinates are left out");
}

static bool add_primitive(builder *state, xr_gltf_node *node, const xr_json *json, const char *name)
{
    xr_gltf *const gltf = state->gltf;
    const primitive prim = open_primitive(gltf, json);
    note_losses(gltf, &prim);
    if (prim.triangle_count == 0)
        return xr_gltf_ok(gltf);
    const xr_json *const index = xr_json_get(node->json, "skin");
    const xr_gltf_skin *const skin = index && xr_json_get(prim.attributes, "JOINTS_0")
                                         ? &state->skins[(size_t)index->number]
                                         : NULL;
    const xr_placement *const place = skin ? skin->matrices : &node->world;
    const xr_gltf_material *const material = material_of(state, &prim);
    xr_mesh *const mesh =
        xr_add_mesh(state->rig->model, gltf->import->arena, 0, prim.triangle_count);
    if (!xr_gltf_ok(gltf))
        return false;
    const bool is_flat = !xr_json_get(prim.attributes, "NORMAL") && !state->keeps_missing_normals;
    if (node->mesh_count++ == 0)
        node->meshes = mesh;
    if (gltf->choices->is_level) {
        mesh->material = xr_asset_of_name(gltf->import, xr_text_of(material->look.name));
        mesh->shader_entry = material->recorded;
    }
    mesh->name = name;
    mesh->texture = material->look.texture;
    mesh->shader = material->look.shader;
    mesh->surface = material->surface;
    mesh->two_sided = material->two_sided;
    mesh->has_normals = is_flat || xr_json_get(prim.attributes, "NORMAL");
    if (!take_triangles(state, &prim, mesh, xr_is_mirrored(place), is_flat) ||
        !take_vertices(state, &prim, material, skin && !skin->is_rigid ? NULL : place, mesh) ||
        (state->rig->model->bone_count > 0 && !link_to_bones(state, node, &prim, skin, mesh)))
        return false;
    if (has_baked_light(gltf, &prim))
        take_baked_light(state, &prim, mesh);
    if (skin)
        face_outward(mesh, node, skin, xr_json_get(prim.attributes, "NORMAL") != NULL);
    for (size_t i = 0; is_flat && i < mesh->triangle_count; i++) {
        xr_vertex *const own = &mesh->vertices[3 * i]; /* a flat triangle shares no vertex */
        own[0].normal = own[1].normal = own[2].normal = normal_of_triangle(mesh, i);
    }
    if (!is_flat && gltf->is_from_blender)
        xr_unify_near_normals(gltf->import->arena, mesh);
    return true;
}

static const xr_json *primitives_of(const xr_gltf *gltf, const xr_gltf_node *node)
{
    return node->is_shown ? xr_gltf_array(gltf, node->mesh, "primitives") : NULL;
}

static bool check_size(xr_gltf *gltf)
{
    size_t meshes = 0, triangles = 0;
    for (const xr_gltf_node *node = gltf->nodes; node < gltf->nodes + gltf->node_count; node++) {
        const xr_json *const primitives = primitives_of(gltf, node);
        for (size_t i = 0; i < xr_json_size(primitives); i++) {
            triangles += open_primitive(gltf, &primitives->items[i]).triangle_count;
            if (++meshes > XR_MOST_IMPORTED_MESHES || triangles > XR_MOST_IMPORTED_TRIANGLES)
                return XR_GLTF_REFUSE(gltf, node->json,
                                      "the scene is past the limit of %d triangles or %d "
                                      "primitives; export it in pieces",
                                      XR_MOST_IMPORTED_TRIANGLES, XR_MOST_IMPORTED_MESHES);
        }
    }
    return xr_gltf_ok(gltf);
}

/* The name of a texture depends on the other materials, so all are read before any mesh. */
static void read_materials(builder *state)
{
    xr_gltf *const gltf = state->gltf;
    for (size_t i = 0; i < gltf->node_count; i++) {
        const xr_json *const primitives = primitives_of(gltf, gltf->order[i]);
        for (size_t j = 0; j < xr_json_size(primitives); j++) {
            const primitive prim = open_primitive(gltf, &primitives->items[j]);
            if (prim.triangle_count > 0)
                material_of(state, &prim);
        }
    }
    xr_name_textures(gltf->import, *state->used_materials);
}

static void add_node(builder *state, xr_gltf_node *node)
{
    const xr_json *const primitives = primitives_of(state->gltf, node);
    if (xr_json_size(primitives) == 0)
        return;
    const char *name = xr_gltf_name(state->gltf, node->json);
    name = name[0] ? name : xr_gltf_name(state->gltf, node->mesh);
    name = xr_unique_name(&state->names, name[0] ? name : "mesh");
    for (size_t i = 0; i < primitives->count; i++)
        if (!add_primitive(state, node, &primitives->items[i], name))
            return;
}

bool xr_gltf_read_meshes(xr_gltf *gltf, const xr_gltf_skin *skins, const xr_rig *rig,
                         xr_materials *used)
{
    const size_t material_count = xr_json_size(xr_gltf_array(gltf, gltf->root, "materials"));
    builder state = {
        gltf, skins, rig, XR_NEW(gltf->import->arena, xr_gltf_material, material_count + 1), used,
        .names.arena = gltf->import->arena,
        /* glTF shades these flat, but grass that xr exported must stay smooth. */
        .keeps_missing_normals = xr_json_get(xr_json_get(gltf->scene, "extras"), "xr")};
    if (!check_size(gltf))
        return false;
    read_materials(&state);
    for (size_t i = 0; i < gltf->node_count && xr_gltf_ok(gltf); i++)
        add_node(&state, gltf->order[i]);
    xr_buffer_free(&state.used);
    return xr_gltf_ok(gltf);
}
