/* Copies the meshes of an .ogf into the result, with their levels of detail. */
#include "meshes.h"

#include "formats/ogf.h"
#include "model/read.h"

/* A vertex that one bone moves, in the layout `link1`. */
typedef struct {
    xr_vec3 position, normal;
    xr_tangents tangents;
    float u, v;
    uint32_t bone;
} fixed_vertex;

#define FIXED_VERTEX "f32 x y z nx ny nz tx ty tz bx by bz u v u32 bone"

static void set_type(xr_tree *tree, const xr_node *visual, int64_t type)
{
    xr_copy_values(xr_record(xr_branch(visual, "header"), "type"),
                   xr_add_integer(tree, &(xr_node){0}, "", type));
}

/* Static vertices have no tangents, which skinned ones need for a bump map. */
static void make_tangents(fixed_vertex *rows, const xr_mesh *mesh)
{
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *const corners = &mesh->indices[i - i % 3];
        const xr_tangents face = xr_face_tangents(
            &mesh->vertices[corners[0]], &mesh->vertices[corners[1]], &mesh->vertices[corners[2]]);
        xr_tangents *const sums = &rows[mesh->indices[i]].tangents;
        *sums = (xr_tangents){xr_add(sums->tangent, face.tangent),
                              xr_add(sums->binormal, face.binormal)};
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        rows[i].tangents = xr_square_tangents(rows[i].tangents, rows[i].normal);
}

static void bring_uvs_into_range(const graft *state, fixed_vertex *rows, size_t count)
{
    xr_extent uvs = XR_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        xr_extend(&uvs, (xr_vec3){rows[i].u, rows[i].v, 0});
    const xr_vec3 shift = xr_skinned_uv_shift(uvs);
    size_t tiled = 0;
    for (fixed_vertex *row = rows; row < rows + count; row++) {
        row->u -= shift.x;
        row->v -= shift.y;
        tiled += !xr_is_within((xr_vec3){row->u, row->v, 0}, XR_SKINNED_UV_REACH);
    }
    xr_say_count(state->job, tiled,
                 xr_sprintf(state->job->arena,
                            "the game clamps UVs past %d in a model with bones, so repeat the "
                            "texture less often; vertices with such UVs",
                            XR_SKINNED_UV_REACH));
}

/* Gives all vertices of a mesh, static or skinned, to the bone of --at. */
static bool fix_to_anchor(const graft *state, xr_node *visual, const xr_mesh *mesh)
{
    xr_tree *const tree = &state->result->tree;
    xr_node *const branch = xr_branch(visual, "vertices");
    const xr_node *const old = xr_record(branch, "vertex");
    const xr_column *const tangent = xr_column_named(old->shape, "tx");
    const bool is_long = strcmp(xr_get_string(branch, "tag"), "long") == 0;
    fixed_vertex *const rows = XR_NEW(tree->arena, fixed_vertex, old->count);
    if (!mesh->has_normals)
        return xr_fail(&state->job->error, "its vertices have no normals; rebuild it with "
                                           "xr-ogf2object | xr-object2ogf");
    for (size_t i = 0; i < old->count; i++) {
        const xr_vertex *const given = &mesh->vertices[i];
        rows[i] = (fixed_vertex){given->position, given->normal, .u = given->u, .v = given->v,
                                 .bone = state->anchor->bone};
        if (tangent)
            memcpy(&rows[i].tangents, xr_row(old, i) + tangent->offset, sizeof(xr_tangents));
    }
    if (!tangent)
        make_tangents(rows, mesh);
    bring_uvs_into_range(state, rows, old->count);
    xr_cut_after(branch, NULL);
    xr_add_string(tree, branch, "layout", XR_WORDS, "link1");
    xr_add_string(tree, branch, "tag", XR_WORDS, is_long ? "long" : "short");
    xr_add_table(tree, branch, "vertex", FIXED_VERTEX, rows, old->count);
    set_type(tree, visual,
             xr_branch(visual, "windows") ? XR_OGF_SKINNED_PROGRESSIVE : XR_OGF_SKINNED_PLAIN);
    suit_material_to_bones(state, xr_branch(visual, "material"));
    xr_remove_all(visual, "description,collision_vertices,collision_indices");
    return true;
}

static bool have_same_values(const xr_node *a, const xr_node *b, const char *keys)
{
    for (const xr_node *own = xr_first(a); own; own = own->next) {
        const xr_node *const other = xr_record(b, own->key);
        if (xr_word_index(keys, xr_text_of(own->key)) >= 0 &&
            (!other || own->kind != XR_FIELD ||
             memcmp(own->data, other->data, own->shape->size) != 0))
            return false;
    }
    return true;
}

/* A bone that has the same box in both models encloses the new vertices already. That is so in the
 * files of xr-split --meshes, which therefore join to the bytes of the original. */
static bool *find_outgrown_bones(const graft *state)
{
    bool *const is_outgrown = XR_NEW(state->job->arena, bool, state->theirs.bone_count);
    for (size_t i = 0; !state->anchor && i < state->theirs.bone_count; i++)
        is_outgrown[i] = !have_same_values(state->ours.bones[state->bindings[i].bone].records,
                                           state->theirs.bones[i].records,
                                           "bounds_axes,bounds_center,bounds_half_size");
    return is_outgrown;
}

static blend blend_of(graft *state, const xr_links *links, const bool *is_outgrown)
{
    blend all = {0};
    if (state->anchor) {
        add_to_blend(&all, state->anchor, 1);
        state->stale.bones[state->anchor->bone] = true;
        return all;
    }
    for (size_t i = 0; i < XR_MOST_LINKS; i++)
        add_to_blend(&all, &state->bindings[links->bones[i]], links->weights[i]);
    for (size_t i = 0; i < XR_MOST_LINKS; i++)
        if (links->weights[i] > 0 && (all.moves || is_outgrown[links->bones[i]]))
            state->stale.bones[state->bindings[links->bones[i]].bone] = true;
    return all;
}

static void move_vertices(graft *state, xr_node *table, const xr_links *links)
{
    const xr_column *const directions[] = {xr_column_named(table->shape, "nx"),
                                           xr_column_named(table->shape, "tx"),
                                           xr_column_named(table->shape, "bx")};
    const bool *const is_outgrown = find_outgrown_bones(state);
    uint8_t *row = xr_writable_rows(state->result->tree.arena, table);
    for (size_t i = 0; i < table->count; i++, row += table->shape->size) {
        const blend all = blend_of(state, links ? &links[i] : NULL, is_outgrown);
        if (all.moves) {
            move_point(&all, row + table->shape->columns[0].offset);
            state->stale.model = state->stale.meshes[state->mesh_count] = true;
        }
        for (size_t j = 0; all.moves && j < XR_COUNT(directions); j++)
            if (directions[j])
                turn_direction(&all, row + directions[j]->offset);
    }
    say_far_vertices(state, table);
}

/* Shadow of Chernobyl reads only long tags, and at most two weights. */
static void suit_soc(const graft *state, const xr_node *vertices)
{
    const char *const layout = xr_get_string(vertices, "layout");
    if (xr_word_index("link3,link4", xr_text_of(layout)) < 0)
        xr_set_words(xr_record(vertices, "tag"), "long");
    else
        xr_say(state->job, "a mesh has more than 2 weights a vertex, so Shadow of Chernobyl cannot "
                           "load the result; xr-ogf2object | xr-object2ogf --game soc ports it");
}

static bool bind_mesh(graft *state, xr_node *visual)
{
    xr_arena *const arena = state->result->tree.arena;
    xr_model read = {.bones = state->theirs.bones, .bone_count = state->theirs.bone_count};
    xr_read_ogf_meshes(&read, arena, visual, &state->job->error);
    if (!read.meshes || !(state->anchor || read.meshes->links))
        return xr_fail(&state->job->error, "a mesh has no %s; xr-lint shows which",
                       read.meshes ? "weights" : "triangles");
    if (state->anchor && !fix_to_anchor(state, visual, read.meshes))
        return false;
    move_vertices(state, xr_record(xr_branch(visual, "vertices"), "vertex"), read.meshes->links);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, state->theirs.bone_count);
    for (size_t i = 0; i < state->theirs.bone_count; i++)
        numbers[i] = state->bindings[i].bone;
    if (!state->anchor)
        xr_renumber_vertex_bones(arena, visual, numbers);
    return true;
}

/* A static model of one mesh may be a whole file, with chunks that a child does not have. */
#define MESH_CHUNKS "header,material,vertices,indices,windows"

static xr_node *copy_mesh(xr_tree *tree, xr_node *children, const xr_node *visual)
{
    xr_node *const copy = xr_add_branch(tree, children, "mesh");
    for (const xr_node *node = visual->first; node; node = node->next)
        if (visual->parent || xr_word_index(MESH_CHUNKS, xr_text_of(node->key)) >= 0)
            xr_add_copy(tree, copy, node);
    return copy;
}

/* Turns a model that is one static mesh into a group with that mesh as its child. */
static xr_node *make_group(xr_tree *tree)
{
    xr_node *const children = xr_add_chunk(tree, "children", "collision_vertices");
    copy_mesh(tree, children, tree->root);
    xr_remove_all(tree->root, "material,vertices,indices,windows");
    set_type(tree, tree->root, XR_OGF_HIERARCHY);
    return children;
}

bool add_compiled_meshes(graft *state)
{
    xr_tree *const tree = &state->result->tree;
    xr_node *const own = xr_branch(tree->root, "children");
    const bool is_for_soc = own && is_model_for_soc(tree->root);
    xr_node *const children = own ? own : make_group(tree);
    const xr_nodes given = xr_list_meshes(state->input);
    xr_nodes all = {0};
    XR_BRANCHES (child, children)
        XR_APPEND(tree->arena, all, child);
    state->stale.model = !have_same_values(xr_branch(tree->root, "header"),
                                           xr_branch(state->input->tree.root, "header"),
                                           "box_min,box_max,sphere_center,sphere_radius");
    for (size_t i = 0; i < given.count; i++, state->mesh_count++) {
        xr_node holder = {0};
        xr_node *const mesh = copy_mesh(tree, &holder, given.items[i]);
        if (state->ours.bone_count > 0 && !bind_mesh(state, mesh))
            return false;
        if (is_for_soc)
            suit_soc(state, xr_branch(mesh, "vertices"));
        XR_APPEND(tree->arena, all, mesh);
    }
    xr_set_items(children, all);
    return true;
}
