#include "model/skinning.h"
#include "model/weld.h"
#include "model/weld_mesh.h"

/* An .ogf whose stored weights add up to more than 1 gives the last bone less than nothing. */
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

static void add_faces(xr_source_mesh *mesh, xr_mesh_part part, const uint32_t *firsts,
                      xr_losses *losses)
{
    size_t dropped = 0;
    for (size_t i = 0; i < part.mesh->triangle_count; i++) {
        xr_source_face *const face = &mesh->faces[mesh->face_count];
        face->surface = 2 * part.material + part.mesh->two_sided;
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = part.mesh->indices[3 * i + corner];
            face->corners[corner] = &part.mesh->vertices[vertex];
            face->points[corner] = firsts[vertex];
        }
        if (xr_is_visible_face(part.mesh, &part.mesh->indices[3 * i]))
            mesh->face_count++;
        else
            dropped++;
    }
    xr_add_loss(losses, dropped, "degenerate faces are left out");
}

/* Keeps the points that faces use, in their order. */
static bool drop_unused(xr_source_mesh *mesh, xr_arena *arena, size_t count)
{
    uint32_t *const numbers = XR_NEW(arena, uint32_t, count);
    if (!numbers)
        return false;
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
    return true;
}

bool xr_weld_points(xr_source_mesh *mesh, xr_arena *arena, const xr_mesh_part *parts, size_t count,
                    bool skinned, xr_losses *losses)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += parts[i].mesh->vertex_count;
        triangles += parts[i].mesh->triangle_count;
        xr_add_loss(losses, count_negative(parts[i].mesh), "negative weights are left out");
    }
    *mesh = (xr_source_mesh){.points = XR_NEW(arena, xr_point, vertices),
                             .faces = XR_NEW(arena, xr_source_face, triangles),
                             .has_normals = count > 0 && parts[0].mesh->has_normals};
    if (!mesh->points || !mesh->faces)
        return false;
    for (size_t i = 0, next = 0; i < count; i++)
        for (size_t vertex = 0; vertex < parts[i].mesh->vertex_count; vertex++)
            mesh->points[next++] = point_of(parts[i].mesh, vertex, skinned);
    const uint32_t *const firsts = xr_first_equals(arena, mesh->points, sizeof(xr_point), vertices);
    for (size_t i = 0, start = 0; firsts && i < count; start += parts[i++].mesh->vertex_count)
        add_faces(mesh, parts[i], firsts + start, losses);
    return firsts && drop_unused(mesh, arena, vertices);
}
