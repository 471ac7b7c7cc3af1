/* Simplifies a mesh in rounds. Each round finds the cheapest collapse of every point, and makes the
 * cheapest of those that share no triangle. */
#include "simplify.h"

#include "base/sort.h"

/* A seam is held in line by a plane through each of its edges, upright on the triangle. This is the
 * weight of that plane, as a share of the squared length of the edge. */
#define SEAM_SHARE 0.05

/* A round tries only the cheapest of the possible collapses, and takes out only so many of the
 * triangles. Larger rounds make a smaller file, but a worse shape and more misses in the cache. */
enum { PERCENT_TRIED = 30, PERCENT_TAKEN_OUT = 15 };

static const uint32_t *find_points(xr_arena *arena, const ogf_mesh *source)
{
    xr_vec3 *const positions = XR_NEW(arena, xr_vec3, source->vertex_count);
    for (size_t i = 0; i < source->vertex_count; i++) /* adding zero turns -0 into 0 */
        positions[i] = xr_add(source->vertices[i].position, (xr_vec3){0});
    return xr_find_first_equal_keys(arena, positions, sizeof *positions, source->vertex_count);
}

/* Returns for each corner whether no other triangle has the edge from it to the next corner. */
static const bool *find_seams(xr_arena *arena, const ogf_mesh *source)
{
    const size_t count = 3 * source->triangle_count;
    uint32_t *const edges = XR_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = source->indices[i], b = source->indices[i - i % 3 + (i + 1) % 3];
        edges[i] = a < b ? a << 16 | b : b << 16 | a;
    }
    const uint32_t *const firsts = xr_find_first_equal_keys(arena, edges, sizeof *edges, count);
    bool *const is_seam = XR_NEW(arena, bool, count);
    for (size_t i = 0; i < count; i++)
        is_seam[firsts[i]] = firsts[i] == i;
    return is_seam;
}

static void add_planes(simplifier *mesh, triangle face, const bool *is_seam)
{
    xr_vec3 places[3];
    for (size_t i = 0; i < 3; i++)
        places[i] = mesh->vertices[face.corners[i]].position;
    const xr_vec3 area =
        xr_cross(xr_subtract(places[1], places[0]), xr_subtract(places[2], places[0]));
    const xr_vec3 normal = xr_unit(area, (xr_vec3){0});
    const quadric plane = quadric_of_plane(normal, places[0], (double)xr_length(area) / 2);
    for (size_t i = 0; i < 3; i++) {
        quadric *const own = &mesh->quadrics[mesh->points[face.corners[i]]];
        add_quadric(own, &plane);
        if (!is_seam[i])
            continue;
        const xr_vec3 edge = xr_subtract(places[(i + 1) % 3], places[i]);
        const quadric wall = quadric_of_plane(xr_unit(xr_cross(edge, normal), (xr_vec3){0}),
                                              places[i], SEAM_SHARE * (double)xr_dot(edge, edge));
        add_quadric(own, &wall);
        add_quadric(&mesh->quadrics[mesh->points[face.corners[(i + 1) % 3]]], &wall);
    }
}

simplifier start_simplifier(xr_arena *arena, const ogf_mesh *source, float most_distance)
{
    simplifier mesh = {.vertices = source->vertices,
                       .points = find_points(arena, source),
                       .quadrics = XR_NEW(arena, quadric, source->vertex_count),
                       .vertex_count = source->vertex_count,
                       .most_error = (double)most_distance * (double)most_distance,
                       .triangles = (void *)xr_copy(arena, source->indices,
                                                    source->triangle_count * sizeof(triangle)),
                       .triangle_count = source->triangle_count};
    const bool *const is_seam = find_seams(arena, source);
    for (size_t i = 0; i < mesh.triangle_count; i++)
        add_planes(&mesh, mesh.triangles[i], &is_seam[3 * i]);
    return mesh;
}

static void index_corners(xr_arena *arena, simplifier *mesh)
{
    const size_t count = 3 * mesh->triangle_count;
    uint32_t *const points = XR_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        points[i] = mesh->points[mesh->triangles[i / 3].corners[i % 3]];
    mesh->corners = xr_sort_by_key(arena, points, mesh->vertex_count, NULL, count);
}

/* No two collapses compare as equal, so every qsort gives the same order. Those of equal cost, as
 * on a plane, are scattered over the mesh, since neighbours cannot be in the same round. */
static int compare_collapses(const void *one, const void *other)
{
    const collapse *const a = one, *const b = other;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    const uint32_t scatter = 0x9e3779b1U, first = a->from * scatter, second = b->from * scatter;
    return (first > second) - (first < second);
}

/* Marks the triangles around the point as taken, unless one of them already is. */
static bool take_fan(const simplifier *mesh, uint32_t point, bool *is_taken)
{
    const uint32_t start = mesh->corners.starts[point], end = mesh->corners.starts[point + 1];
    for (uint32_t i = start; i < end; i++)
        if (is_taken[mesh->corners.items[i] / 3])
            return false;
    for (uint32_t i = start; i < end; i++)
        is_taken[mesh->corners.items[i] / 3] = true;
    return true;
}

static void apply_round(simplifier *mesh, const collapse_round *round)
{
    memcpy(mesh->triangles, round->untouched, round->untouched_count * sizeof(triangle));
    mesh->triangle_count = round->untouched_count;
    for (const change *made = round->changes; made < round->changes + round->change_count; made++)
        for (size_t i = 0; i < made->added_count; i++)
            mesh->triangles[mesh->triangle_count++] = made->added[i];
}

collapse_round simplify(xr_arena *arena, simplifier *mesh)
{
    collapse *const found = XR_NEW(arena, collapse, mesh->vertex_count);
    size_t count = 0;
    index_corners(arena, mesh);
    for (uint32_t point = 0; point < mesh->vertex_count; point++)
        count += find_collapse(mesh, point, &found[count]);
    xr_sort(found, count, sizeof *found, compare_collapses);

    bool *const is_taken = XR_NEW(arena, bool, mesh->triangle_count);
    collapse_round round = {.changes = XR_NEW(arena, change, count),
                            .untouched = XR_NEW(arena, triangle, mesh->triangle_count)};
    const size_t tried = xr_min(count, count * PERCENT_TRIED / 100 + 1);
    const size_t wanted = mesh->triangle_count * PERCENT_TAKEN_OUT / 100;
    for (size_t i = 0, gone = 0; i < tried && gone <= wanted; i++) {
        if (!take_fan(mesh, found[i].from, is_taken))
            continue;
        const change made = change_of(arena, mesh, found[i]);
        round.changes[round.change_count++] = made;
        gone += made.removed_count - made.added_count;
        add_quadric(&mesh->quadrics[found[i].to], &mesh->quadrics[found[i].from]);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (!is_taken[i])
            round.untouched[round.untouched_count++] = mesh->triangles[i];
    apply_round(mesh, &round);
    return round;
}
