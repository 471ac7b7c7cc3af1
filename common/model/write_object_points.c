/* Welds the vertices of neutral meshes into the shared points of an .object's mesh. */
#include "model/write_object_mesh.h"

/* An .ogf whose stored weights add up to more than 1 gives the last bone a negative weight. */
static size_t count_negative(const xr_mesh *mesh)
{
    size_t count = 0;
    for (size_t i = 0; mesh->links && i < mesh->vertex_count; i++)
        for (size_t link = 0; link < XR_MOST_LINKS; link++)
            count += mesh->links[i].weights[link] < -1e-3F;
    return count;
}

static xr_point point_of(const xr_mesh *mesh, size_t vertex, bool skinned)
{
    /* Adding zero turns -0 into 0, so that equal places have equal bytes. */
    xr_point point = {.position = xr_add(mesh->vertices[vertex].position, (xr_vec3){0})};
    if (skinned && mesh->links)
        point.links = mesh->links[vertex];
    if (skinned)
        xr_tidy_links(&point.links, XR_MOST_LINKS);
    return point;
}

static void add_faces(xr_source_mesh *mesh, xr_weld_input input, const uint32_t *firsts,
                      xr_warnings *warnings)
{
    size_t dropped = 0;
    for (size_t i = 0; i < input.mesh->triangle_count; i++) {
        xr_source_face *const face = &mesh->faces[mesh->face_count];
        face->surface = 2 * input.material + input.mesh->two_sided;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = input.mesh->indices[3 * i + corner];
            face->corners[corner] = &input.mesh->vertices[vertex];
            face->points[corner] = firsts[vertex];
        }
        if (xr_is_visible_face(input.mesh, &input.mesh->indices[3 * i]))
            mesh->face_count++;
        else
            dropped++;
    }
    xr_add_warning(warnings, dropped, "degenerate faces are left out");
}

/* Keeps the points that faces use, in their order. */
static void drop_unused(xr_source_mesh *mesh, xr_arena *arena, size_t count)
{
    uint32_t *const numbers = XR_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < mesh->face_count; i++)
        for (size_t corner = 0; corner < 3; corner++)
            numbers[mesh->faces[i].points[corner]] = 1;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i]) {
            numbers[i] = (uint32_t)mesh->point_count;
            mesh->points[mesh->point_count++] = mesh->points[i];
        }
    }
    for (size_t i = 0; i < mesh->face_count; i++)
        for (size_t corner = 0; corner < 3; corner++)
            mesh->faces[i].points[corner] = numbers[mesh->faces[i].points[corner]];
}

void xr_weld_points(xr_source_mesh *mesh, xr_arena *arena, const xr_weld_input *inputs,
                    size_t count, bool skinned, xr_warnings *warnings)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += inputs[i].mesh->vertex_count;
        triangles += inputs[i].mesh->triangle_count;
        xr_add_warning(warnings, count_negative(inputs[i].mesh), "negative weights are left out");
    }
    *mesh = (xr_source_mesh){.points = XR_NEW(arena, xr_point, vertices),
                             .faces = XR_NEW(arena, xr_source_face, triangles),
                             .has_normals = inputs[0].mesh->has_normals};
    for (size_t i = 0, next = 0; i < count; i++)
        for (size_t vertex = 0; vertex < inputs[i].mesh->vertex_count; vertex++)
            mesh->points[next++] = point_of(inputs[i].mesh, vertex, skinned);
    const uint32_t *const firsts =
        xr_find_first_equal_keys(arena, mesh->points, sizeof(xr_point), vertices);
    for (size_t i = 0, start = 0; i < count; start += inputs[i++].mesh->vertex_count)
        add_faces(mesh, inputs[i], firsts + start, warnings);
    drop_unused(mesh, arena, vertices);
}
