/* Copies the meshes of an .object into the result, with the surfaces (materials) that they use.
 * Each corner of a face has a vmref, which lists its entries in the vertex maps of UVs and weights.
 */
#include "meshes.h"

#include "formats/object.h"
#include "model/read.h"

enum { PAIR_SIZE = 8 };

typedef struct {
    graft *state;
    xr_node *mesh, *vertices, *faces, *vmrefs;
    xr_nodes maps;
    const binding **bindings; /* of each map; NULL unless it has the weights of a bone */
    const uint8_t **rows;     /* of each vmref */
} source_mesh;

/* Names each map of weights as the result's bone wants it. */
static void bind_maps(source_mesh *own)
{
    const graft *const state = own->state;
    const xr_names owners = xr_index_weight_maps(state->job->arena, &state->theirs);
    own->bindings = XR_NEW(state->job->arena, const binding *, own->maps.count);
    for (size_t i = 0; !state->anchor && i < own->maps.count; i++) {
        xr_node *const name = xr_record(own->maps.items[i], "name");
        const size_t bone = xr_find_number(&owners, name->text);
        if (bone == SIZE_MAX || !xr_holds_weights(own->maps.items[i]))
            continue;
        own->bindings[i] = &state->bindings[bone];
        name->text = xr_name_weight_map(&state->ours.bones[own->bindings[i]->bone]);
    }
}

static blend blend_at(const source_mesh *own, size_t corner)
{
    blend all = {0};
    const uint8_t *at = own->rows[xr_cell(own->faces, corner / 3, 3 + corner % 3)];
    if (own->state->anchor)
        add_to_blend(&all, own->state->anchor, 1);
    for (uint8_t left = *at++; left > 0; left--, at += PAIR_SIZE)
        if (own->bindings[xr_u32(at)])
            add_to_blend(
                &all, own->bindings[xr_u32(at)],
                xr_cell_float(xr_vmap_values(own->maps.items[xr_u32(at)]), xr_u32(at + 4), 0));
    return all;
}

static void move_vertices(const source_mesh *own)
{
    graft *const state = own->state;
    xr_arena *const arena = state->result->tree.arena;
    xr_node *const normals = xr_record(xr_branch(own->mesh, "normals"), "normal");
    uint8_t *const points = xr_writable_rows(arena, own->vertices);
    uint8_t *const directions = normals ? xr_writable_rows(arena, normals) : NULL;
    bool *const is_moved = XR_NEW(arena, bool, own->vertices->count);
    for (size_t corner = 0; corner < (size_t)3 * own->faces->count; corner++) {
        const size_t vertex = (size_t)xr_cell(own->faces, corner / 3, corner % 3);
        const blend all = blend_at(own, corner);
        if (!all.moves)
            continue;
        if (!is_moved[vertex])
            move_point(&all, points + vertex * sizeof(xr_vec3));
        if (normals && corner < normals->count)
            turn_direction(&all, directions + corner * sizeof(xr_vec3));
        state->stale.meshes[state->mesh_count] = is_moved[vertex] = true;
    }
}

static xr_node *anchor_map(const source_mesh *own, const xr_node *list)
{
    xr_tree *const tree = &own->state->result->tree;
    const char *const name = xr_name_weight_map(&own->state->ours.bones[own->state->anchor->bone]);
    const bool is_current = strcmp(list->key, "vmaps") == 0;
    float *const weights = XR_NEW(tree->arena, float, own->vertices->count);
    uint32_t *const indices = XR_NEW(tree->arena, uint32_t, own->vertices->count);
    for (uint32_t i = 0; i < own->vertices->count; i++) {
        weights[i] = 1;
        indices[i] = i;
    }
    xr_node *const map = xr_add_branch(tree, &(xr_node){0}, name);
    xr_add_string(tree, map, "name", XR_STRING, name);
    xr_add_integer(tree, map, "dimension", 1);
    if (is_current)
        xr_add_integer(tree, map, "per_face", 0);
    xr_add_integer(tree, map, "vmap_type", XR_VMAP_WEIGHT);
    xr_add_table(tree, map, "weight", "f32", weights, own->vertices->count);
    if (is_current)
        xr_add_table(tree, map, "vertex_index", "u32", indices, own->vertices->count);
    return map;
}

/* Replaces all maps of weights by one that gives each vertex to the bone of --at. */
static void fix_to_anchor(const source_mesh *own, xr_node *list)
{
    xr_arena *const arena = own->state->result->tree.arena;
    uint32_t *const numbers = XR_NEW(arena, uint32_t, own->maps.count); /* from 1; 0 if it goes */
    uint32_t *const vertices = XR_NEW(arena, uint32_t, own->vmrefs->count);
    xr_nodes kept = {0};
    for (size_t i = 0; i < own->maps.count; i++) {
        if (!xr_holds_weights(own->maps.items[i])) {
            XR_APPEND(arena, kept, own->maps.items[i]);
            numbers[i] = (uint32_t)kept.count;
        }
    }
    for (size_t i = 0; i < (size_t)3 * own->faces->count; i++)
        vertices[xr_cell(own->faces, i / 3, 3 + i % 3)] =
            (uint32_t)xr_cell(own->faces, i / 3, i % 3);
    xr_buffer rows = {0};
    for (size_t vmref = 0; vmref < own->vmrefs->count; vmref++) {
        const size_t start = rows.size;
        const uint8_t *at = own->rows[vmref];
        xr_put_byte(&rows, 1);
        for (uint8_t left = *at++; left > 0; left--, at += PAIR_SIZE) {
            if (xr_u32(at) < own->maps.count && numbers[xr_u32(at)] &&
                rows.data[start] < UINT8_MAX) {
                xr_put_u32(&rows, numbers[xr_u32(at)] - 1);
                xr_put_u32(&rows, xr_u32(at + 4));
                rows.data[start]++;
            }
        }
        xr_put_u32(&rows, (uint32_t)kept.count);
        xr_put_u32(&rows, vertices[vmref]);
    }
    own->vmrefs->data = (const uint8_t *)xr_keep_string(arena, &rows);
    XR_APPEND(arena, kept, anchor_map(own, list));
    xr_set_items(list, kept);
}

static bool bind_mesh(graft *state, xr_node *mesh)
{
    xr_node *const list = xr_newest_branch(mesh, "vmaps");
    source_mesh own = {.state = state,
                       .mesh = mesh,
                       .vertices = xr_record(xr_branch(mesh, "vertices"), "vertex"),
                       .faces = xr_record(xr_branch(mesh, "faces"), "triangle"),
                       .vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref"),
                       .maps = xr_list_branches(state->job->arena, list)};
    if (!own.faces || !list || strcmp(list->key, "vmaps_v0") == 0)
        return xr_fail(&state->job->error,
                       "a mesh has no faces, or is too old to hold weights; rebuild the model with "
                       "xr-object2ogf | xr-ogf2object");
    own.rows = XR_NEW(state->job->arena, const uint8_t *, own.vmrefs->count);
    own.rows[0] = own.vmrefs->data;
    for (size_t i = 1; i < own.vmrefs->count; i++)
        own.rows[i] = own.rows[i - 1] + xr_row_size(own.vmrefs->shape, own.rows[i - 1]);
    bind_maps(&own);
    move_vertices(&own);
    say_far_vertices(state, own.vertices);
    if (state->anchor)
        fix_to_anchor(&own, list);
    return true;
}

static bool is_same_surface(xr_arena *arena, const xr_node *ours, const xr_node *theirs)
{
    for (const xr_node *own = ours->first; own; own = own->next) {
        const xr_node *const other = xr_record(theirs, own->key);
        if (other && strcmp(own->key, "name") != 0 &&
            !xr_same_name(xr_values_as_text(arena, own), xr_values_as_text(arena, other)))
            return false;
    }
    return true;
}

/* Writes a surface of any age in the newest form. */
static void add_surface(xr_tree *tree, xr_node *list, const xr_node *given, const char *name)
{
    static const char *const keys[] = {"shader", "compiler_shader", "game_material", "texture",
                                       "uv_map", "surface_flags",   "fvf",           "uv_count"};
    xr_node *const item = xr_add_branch(tree, &(xr_node){0}, name);
    xr_add_string(tree, item, "name", XR_STRING, name);
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        if (!xr_add_copy(tree, item, xr_record(given, keys[i])))
            xr_add_string(tree, item, keys[i], XR_ASSET, "default");
    item->parent = NULL;
    xr_node *last = NULL;
    XR_BRANCHES (surface, list)
        last = surface;
    xr_move_after(item, list, last);
}

/* A face names its surface. If the result has another surface of that name, the new one gets a
 * number. */
static bool take_surface(const graft *state, xr_node *name, const xr_node *given)
{
    xr_tree *const tree = &state->result->tree;
    xr_node *const list = xr_newest_branch(tree->root, "surfaces");
    const char *const stem = name->text;
    const xr_nodes surfaces = xr_list_branches(state->job->arena, list);
    const xr_names numbers = xr_names_of(state->job->arena, list);
    for (uint32_t tries = 2; given && xr_names_find(&numbers, name->text); tries++) {
        if (is_same_surface(state->job->arena, surfaces.items[xr_find_number(&numbers, name->text)],
                            given))
            return true;
        name->text = xr_sprintf(tree->arena, "%.100s_%u", stem, tries);
    }
    if (!given)
        return xr_fail(&state->job->error, "there is no surface `%s`; xr-lint shows what uses it",
                       xr_escaped(tree->arena, stem, XR_AS_STRING));
    if (!list || strcmp(list->key, "surfaces") != 0)
        return xr_fail(&state->job->error,
                       "the first model has its surfaces in an old form, which cannot take new "
                       "ones; name this model first, or save that one again with the SDK");
    add_surface(tree, list, given, name->text);
    return true;
}

/* The two generations of the SDK read the smoothing of a face in different ways. */
static void check_smoothing(const graft *state)
{
    xr_arena *const arena = state->job->arena;
    const bool ours = xr_has_edge_flags(arena, state->result->tree.root, true);
    if (ours == xr_has_edge_flags(arena, state->result->tree.root, false) &&
        ours != xr_has_edge_flags(arena, state->input->tree.root, ours))
        xr_say(state->job,
               "one model has smoothing groups and the other has hard edges, so some normals will "
               "be wrong; compile each with xr-object2ogf, and join the results");
}

bool add_source_meshes(graft *state)
{
    xr_tree *const tree = &state->result->tree;
    const xr_node *const theirs = xr_newest_branch(state->input->tree.root, "surfaces");
    const xr_nodes surfaces = xr_list_branches(state->job->arena, theirs);
    const xr_names numbers = xr_names_of(state->job->arena, theirs);
    xr_node *const own = xr_branch(tree->root, "meshes");
    xr_node *const meshes = own ? own : xr_add_chunk(tree, "meshes", "surfaces");
    xr_nodes all = {0};
    XR_BRANCHES (mesh, meshes)
        XR_APPEND(tree->arena, all, mesh);
    check_smoothing(state);
    XR_BRANCHES (surface, theirs)
        suit_material_to_bones(state, surface);
    XR_BRANCHES (given, xr_branch(state->input->tree.root, "meshes")) {
        xr_node holder = {0};
        xr_node *const mesh = xr_add_copy(tree, &holder, given);
        if (state->ours.bone_count > 0 && !bind_mesh(state, mesh))
            return false;
        XR_BRANCHES (list, xr_branch(mesh, "surface_faces")) {
            xr_node *const name = xr_record(list, "surface");
            if (!take_surface(state, name,
                              xr_node_at(surfaces, xr_find_number(&numbers, name->text))))
                return false;
        }
        XR_APPEND(tree->arena, all, mesh);
        state->mesh_count++;
    }
    xr_set_items(meshes, all);
    return true;
}
