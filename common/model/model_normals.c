#include "model/model_normals.h"

#include "model/maths_grouping.h"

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
