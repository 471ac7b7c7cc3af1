#include "model/model.h"

#include "compress/crc32.h"

xr_mesh *xr_add_mesh(xr_model *model, xr_arena *arena, size_t vertex_count, size_t triangle_count)
{
    xr_mesh *const mesh = XR_NEW(arena, xr_mesh, 1);
    *mesh = (xr_mesh){.name = "",
                      .texture = "",
                      .shader = "",
                      .vertices = XR_NEW(arena, xr_vertex, vertex_count),
                      .indices = XR_NEW(arena, uint32_t, 3 * triangle_count),
                      .vertex_count = vertex_count,
                      .triangle_count = triangle_count};
    *(model->last_mesh ? &model->last_mesh->next : &model->meshes) = mesh;
    model->last_mesh = mesh;
    return mesh;
}

xr_mesh *xr_add_mesh_copy(xr_model *model, xr_arena *arena, const xr_mesh *mesh)
{
    xr_mesh *const copy = xr_add_mesh(model, arena, 0, 0);
    *copy = *mesh;
    copy->next = NULL;
    return copy;
}

void xr_reverse_triangle(xr_mesh *mesh, size_t triangle)
{
    uint32_t *const corners = &mesh->indices[3 * triangle];
    const uint32_t second = corners[1];
    corners[1] = corners[2];
    corners[2] = second;
}

uint32_t xr_checksum_of_shape(const xr_mesh *mesh)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        /* Adding 0 turns -0 into 0. */
        const xr_vec3 corner = xr_add(mesh->vertices[mesh->indices[i]].position, (xr_vec3){0});
        sum += xr_crc32(0, (xr_bytes){(const uint8_t *)&corner, sizeof corner});
    }
    return sum;
}

/* A position has few different normals. To bound the time, only the latest are compared. */
enum { MOST_COMPARED = 32 };

void xr_unify_near_normals(xr_arena *arena, xr_mesh *mesh)
{
    xr_vertex *const vertices = mesh->vertices;
    xr_vec3 *const places = XR_NEW(arena, xr_vec3, mesh->vertex_count);
    /* For each place, a list of the vertices whose normals differ, each counted from 1. */
    uint32_t *const latest = XR_NEW(arena, uint32_t, mesh->vertex_count);
    uint32_t *const earlier = XR_NEW(arena, uint32_t, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        places[i] = vertices[i].position;
    const uint32_t *const first =
        xr_find_first_equal_keys(arena, places, sizeof *places, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t other = latest[first[i]];
        for (size_t tries = 1;
             other && !xr_is_near(vertices[other - 1].normal, vertices[i].normal, 0.006F); tries++)
            other = tries < MOST_COMPARED ? earlier[other - 1] : 0;
        if (other) {
            vertices[i].normal = vertices[other - 1].normal;
        } else {
            earlier[i] = latest[first[i]];
            latest[first[i]] = i + 1;
        }
    }
}

xr_placement *xr_add_placement(xr_model *model, xr_arena *arena, const char *name)
{
    xr_placement *const placement = XR_NEW(arena, xr_placement, 1);
    *placement = XR_UNMOVED;
    placement->name = name;
    *(model->last_placement ? &model->last_placement->next : &model->placements) = placement;
    model->last_placement = placement;
    return placement;
}

xr_names xr_index_bones_by_name(xr_arena *arena, const xr_model *model)
{
    xr_names numbers = {.arena = arena};
    for (size_t i = model->bone_count; i-- > 0;)
        xr_names_add(&numbers, model->bones[i].name)->value = (uint32_t)i + 1;
    return numbers;
}

void xr_each_mesh(const xr_model *model, xr_mesh_visit *visit, void *context)
{
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        visit(context, mesh, NULL);
    for (const xr_placement *at = model->placements; at; at = at->next)
        for (const xr_mesh *mesh = at->model ? at->model->meshes : NULL; mesh; mesh = mesh->next)
            visit(context, mesh, at);
}

xr_transparency xr_transparency_of(const xr_mesh *mesh)
{
    static const char *const tested[] = {"*aref*", "*leaf*", "details?*", "*_fur*", "*hair*"};
    static const char *const blended[] = {
        "*trans*", "*blend*",   "effects?*", "*glass*",   "*window*", "*lightplanes*",
        "*water*", "*pautina*", "*distort*", "*anomaly*", "*lens*",   "*collimsight*"};
    for (size_t i = 0; i < XR_COUNT(tested); i++)
        if (xr_glob(tested[i], mesh->shader))
            return XR_ALPHA_TESTED;
    for (size_t i = 0; i < XR_COUNT(blended); i++)
        if (xr_glob(blended[i], mesh->shader))
            return XR_BLENDED;
    return XR_OPAQUE;
}
