/* Reads the meshes of an .object. There a face has three points, and for each corner a "vmref": a
 * list of entries in vertex maps ("vmaps"), which give the corner's UV and weights. Each surface
 * (material) of each mesh becomes one neutral mesh, in which equal corners share a vertex. */
#include "model/read.h"

#include "formats/object.h"

typedef struct {
    const xr_node *values;
    int64_t bone; /* the bone whose weights the map holds, or -1 */
    bool is_uv;
} vmap;

typedef struct {
    float u, v;
    xr_links links;
    uint32_t weight_count; /* before any were dropped */
} attributes;

typedef struct {
    xr_model *model;
    xr_arena *arena;
    xr_warnings *warnings;
    xr_nodes surfaces;
    xr_names surface_names, weight_maps;

    const xr_node *points, *faces; /* these and the rest belong to the mesh being read */
    const xr_vec3 *normals;
    const attributes *vmrefs;
    uint32_t *latest; /* for each point, its last vertex in the current surface, plus 1 */
} reader;

/* Inserts a weight in order, heaviest first. If all places are taken, the lightest drops out. */
static void add_link(xr_links *links, uint16_t bone, float weight)
{
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        if (weight > links->weights[i]) {
            const xr_links displaced = *links;
            links->bones[i] = bone;
            links->weights[i] = weight;
            bone = displaced.bones[i];
            weight = displaced.weights[i];
        }
    }
}

static void normalise_weights(xr_links *links)
{
    const float *const weights = links->weights;
    const float sum = weights[0] + weights[1] + weights[2] + weights[3];
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        links->bones[i] = weights[i] > 0 ? links->bones[i] : links->bones[0];
        links->weights[i] = isnormal(sum) ? weights[i] / sum : (float)(i == 0);
    }
}

static const vmap *list_vmaps(reader *state, const xr_node *branch)
{
    vmap *const vmaps = XR_NEW(state->arena, vmap, xr_count_branches(branch)), *next = vmaps;
    XR_BRANCHES (records, branch) {
        const int64_t type = xr_get_integer(records, "vmap_type") & 3;
        const xr_named *const bone =
            type == XR_VMAP_WEIGHT
                ? xr_names_find(&state->weight_maps, xr_get_string(records, "name"))
                : NULL;
        xr_add_warning(state->warnings, type == XR_VMAP_WEIGHT && !bone && xr_vmap_values(records),
                       "weight maps that belong to no bone are left out");
        *next++ = (vmap){xr_vmap_values(records), bone ? (int64_t)bone->value : -1,
                         type == XR_VMAP_UV && xr_record(records, "uv")};
    }
    return vmaps;
}

static const attributes *read_vmrefs(reader *state, const xr_node *mesh)
{
    const xr_node *const table = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    const vmap *const vmaps = list_vmaps(state, xr_newest_branch(mesh, "vmaps"));
    const size_t vmap_count = xr_count_branches(xr_newest_branch(mesh, "vmaps"));
    if (!table)
        return NULL;
    attributes *const all = XR_NEW(state->arena, attributes, table->count);
    const uint8_t *at = table->data;
    for (attributes *corner = all; corner < all + table->count; corner++) {
        bool has_uv = false;
        for (uint8_t left = *at++; left > 0; left--, at += 8) {
            const vmap *const map = xr_u32(at) < vmap_count ? &vmaps[xr_u32(at)] : NULL;
            if (!map || !map->values || xr_u32(at + 4) >= map->values->count)
                continue; /* junk, in a vmref that no face uses */
            const uint8_t *const value = xr_row(map->values, xr_u32(at + 4));
            if (map->is_uv && !has_uv) {
                corner->u = xr_f32(value);
                corner->v = xr_f32(value + 4);
                has_uv = true;
            } else if (map->bone >= 0) {
                add_link(&corner->links, (uint16_t)map->bone, xr_f32(value));
                corner->weight_count += xr_f32(value) > 0;
            }
        }
        normalise_weights(&corner->links);
    }
    return all;
}

/* A point has few different vertices. To bound the time, only the latest are compared. */
enum { MOST_COMPARED = 32 };

/* Returns the vertex for a corner of a face, and adds it if it is new. `earlier` links each vertex
 * to the previous one of the same point, counted from 1. */
static uint32_t vertex_for(reader *state, xr_mesh *mesh, uint32_t *earlier, size_t face,
                           size_t corner)
{
    const size_t point = (size_t)xr_cell(state->faces, face, corner);
    const attributes *const own = &state->vmrefs[xr_cell(state->faces, face, 3 + corner)];
    xr_vertex vertex = {.normal = state->normals[3 * face + corner], .u = own->u, .v = own->v};
    memcpy(&vertex.position, xr_row(state->points, point), sizeof vertex.position);
    uint32_t other = state->latest[point];
    for (size_t tries = 0; other && tries < MOST_COMPARED; tries++, other = earlier[other - 1])
        if (XR_SAME_BITS(mesh->vertices[other - 1], vertex) &&
            (!mesh->links || XR_SAME_BITS(mesh->links[other - 1], own->links)))
            return other - 1;
    const uint32_t index = (uint32_t)mesh->vertex_count++;
    mesh->vertices[index] = vertex;
    if (mesh->links) {
        mesh->links[index] = own->links;
        xr_add_warning(state->warnings, own->weight_count == 0,
                       "vertices without a weight are bound to the first bone");
        xr_add_warning(state->warnings, own->weight_count > XR_MOST_LINKS,
                       "vertices with more than 4 weights keep the heaviest");
    }
    earlier[index] = state->latest[point];
    state->latest[point] = index + 1;
    return index;
}

static void read_surface(reader *state, const xr_node *records, const xr_node *list)
{
    const xr_node *const faces = xr_record(list, "face_index");
    const size_t corners = faces ? (size_t)3 * faces->count : 0;
    if (corners == 0)
        return;
    xr_mesh *const mesh = xr_add_mesh(state->model, state->arena, corners, faces->count);
    uint32_t *const earlier = XR_NEW(state->arena, uint32_t, corners);
    mesh->surface = xr_node_at(
        state->surfaces, xr_find_number(&state->surface_names, xr_get_string(list, "surface")));
    mesh->records = records;
    mesh->name = xr_get_string(records, "name");
    mesh->texture = xr_get_string(mesh->surface, "texture");
    mesh->shader = xr_get_string(mesh->surface, "shader");
    mesh->two_sided = xr_get_integer(mesh->surface, "surface_flags") & 1;
    mesh->has_normals = true;
    mesh->links = state->model->bone_count ? XR_NEW(state->arena, xr_links, corners) : NULL;
    mesh->vertex_count = 0;
    for (size_t i = 0; i < corners; i++)
        mesh->indices[i] =
            vertex_for(state, mesh, earlier, (size_t)xr_cell(faces, i / 3, 0), i % 3);
    for (size_t i = 0; i < corners; i++)
        state->latest[xr_cell(state->faces, (size_t)xr_cell(faces, i / 3, 0), i % 3)] = 0;
}

void xr_read_object_meshes(xr_model *model, xr_arena *arena, const xr_node *root, bool edge_flags,
                           xr_warnings *warnings)
{
    reader state = {.model = model,
                    .warnings = warnings,
                    .arena = arena,
                    .weight_maps.arena = arena,
                    .surfaces = xr_list_branches(arena, xr_newest_branch(root, "surfaces")),
                    .surface_names = xr_names_of(arena, xr_newest_branch(root, "surfaces"))};
    for (size_t i = xr_min(model->bone_count, UINT16_MAX); i-- > 0;)
        xr_names_add(&state.weight_maps, xr_get_string(model->bones[i].records, "weight_map"))
            ->value = (uint32_t)i;
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        state.points = xr_record(xr_branch(mesh, "vertices"), "vertex");
        state.faces = xr_record(xr_branch(mesh, "faces"), "triangle");
        if (!state.points || !state.faces)
            continue;
        state.normals = xr_corner_normals(arena, mesh, edge_flags);
        state.vmrefs = read_vmrefs(&state, mesh);
        state.latest = XR_NEW(arena, uint32_t, state.points->count);
        XR_BRANCHES (list, state.vmrefs ? xr_branch(mesh, "surface_faces") : NULL)
            read_surface(&state, mesh, list);
    }
}
