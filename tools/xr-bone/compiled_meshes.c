/* Makes the meshes of an .ogf follow the plan: the triangles of deleted bones go, and each vertex
 * gets the new numbers of its bones.
 *
 * The levels of detail of a progressive mesh are windows into one list of triangles, and each uses
 * only the first so many vertices. Triangles and vertices therefore keep their order. */
#include "bone.h"

#include "formats/ogf.h"

typedef struct {
    edit *state;
    xr_node *mesh, *vertices, *triangles, *windows;
    const xr_links *links;
    float *shares; /* for each vertex, the weight that the deleted bones have */
    /* For each row, and for the end, the number of earlier rows that stay. */
    uint32_t *triangles_before, *vertices_before;
} cutter;

static size_t corner_of(const cutter *cut, size_t triangle, size_t corner)
{
    return xr_u16(xr_row(cut->triangles, triangle) + corner * sizeof(uint16_t));
}

static bool is_owned(const cutter *cut, size_t triangle)
{
    return is_owned_by_deleted(cut->shares[corner_of(cut, triangle, 0)] +
                               cut->shares[corner_of(cut, triangle, 1)] +
                               cut->shares[corner_of(cut, triangle, 2)]);
}

/* A coarse level must not reach into the part that is gone, so it also loses the triangles at any
 * vertex that the finest level has lost. */
static void choose_rows(cutter *cut)
{
    enum { LOSES = 1, KEEPS = 2 };
    xr_arena *const arena = cut->state->arena;
    const xr_index_span finest = xr_full_detail(cut->mesh);
    uint8_t *const fates = XR_NEW(arena, uint8_t, cut->vertices->count);
    bool *const is_used = XR_NEW(arena, bool, cut->vertices->count);
    for (size_t i = finest.first_index / 3; i < finest.first_index / 3 + finest.triangles; i++)
        for (size_t corner = 0; corner < 3; corner++)
            fates[corner_of(cut, i, corner)] |= is_owned(cut, i) ? LOSES : KEEPS;
    cut->triangles_before = XR_NEW(arena, uint32_t, cut->triangles->count + 1);
    for (size_t i = 0; i < cut->triangles->count; i++) {
        bool stays = !is_owned(cut, i);
        for (size_t corner = 0; corner < 3; corner++)
            stays &= fates[corner_of(cut, i, corner)] != LOSES;
        for (size_t corner = 0; corner < 3; corner++)
            is_used[corner_of(cut, i, corner)] |= stays;
        cut->triangles_before[i + 1] = cut->triangles_before[i] + stays;
    }
    const bool is_whole = cut->triangles_before[cut->triangles->count] == cut->triangles->count;
    cut->vertices_before = XR_NEW(arena, uint32_t, cut->vertices->count + 1);
    for (size_t i = 0; i < cut->vertices->count; i++)
        cut->vertices_before[i + 1] = cut->vertices_before[i] + (is_whole || is_used[i]);
}

/* A level that has nothing left repeats the one before, so that the mesh does not vanish afar. */
static void move_windows(const cutter *cut)
{
    const xr_shape *const shape = cut->windows->shape;
    uint8_t *row = xr_writable_rows(cut->state->arena, cut->windows);
    for (size_t i = 0; i < cut->windows->count; i++, row += shape->size) {
        const uint32_t *const first = &cut->triangles_before[xr_cell(cut->windows, i, 0) / 3];
        const uint32_t count = first[xr_cell(cut->windows, i, 1)] - *first;
        xr_store_cell(&shape->columns[0], row, (int64_t)3 * *first);
        xr_store_cell(&shape->columns[1], row, count);
        xr_store_cell(&shape->columns[2], row, cut->vertices_before[xr_cell(cut->windows, i, 2)]);
        if (count == 0 && i > 0)
            memcpy(row, row - shape->size, shape->size);
    }
}

static void cut_rows(const cutter *cut)
{
    xr_arena *const arena = cut->state->arena;
    uint8_t *const rows = keep_rows(arena, cut->triangles, cut->triangles_before, 1);
    for (size_t i = 0; i < (size_t)3 * cut->triangles->count; i++) {
        const uint16_t index = (uint16_t)cut->vertices_before[corner_of(cut, i / 3, i % 3)];
        memcpy(rows + i * sizeof index, &index, sizeof index);
    }
    keep_rows(arena, cut->vertices, cut->vertices_before, 1);
    xr_remove_all(cut->triangles->parent, "index");
    if (cut->windows)
        move_windows(cut);
}

static void weigh_vertices(cutter *cut)
{
    cut->shares = XR_NEW(cut->state->arena, float, cut->vertices->count);
    for (size_t i = 0; i < cut->vertices->count; i++)
        for (size_t link = 0; link < XR_MOST_LINKS; link++)
            if (is_deleted(&cut->state->bones[cut->links[i].bones[link]]))
                cut->shares[i] += cut->links[i].weights[link];
}

static void note_heirs(const cutter *cut, losses *lost)
{
    for (size_t i = 0; i < cut->vertices->count; i++) {
        if (!(cut->shares[i] > LEAST_WEIGHT) ||
            (cut->vertices_before && cut->vertices_before[i + 1] == cut->vertices_before[i]))
            continue;
        lost->reweighted++;
        for (size_t link = 0; link < XR_MOST_LINKS; link++) {
            const bone *const own = &cut->state->bones[cut->links[i].bones[link]];
            lost->stale.bones[own->heir->id] |= is_deleted(own);
        }
    }
}

/* Returns false if nothing is left of the mesh. */
static bool cut_mesh(edit *state, xr_node *mesh, losses *lost)
{
    cutter cut = {.state = state,
                  .mesh = mesh,
                  .vertices = xr_record(xr_branch(mesh, "vertices"), "vertex"),
                  .triangles = xr_record(xr_branch(mesh, "indices"), "triangle"),
                  .windows = xr_record(xr_branch(mesh, "windows"), "window"),
                  .links = xr_links_of_mesh(state->arena, &state->skeleton, mesh)};
    if (!cut.links)
        return true;
    weigh_vertices(&cut);
    if (!state->wanted->keeps_mesh && xr_has_whole_windows(state->arena, mesh, &state->job->error))
        choose_rows(&cut);
    note_heirs(&cut, lost);
    if (!cut.triangles_before || cut.triangles_before[cut.triangles->count] == cut.triangles->count)
        return true;
    const size_t before = xr_full_detail(mesh).triangles;
    cut_rows(&cut);
    const size_t after = xr_full_detail(mesh).triangles;
    lost->triangles += before - after;
    lost->stale.meshes[lost->meshes_left] = after > 0;
    return after > 0;
}

bool edit_compiled_meshes(edit *state, losses *lost)
{
    xr_node *const children = xr_branch(state->tree->root, "children");
    uint32_t *const numbers = XR_NEW(state->arena, uint32_t, state->skeleton.bone_count);
    for (size_t i = 0; i < state->skeleton.bone_count; i++)
        numbers[i] = state->bones[i].heir->id;
    xr_nodes kept = {0};
    XR_BRANCHES (mesh, children) {
        if (state->deleted > 0 && !cut_mesh(state, mesh, lost))
            continue;
        xr_renumber_vertex_bones(state->arena, mesh, numbers);
        XR_APPEND(state->arena, kept, mesh);
        lost->meshes_left++;
    }
    if (kept.count == 0 && lost->triangles > 0)
        return xr_fail(&state->job->error,
                       "the deleted bones own all triangles, and the game cannot load a model "
                       "without any; --keep-mesh gives them to the parent");
    xr_set_items(children, kept);
    return !xr_failed(&state->job->error);
}
