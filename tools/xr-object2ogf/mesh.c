/* Writes the records of one mesh of the .ogf: its header, material, vertices, triangles and
 * levels of detail. */
#include "cache_order.h"

#include "base/cleanup.h"
#include "formats/ogf.h"
#include "model/skin.h"
#include "model/write.h"

enum { STATIC_FVF = 0x112 };

static void finish_tangents(vertex *point)
{
    const xr_tangents unit =
        xr_square_tangents((xr_tangents){point->tangent, point->binormal}, point->normal);
    point->tangent = unit.tangent;
    point->binormal = unit.binormal;
}

/* The engine clamps the position and UV of a skinned vertex when it packs them for the graphics
 * card. */
static void fit_skinned_range(compilation *state, ogf_mesh *mesh)
{
    xr_extent uvs = XR_NO_EXTENT;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        xr_extend(&uvs, (xr_vec3){mesh->vertices[i].u, mesh->vertices[i].v, 0});
    const xr_vec3 shift = xr_skinned_uv_shift(uvs);
    size_t far = 0, tiled = 0;
    for (vertex *point = mesh->vertices; point < mesh->vertices + mesh->vertex_count; point++) {
        point->u -= shift.x;
        point->v -= shift.y;
        tiled += fabsf(point->u) > XR_SKINNED_UV_REACH || fabsf(point->v) > XR_SKINNED_UV_REACH;
        far += !xr_is_within(point->position, XR_SKINNED_REACH);
    }
    xr_add_warning(&state->warnings, far,
                   xr_sprintf(state->tree.arena,
                              "skinned vertices are past %d m, where the engine clamps them; scale "
                              "the model down or move it to the origin",
                              XR_SKINNED_REACH));
    xr_add_warning(&state->warnings, tiled,
                   xr_sprintf(state->tree.arena,
                              "skinned vertices have UVs past %d, where the engine clamps them; "
                              "repeat the texture less often",
                              XR_SKINNED_UV_REACH));
}

static size_t most_links(const ogf_mesh *mesh)
{
    size_t most = 1;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        while (most < XR_MOST_LINKS && mesh->vertices[i].links.weights[most] > 0)
            most++;
    return most;
}

#define SKINNED_VERTEX "f32 x y z nx ny nz tx ty tz bx by bz u v u16"

/* One weight is not stored, since the sum is 1. It is the first of two, or else the last. */
static void add_skinned_vertices(compilation *state, xr_node *branch, ogf_mesh *mesh)
{
    static const char *const layouts[][2] = {{"link1", SKINNED_VERTEX " a"},
                                             {"link2", SKINNED_VERTEX " a b f32 wb"},
                                             {"link3", SKINNED_VERTEX " a b c f32 wa wb"},
                                             {"link4", SKINNED_VERTEX " a b c d f32 wa wb wc"}};
    const size_t links = most_links(mesh), bones_at = offsetof(vertex, links);
    const size_t weights_at = bones_at + links * sizeof(uint16_t);
    const size_t size = weights_at + (links - 1) * sizeof(float);
    uint8_t *const rows = xr_alloc(state->tree.arena, mesh->vertex_count, size);
    fit_skinned_range(state, mesh);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vertex *const point = &mesh->vertices[i];
        finish_tangents(point);
        memcpy(rows + i * size, point, weights_at);
        memcpy(rows + i * size + weights_at, &point->links.weights[links == 2], size - weights_at);
    }
    xr_add_string(&state->tree, branch, "layout", XR_WORDS, layouts[links - 1][0]);
    xr_add_string(&state->tree, branch, "tag", XR_WORDS,
                  state->target.game->reads_short_vertex_tags ? "short" : "long");
    xr_add_table(&state->tree, branch, "vertex", layouts[links - 1][1], rows, mesh->vertex_count);
}

static void add_static_vertices(xr_tree *tree, xr_node *branch, const ogf_mesh *mesh)
{
    xr_vertex *const rows = XR_NEW(tree->arena, xr_vertex, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vertex *const point = &mesh->vertices[i];
        rows[i] = (xr_vertex){point->position, point->normal, point->u, point->v};
    }
    xr_add_string(tree, branch, "layout", XR_WORDS, "fvf");
    xr_add_integer(tree, branch, "fvf", STATIC_FVF);
    xr_add_table(tree, branch, "vertex", "f32 x y z nx ny nz f32 u v", rows, mesh->vertex_count);
}

static void arrange_mesh(compilation *state, ogf_mesh *mesh)
{
    xr_arena scratch = {0};
    xr_push_cleanup(xr_release_arena, &scratch);
    if (state->is_progressive) {
        make_windows(state->tree.arena, &scratch, mesh);
    } else if (!state->keeps_order) {
        order_triangles(&scratch, (triangle *)mesh->indices, mesh->triangle_count,
                        mesh->vertex_count);
        order_vertices(&scratch, mesh, XR_NEW(&scratch, uint32_t, mesh->vertex_count), 1);
    }
    xr_pop_cleanup();
}

static int64_t type_of_mesh(const compilation *state)
{
    if (state->model.bone_count > 0)
        return state->is_progressive ? XR_OGF_SKINNED_PROGRESSIVE : XR_OGF_SKINNED_PLAIN;
    return state->is_progressive ? XR_OGF_PROGRESSIVE : XR_OGF_NORMAL;
}

static void add_windows(xr_tree *tree, xr_node *branch, const ogf_mesh *mesh)
{
    xr_add_string(tree, branch, "reserved", XR_WORDS, "0 0 0 0");
    xr_add_table(tree, branch, "window", "u32 offset u16 triangles vertices", mesh->windows,
                 mesh->window_count);
}

void add_mesh(compilation *state, xr_node *visual, ogf_mesh *mesh)
{
    xr_tree *const tree = &state->tree;
    const bool skinned = state->model.bone_count > 0;
    arrange_mesh(state, mesh);
    xr_add_visual_header(tree, visual, type_of_mesh(state), 0, mesh->box);
    xr_node *const material = xr_add_branch(tree, visual, "material");
    xr_add_string(tree, material, "texture", XR_ASSET, mesh->material->texture);
    xr_add_string(tree, material, "shader", XR_ASSET, mesh->material->shader);
    xr_node *const vertices = xr_add_branch(tree, visual, "vertices");
    if (skinned)
        add_skinned_vertices(state, vertices, mesh);
    else
        add_static_vertices(tree, vertices, mesh);
    xr_add_table(tree, xr_add_branch(tree, visual, "indices"), "triangle", XR_TRIANGLE,
                 mesh->indices, mesh->triangle_count);
    if (mesh->windows)
        add_windows(tree, xr_add_branch(tree, visual, "windows"), mesh);
}
