/* Works out the normals of a mesh in an .object from its smoothing, which read.h describes. */
#include "base/sort.h"
#include "model/read.h"

enum { GROUPS_ARE_MASKS = 4 };                        /* in `mesh_flags` */
enum { HAS_GROUPS = 0x800, HAS_EDGE_FLAGS = 0x1000 }; /* in `object_flags` */
enum { REVERSED = 8, LARGEST_EDGE_FLAGS = 15 };       /* in the edge flags of a face */
enum { MOST_MASKS = 256, SAMPLED_FACES = 4096, TELLING_EDGES = 3 };

/* Edge e runs from corner e to the next. */
static bool is_hard(uint32_t edge_flags, uint32_t edge)
{
    return edge_flags >> (edge_flags & REVERSED ? (4 - edge) % 3 : edge) & 1;
}

/* Counts of the edges between two faces, if the numbers are read as edge flags. An edge is disputed
 * if only one of its faces calls it hard. */
typedef struct {
    size_t soft, hard, disputed;
} edge_counts;

static void count_edges(edge_counts *counts, xr_arena *arena, const xr_node *faces,
                        const xr_node *numbers)
{
    typedef struct {
        uint32_t faces, hard;
    } tally;
    const size_t end = faces ? xr_min(faces->count, numbers->count) : 0;
    size_t first = 0;
    while (first < end && xr_cell(numbers, first, 0) == 0)
        first++;
    const size_t sides = 3 * xr_min(end - first, SAMPLED_FACES);
    uint64_t *const ends = XR_NEW(arena, uint64_t, sides);
    tally *const edges = XR_NEW(arena, tally, sides);
    for (size_t i = 0; i < sides; i++) {
        const uint64_t from = (uint64_t)xr_cell(faces, first + i / 3, i % 3),
                       to = (uint64_t)xr_cell(faces, first + i / 3, (i + 1) % 3);
        ends[i] = from < to ? from << 32 | to : to << 32 | from;
    }
    const uint32_t *const same = xr_find_first_equal_keys(arena, ends, sizeof *ends, sides);
    for (uint32_t i = 0; i < sides; i++) {
        edges[same[i]].faces++;
        edges[same[i]].hard += is_hard((uint32_t)xr_cell(numbers, first + i / 3, 0), i % 3);
    }
    for (size_t i = 0; i < sides; i++) {
        counts->soft += edges[i].faces == 2 && edges[i].hard == 0;
        counts->disputed += edges[i].faces == 2 && edges[i].hard == 1;
        counts->hard += edges[i].faces == 2 && edges[i].hard == 2;
    }
}

/* An exporter of edge flags marks a hard edge in both its faces. Group numbers that are taken for
 * such flags disagree about one edge in twenty or more. */
bool xr_has_edge_flags(xr_arena *arena, const xr_node *root, bool otherwise)
{
    const int64_t flags = xr_get_integer(root, "object_flags");
    if (flags & (HAS_GROUPS | HAS_EDGE_FLAGS))
        return !(flags & HAS_GROUPS);
    edge_counts edges = {0};
    XR_BRANCHES (mesh, xr_branch(root, "meshes")) {
        const xr_node *const numbers = xr_record(xr_branch(mesh, "smoothing"), "smoothing");
        if (!numbers || xr_branch(mesh, "normals"))
            continue;
        for (size_t i = 0; i < numbers->count; i++)
            if (xr_cell(numbers, i, 0) > LARGEST_EDGE_FLAGS)
                return false;
        count_edges(&edges, arena, xr_record(xr_branch(mesh, "faces"), "triangle"), numbers);
    }
    if (edges.disputed >= TELLING_EDGES && 50 * edges.disputed > edges.soft + edges.hard)
        return false;
    if (edges.disputed == 0 && edges.soft >= TELLING_EDGES && edges.hard >= TELLING_EDGES)
        return true;
    return otherwise && !xr_branch(root, "motion_refs_soc");
}

/* Sorting these brings together the corners at a point that have a group or an edge in common. */
typedef struct {
    uint32_t shared, corner;
} tie;

typedef struct {
    size_t corner_count, point_count;
    uint32_t *points;  /* of each corner, equal places being one point */
    uint32_t *numbers; /* of each face */
    xr_vec3 *face_normals, *normals;
    uint32_t *leaders; /* corners with one leader are smooth together */
    tie *ties;         /* room for two for each corner */
    bool edge_flags;
} mesh_state;

/* Returns for each point the first one in the same place. The SDK merges points within 0.01 mm.
 * Adding zero turns -0 into 0. */
static uint32_t *weld_points(xr_arena *arena, const xr_node *table)
{
    float *const cells = XR_NEW(arena, float, (size_t)3 * table->count);
    for (size_t i = 0; i < (size_t)3 * table->count; i++)
        cells[i] = rintf(xr_f32(table->data + i * sizeof(float)) * 1e5F) + 0;
    return xr_find_first_equal_keys(arena, cells, sizeof(xr_vec3), table->count);
}

static int by_shared(const void *left, const void *right)
{
    const tie *const a = left, *const b = right;
    return (a->shared > b->shared) - (a->shared < b->shared);
}

/* Adds a corner's ties (its face's group, or the far ends of its soft edges) and counts them. */
static size_t add_ties(const mesh_state *mesh, tie *ties, uint32_t corner)
{
    const uint32_t number = mesh->numbers[corner / 3], first = corner - corner % 3;
    if (!mesh->edge_flags) {
        *ties = (tie){number, corner};
        return number != UINT32_MAX;
    }
    size_t count = 0;
    for (uint32_t step = 1; step <= 2; step++) {
        const uint32_t far = (corner + step) % 3, edge = step == 1 ? corner % 3 : far;
        if (!is_hard(number, edge))
            ties[count++] =
                (tie){2 * mesh->points[first + far] + (number & REVERSED ? 1 : 0), corner};
    }
    return count;
}

static void join_at_point(mesh_state *mesh, const uint32_t *corners, size_t count)
{
    size_t ties = 0;
    for (size_t i = 0; i < count; i++)
        ties += add_ties(mesh, mesh->ties + ties, corners[i]);
    xr_sort(mesh->ties, ties, sizeof(tie), by_shared);
    for (const tie *next = mesh->ties + 1; next < mesh->ties + ties; next++)
        if (next->shared == next[-1].shared)
            xr_join_sets(mesh->leaders, next->corner, next[-1].corner);
    for (size_t i = 0; i < count; i++) {
        xr_vec3 *const sum = &mesh->normals[xr_lowest_in_set(mesh->leaders, corners[i])];
        *sum = xr_add(*sum, mesh->face_normals[corners[i] / 3]);
    }
    for (size_t i = 0; i < count; i++)
        mesh->normals[corners[i]] = mesh->normals[xr_lowest_in_set(mesh->leaders, corners[i])];
}

/* Here the numbers are bit masks, and faces that share a bit are smooth together. That is not
 * transitive, so each corner has a sum of its own. */
static void sum_masks_at_point(mesh_state *mesh, const uint32_t *corners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (i == j || mesh->numbers[corners[i] / 3] & mesh->numbers[corners[j] / 3])
                mesh->normals[corners[i]] =
                    xr_add(mesh->normals[corners[i]], mesh->face_normals[corners[j] / 3]);
}

static void smooth(mesh_state *mesh, xr_arena *arena, bool masks)
{
    const xr_buckets at_point =
        xr_sort_by_key(arena, mesh->points, mesh->point_count, NULL, mesh->corner_count);
    for (size_t point = 0; point < mesh->point_count; point++) {
        const uint32_t *const corners = at_point.items + at_point.starts[point];
        const size_t count = at_point.starts[point + 1] - at_point.starts[point];
        if (masks && count <= MOST_MASKS)
            sum_masks_at_point(mesh, corners, count);
        else
            join_at_point(mesh, corners, count);
        for (size_t i = 0; i < count; i++)
            mesh->normals[corners[i]] =
                xr_unit(mesh->normals[corners[i]], mesh->face_normals[corners[0] / 3]);
    }
}

xr_vec3 *xr_corner_normals(xr_arena *arena, const xr_node *mesh, bool edge_flags)
{
    const xr_node *const points = xr_record(xr_branch(mesh, "vertices"), "vertex");
    const xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    const xr_node *const numbers = xr_record(xr_branch(mesh, "smoothing"), "smoothing");
    const xr_node *const stored = xr_record(xr_branch(mesh, "normals"), "normal");
    const size_t corners = (size_t)3 * faces->count;
    xr_vec3 *const normals = XR_NEW(arena, xr_vec3, corners);
    if (stored && stored->count == corners)
        return memcpy(normals, stored->data, corners * sizeof *normals);

    const bool has_masks = xr_get_integer(mesh, "mesh_flags") & GROUPS_ARE_MASKS;
    const uint32_t *const same = weld_points(arena, points);
    mesh_state state = {corners,
                        points->count,
                        XR_NEW(arena, uint32_t, corners),
                        XR_NEW(arena, uint32_t, faces->count),
                        XR_NEW(arena, xr_vec3, faces->count),
                        normals,
                        xr_new_sets(arena, corners),
                        XR_NEW(arena, tie, 2 * corners),
                        edge_flags};
    for (size_t face = 0; face < faces->count; face++) {
        xr_vec3 places[3];
        for (size_t i = 0; i < 3; i++) {
            state.points[3 * face + i] = same[xr_cell(faces, face, i)];
            memcpy(&places[i], xr_row(points, (size_t)xr_cell(faces, face, i)), sizeof(xr_vec3));
        }
        state.face_normals[face] = xr_face_normal(places[0], places[1], places[2]);
        state.numbers[face] = numbers && face < numbers->count ? (uint32_t)xr_cell(numbers, face, 0)
                              : has_masks                      ? 0
                                                               : UINT32_MAX;
    }
    smooth(&state, arena, has_masks && !edge_flags);
    return normals;
}
