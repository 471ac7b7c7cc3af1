/* Takes the faces of deleted bones out of the meshes of an .object, together with the vertices and
 * surfaces that only they used. The weights name their bones, so no other change affects them. */
#include "vertex_maps.h"

/* Returns for each face, and for the end, the number of earlier faces that stay. */
static const uint32_t *choose_faces(const vertex_maps *maps, const xr_node *faces,
                                    size_t vertex_count, losses *lost)
{
    const edit *const state = maps->state;
    uint32_t *const before = XR_NEW(state->arena, uint32_t, faces->count + 1);
    bool *const is_counted = XR_NEW(state->arena, bool, vertex_count);
    for (size_t face = 0; face < faces->count; face++) {
        float shares[3];
        for (size_t corner = 0; corner < 3; corner++)
            shares[corner] = deleted_share(maps, (size_t)xr_cell(faces, face, 3 + corner));
        const bool stays =
            state->wanted->keeps_mesh || !is_owned_by_deleted(shares[0] + shares[1] + shares[2]);
        before[face + 1] = before[face] + stays;
        for (size_t corner = 0; stays && corner < 3; corner++) {
            bool *const counted = &is_counted[xr_cell(faces, face, corner)];
            lost->reweighted += !*counted && shares[corner] > LEAST_WEIGHT;
            *counted |= shares[corner] > LEAST_WEIGHT;
        }
    }
    return before;
}

/* Old files list the faces at each vertex. The SDK works that out itself, so the list can go. */
static void drop_unused_vertices(xr_arena *arena, xr_node *vertices, const xr_node *faces,
                                 uint8_t *rows)
{
    uint32_t *const before = XR_NEW(arena, uint32_t, vertices->count + 1);
    for (size_t i = 0; i < (size_t)3 * faces->count; i++)
        before[xr_cell(faces, i / 3, i % 3) + 1] = 1;
    for (size_t i = 0; i < vertices->count; i++)
        before[i + 1] += before[i];
    for (size_t i = 0; i < (size_t)3 * faces->count; i++)
        xr_store_cell(&faces->shape->columns[i % 3], rows + i / 3 * faces->shape->size,
                      before[xr_cell(faces, i / 3, i % 3)]);
    keep_rows(arena, vertices, before, 1);
    xr_remove_all(vertices->parent, "adjacent");
}

static void renumber_surface_faces(xr_arena *arena, xr_node *lists, const uint32_t *before)
{
    xr_nodes kept = {0};
    XR_BRANCHES (list, lists) {
        xr_node *const table = xr_record(list, "face_index");
        uint32_t *const faces = XR_NEW(arena, uint32_t, table ? table->count : 0);
        uint32_t count = 0;
        for (size_t i = 0; table && i < table->count; i++) {
            const uint32_t *const face = &before[xr_cell(table, i, 0)];
            if (face[1] > face[0])
                faces[count++] = face[0];
        }
        if (count == 0)
            continue;
        table->data = (const uint8_t *)faces;
        table->count = count;
        XR_APPEND(arena, kept, list);
    }
    if (lists)
        xr_set_items(lists, kept);
}

static void keep_rows_of_faces(xr_arena *arena, xr_node *table, size_t face_count,
                               const uint32_t *before, size_t rows_each)
{
    if (table && table->count == face_count * rows_each)
        keep_rows(arena, table, before, rows_each);
}

/* Returns false if nothing is left of the mesh. */
static bool cut_mesh(edit *state, xr_node *mesh, losses *lost)
{
    xr_arena *const arena = state->arena;
    xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    xr_node *const vertices = xr_record(xr_branch(mesh, "vertices"), "vertex");
    vertex_maps maps;
    if (!faces || !read_vertex_maps(&maps, state, mesh))
        return true;
    const size_t count = faces->count;
    const uint32_t *const before = choose_faces(&maps, faces, vertices->count, lost);
    lost->triangles += count - before[count];
    if (before[count] == 0)
        return false;
    uint8_t *const rows = keep_rows(arena, faces, before, 1);
    if (before[count] < count) {
        drop_unused_vertices(arena, vertices, faces, rows);
        keep_rows_of_faces(arena, xr_record(xr_branch(mesh, "smoothing"), "smoothing"), count,
                           before, 1);
        keep_rows_of_faces(arena, xr_record(xr_branch(mesh, "normals"), "normal"), count, before,
                           3);
        renumber_surface_faces(arena, xr_branch(mesh, "surface_faces"), before);
        lost->stale.meshes[lost->meshes_left] = true;
    }
    rebuild_vertex_maps(&maps, rows, faces->count);
    return true;
}

static xr_names surfaces_in_use(const edit *state)
{
    xr_names used = {.arena = state->arena};
    XR_BRANCHES (mesh, xr_branch(state->tree->root, "meshes"))
        XR_BRANCHES (list, xr_branch(mesh, "surface_faces"))
            xr_names_add(&used, xr_get_string(list, "surface"));
    return used;
}

/* The oldest list of surfaces has a second list that runs beside it, and stays as it is. */
static void drop_lost_surfaces(const edit *state, const xr_names *once_used)
{
    xr_node *const surfaces = xr_newest_branch(state->tree->root, "surfaces");
    const xr_names used = surfaces_in_use(state);
    xr_nodes kept = {0};
    XR_BRANCHES (surface, surfaces) {
        const char *const name = xr_get_string(surface, "name");
        if (xr_names_find(&used, name) || !xr_names_find(once_used, name))
            XR_APPEND(state->arena, kept, surface);
    }
    if (surfaces && !xr_branch(state->tree->root, "compiler_shaders"))
        xr_set_items(surfaces, kept);
}

void edit_source_meshes(edit *state, losses *lost)
{
    xr_node *const meshes = xr_branch(state->tree->root, "meshes");
    const xr_names once_used = surfaces_in_use(state);
    xr_nodes kept = {0};
    XR_BRANCHES (mesh, meshes) {
        if (cut_mesh(state, mesh, lost))
            XR_APPEND(state->arena, kept, mesh);
        lost->meshes_left = kept.count;
    }
    if (meshes)
        xr_set_items(meshes, kept);
    drop_lost_surfaces(state, &once_used);
}
