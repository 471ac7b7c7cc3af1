/* Reads the game's compiled meshes: those of an .ogf, and detail (grass) models. */
#include "model/read.h"

#include "formats/ogf.h"

static void read_vertices(xr_mesh *mesh, const xr_node *table)
{
    const xr_column *const normal = xr_column_named(table->shape, "nx");
    const xr_column *const uv = xr_column_named(table->shape, "u");
    mesh->has_normals = normal != NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint8_t *const row = xr_row(table, i);
        xr_vertex *const vertex = &mesh->vertices[i];
        memcpy(&vertex->position, row + table->shape->columns[0].offset, sizeof(xr_vec3));
        if (normal)
            memcpy(&vertex->normal, row + normal->offset, sizeof(xr_vec3));
        if (uv) {
            vertex->u = xr_f32(row + uv->offset);
            vertex->v = xr_f32(row + uv->offset + 4);
        }
    }
}

/* One weight is not stored, since the sum is 1. It is the first of two, or else the last. */
static void read_links(xr_mesh *mesh, xr_arena *arena, const xr_node *table)
{
    const xr_shape *const shape = table->shape;
    const xr_column *const single = xr_column_named(shape, "bone");
    const xr_column *const bones = single ? single : xr_column_named(shape, "bone0");
    if (!bones)
        return;
    const size_t count = ((size_t)(shape->columns + shape->width - bones) + 1) / 2;
    const size_t implied = count == 2 ? 0 : count - 1;
    mesh->links = XR_NEW(arena, xr_links, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const uint8_t *const row = xr_row(table, i);
        xr_links *const links = &mesh->links[i];
        const xr_column *weight = bones + count;
        links->weights[implied] = 1;
        for (size_t link = 0; link < count; link++) {
            links->bones[link] = xr_u16(row + bones[link].offset);
            if (link != implied) {
                links->weights[link] = xr_f32(row + weight++->offset);
                links->weights[implied] -= links->weights[link];
            }
        }
    }
}

static xr_mesh *read_mesh(xr_model *model, xr_arena *arena, const xr_node *material,
                          const xr_node *vertices, const xr_node *indices, xr_index_span detail)
{
    if (!vertices || !indices || detail.triangles == 0)
        return NULL;
    xr_mesh *const mesh = xr_add_mesh(model, arena, vertices->count, detail.triangles);
    mesh->records = material; /* a .dm has all its records in one branch */
    mesh->texture = xr_get_string(material, "texture");
    mesh->shader = xr_get_string(material, "shader");
    read_vertices(mesh, vertices);
    if (model->bone_count > 0)
        read_links(mesh, arena, vertices);
    for (size_t i = 0; i < 3 * detail.triangles; i++)
        mesh->indices[i] = xr_u16(indices->data + 2 * (detail.first_index + i));
    return mesh;
}

xr_mesh *xr_read_detail_model(xr_model *model, xr_arena *arena, const xr_node *records)
{
    const xr_index_span all = {0, xr_count_rows(records, "triangle")};
    return read_mesh(model, arena, records, xr_record(records, "vertex"),
                     xr_record(records, "triangle"), all);
}

/* Version 3 stores a progressive mesh at its coarsest; each split restores one vertex. */
static bool apply_splits(xr_mesh *mesh, const xr_node *records)
{
    const xr_node *const splits = xr_record(records, "split");
    const xr_node *const fixes = xr_record(records, "fix");
    const size_t first_vertex = (size_t)xr_get_integer(records, "min_vertices");
    size_t next = 0;
    for (size_t split = 0; splits && split < splits->count; split++) {
        for (int64_t left = xr_cell(splits, split, 2); left > 0; left--) {
            const size_t index =
                fixes && next < fixes->count ? (size_t)xr_cell(fixes, next++, 0) : SIZE_MAX;
            if (index >= 3 * mesh->triangle_count || first_vertex + split >= mesh->vertex_count)
                return false;
            mesh->indices[index] = (uint32_t)(first_vertex + split);
        }
    }
    return true;
}

/* Version 3 stores a skinned vertex in the space of its first bone. */
static void move_to_model_space(xr_mesh *mesh, const xr_bone *bones)
{
    for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++) {
        const xr_pose bone = bones[mesh->links[i].bones[0]].world;
        mesh->vertices[i].position = xr_apply(bone, mesh->vertices[i].position);
        mesh->vertices[i].normal = xr_rotate(bone.rotation, mesh->vertices[i].normal);
    }
}

bool xr_read_ogf_meshes(xr_model *model, xr_arena *arena, const xr_node *visual, xr_error *error)
{
    if (visual->parent && xr_branch(visual, "bones"))
        return xr_fail(error,
                       "%s: a skeleton inside another visual cannot be converted; xr-split "
                       "--chunks takes the file apart",
                       xr_path_of(arena, visual));
    xr_mesh *const mesh =
        read_mesh(model, arena, xr_branch(visual, "material"),
                  xr_record(xr_branch(visual, "vertices"), "vertex"),
                  xr_record(xr_branch(visual, "indices"), "triangle"), xr_full_detail(visual));
    if (mesh)
        mesh->records = xr_branch(visual, "header");
    if (mesh && xr_get_integer(mesh->records, "version") == 3) {
        if (!apply_splits(mesh, xr_branch(visual, "vertex_splits")))
            return xr_fail(error,
                           "%s: a vertex split is out of range, so the file is damaged; xr-dump -p "
                           "shows the `vertex_splits`",
                           xr_path_of(arena, visual));
        move_to_model_space(mesh, model->bones);
    }
    if (xr_finest_lod(visual) && !xr_read_ogf_meshes(model, arena, xr_finest_lod(visual), error))
        return false;
    XR_BRANCHES (child, xr_branch(visual, "children"))
        if (!xr_read_ogf_meshes(model, arena, child, error))
            return false;
    return true;
}
